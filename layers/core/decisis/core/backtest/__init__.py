"""What a backtest asks, and the facts that deciding history on both sides gives."""
