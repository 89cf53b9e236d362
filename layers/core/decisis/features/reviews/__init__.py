"""Human Review: what rules cannot settle goes to a person."""
