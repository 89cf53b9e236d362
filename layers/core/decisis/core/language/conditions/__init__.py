"""Expressions as structured conditions, which a form can show and change."""
