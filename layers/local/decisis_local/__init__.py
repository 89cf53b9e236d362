"""The command line and the local stack. Shipped in the wheel and never deployed."""
