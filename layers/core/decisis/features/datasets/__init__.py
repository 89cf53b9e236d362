"""Governed data: reference tables, data products and connected databases."""
