"""Clients for what lies outside the stack: HTTP, PostgreSQL and a language model."""
