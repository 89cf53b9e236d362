"""Gaps, overlaps and rows that can never win, each shown by an example."""
