"""Deciding history again: replay, diff, sweep, acceptance, strength and the gate."""
