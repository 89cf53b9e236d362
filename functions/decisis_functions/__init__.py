"""Lambda entry points: the authorizer, one module a route, and the workers."""
