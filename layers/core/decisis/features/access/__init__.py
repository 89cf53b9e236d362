"""Workspaces, their people and their credentials: all that turns a request's headers into a caller."""
