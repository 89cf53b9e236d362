"""`make generate`: everything that is derived from the routes' declarations."""
