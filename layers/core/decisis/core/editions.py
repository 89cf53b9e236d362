"""The editions of the language, which content and versions name as `semantics`.

A published version decides the same way for ever, so whatever would change a verdict on frozen cells needs
a new edition. Every difference between editions is a field here, and code asks for that field.
"""

from dataclasses import dataclass

from decisis.core.refusals import Invalid


@dataclass(frozen=True)
class Edition:
    """The defaults are the newest edition's."""

    number: int
    guards_outputs: bool = True
    """An output that is unknown or unsure blocks the subject's acts."""
    counts_all_work: bool = True
    """Whole rows, patterns, time zones and long keys cost steps. Otherwise a guard limits time and memory."""
    tidies_text: bool = True
    """Text that looks the same is the same, and a spreadsheet's error that was saved as text is no value."""
    doubts_text_order: bool = True
    """Numbers, dates and times that came as text are not ordered letter by letter."""
    century_follows_now: bool = True
    """A two-digit year is at most 20 years after `now`, and not always from 1969 to 2068."""
    reads_zone_abbreviations: bool = True
    """A time may end in an abbreviation that its field's `timezone` uses, such as PST."""
    reviews_adjudicated_failures: bool = True
    """A card that fails on an adjudicator's answer asks for a person, as with `on_fail: review`."""


LATEST = Edition(2)
_FIRST = Edition(
    1,
    guards_outputs=False,
    reviews_adjudicated_failures=False,
    counts_all_work=False,
    tidies_text=False,
    doubts_text_order=False,
    century_follows_now=False,
    reads_zone_abbreviations=False,
)
_EDITIONS = {each.number: each for each in (_FIRST, LATEST)}


def edition(number: int) -> Edition:
    if number not in _EDITIONS:
        message = (
            f"semantics: this release knows editions 1 to {LATEST.number} of the language, not {number}."
        )
        raise Invalid("unknown_semantics", message)
    return _EDITIONS[number]
