"""Files as people save them, read into cells and documents."""
