"""A run as it is stored: its projection, journal, verdicts and sealed record."""
