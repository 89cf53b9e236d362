"""An app's life: created, drafted, published, enabled, disabled, deleted."""
