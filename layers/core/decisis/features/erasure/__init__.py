"""Erasing a person: a walk over all side objects, tables and runs of a workspace."""
