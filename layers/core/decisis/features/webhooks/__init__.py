"""Events on their way out: who subscribes, one delivery for each, and the sender."""
