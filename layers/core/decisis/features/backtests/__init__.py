"""Backtests: two versions over all of an app's history, in the background."""
