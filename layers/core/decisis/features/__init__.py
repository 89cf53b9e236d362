"""One folder a feature: its models, its stored records and its use cases."""
