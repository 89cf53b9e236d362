"""An app's content: its models, its JSON schemas and the acts that it declares."""
