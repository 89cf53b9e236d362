"""Decisis: versioned decision apps whose every run is frozen, journaled and sealed."""
