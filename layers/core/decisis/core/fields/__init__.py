"""How logic reads the cells of a column."""
