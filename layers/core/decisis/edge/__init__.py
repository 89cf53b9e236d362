"""Where Lambda meets the features: `@route`, `@worker` and the error envelope."""
