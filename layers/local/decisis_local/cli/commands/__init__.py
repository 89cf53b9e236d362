"""Each module is the command of its name: it offers `command`, and imports what is heavy inside it."""
