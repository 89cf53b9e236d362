"""Retention: expired runs are pruned, and then the objects that no other run needs are removed."""
