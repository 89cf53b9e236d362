"""Walks over an app's history: cut it into shards, run each as a job, and finish once.

What a walk does in a shard, and at its end, is the business of the feature that starts it.
"""
