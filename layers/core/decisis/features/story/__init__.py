"""The story of one subject in one run: its rows, its verdict, and what people and acts made of it."""
