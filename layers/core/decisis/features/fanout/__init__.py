"""What follows from a sealed run for each of its subjects."""
