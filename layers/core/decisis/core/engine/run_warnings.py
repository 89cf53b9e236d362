"""What a decided run warns of."""

from collections.abc import Iterator

from decisis.core.compiler.logic import Logic
from decisis.core.engine.result import Result
from decisis.core.verdicts import NOT_APPLICABLE


def pending_cards(logic: Logic) -> list[str]:
    pending = (card for card in logic.content.logic.cards if card.state == "pending")
    return [f"Card '{card.id}' is pending and was not evaluated." for card in pending]


def subject_warnings(result: Result) -> Iterator[str]:
    logic, groups, size = result.bound.logic, result.groups, len(result.keys)
    if not size:
        yield "There are no rows, so nothing was decided."
    if groups and groups.keyless:
        count, first = len(groups.keyless), groups.keys[groups.keyless[0]]
        yield f"{count:,} of the rows have a blank subject key and are indeterminate, first {first}."
    if logic.key and result.key is None:
        yield "logic.key is blank or unknown, so the decision is indeterminate."
    if not logic.decides_without_cards and all(NOT_APPLICABLE in codes for codes in result.rules.values()):
        untouched = (NOT_APPLICABLE,) * len(logic.cards)
        if count := sum(count for ruling, count in result.ruled.counted() if ruling.rules == untouched):
            yield f"No card applied to {count:,} of {size:,} subjects."


def output_warnings(result: Result, unsure: dict[int, list[str]]) -> Iterator[str]:
    """A held subject shows its outputs to a person, so only the others need a warning."""
    by_output: dict[str, list[int]] = {}
    for subject in sorted(unsure):
        for name in () if result.rulings[subject].held else unsure[subject]:
            by_output.setdefault(name, []).append(subject)
    for name, subjects in by_output.items():
        among = f" for {len(subjects):,} subjects, first {result.keys[subjects[0]]}" if result.groups else ""
        yield f"The output '{name}' is unknown or unsure{among}."
