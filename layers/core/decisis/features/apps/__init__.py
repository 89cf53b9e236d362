"""Apps, their versions and the catalog."""
