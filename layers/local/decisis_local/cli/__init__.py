"""The `decisis` command."""
