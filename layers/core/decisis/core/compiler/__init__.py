"""From content to logic that is ready to decide."""
