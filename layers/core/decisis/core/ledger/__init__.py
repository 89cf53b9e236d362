"""Episodes and verdicts as immutable parts, named by their hashes."""
