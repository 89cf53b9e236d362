"""What an editor of content asks while someone types. Nothing here writes."""
