"""What an installation does once, by itself, after it is upgraded from format 1."""
