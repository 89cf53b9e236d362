"""What a model or the precedents can draft for a person: a review's answer, or a card's expression."""
