"""The deployed handlers and workers, unchanged, in one process on loopback."""
