"""Tables as people keep them in spreadsheets, in both directions."""
