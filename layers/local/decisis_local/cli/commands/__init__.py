"""Each module is the command of its name. It offers `command`, and is imported only when that is called."""
