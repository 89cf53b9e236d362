"""Rule candidates: cards that would decide what people keep deciding."""
