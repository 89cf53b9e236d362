"""External mode: what an outside decider reads, and what it may answer."""
