"""The life of a run: accept, freeze, decide, seal, commit."""
