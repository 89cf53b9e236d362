"""Calls about a resource of an app. The resource is read, and the caller judged against its app.

A module for each kind, so that a route imports only the feature that it is about.
"""
