"""The rule language: CEL with exact decimals and a third truth value, evaluated a column at a time."""
