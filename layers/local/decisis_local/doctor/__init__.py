"""`decisis doctor`: tries the parts of an installation from outside, through its API."""
