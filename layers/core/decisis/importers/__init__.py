"""Translates the models of other engines, and spreadsheets, into ordinary content."""
