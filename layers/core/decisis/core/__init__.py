"""Pure logic. Nothing here reads a clock, randomness, the environment or a network."""
