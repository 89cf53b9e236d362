"""Rows of raw cells, and how declared fields give them types."""
