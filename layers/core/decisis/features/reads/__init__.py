"""What an app reads: finding a source, the right to name it, and freezing its rows."""
