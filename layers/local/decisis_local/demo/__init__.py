"""The demo: a made-up app and its history, taken through the whole loop."""
