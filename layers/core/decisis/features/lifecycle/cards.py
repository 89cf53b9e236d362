"""Editing one card of a content document."""

from typing import Any

from decisis.core.content.models import Card


def with_card(document: dict[str, Any], card: Card) -> dict[str, Any]:
    """The card takes the place of the one with its id, or else comes last."""
    logic = document.get("logic", {})
    cards = {each["id"]: each for each in logic.get("cards", [])}
    cards[card.id] = card.model_dump(exclude_unset=True)
    return document | {"logic": logic | {"cards": list(cards.values())}}
