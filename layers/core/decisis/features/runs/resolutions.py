"""What people made of a run's subjects afterwards, as its journal tells it."""

from collections.abc import Container, Iterable

from decisis.core.content.models import parse_content
from decisis.core.proof.journal import JournalEntry
from decisis.core.verdicts import DecidedBy, Resolution
from decisis.features.runs import journal
from decisis.features.runs.models import Run
from decisis.store.reader import Reader


def answers_about(reader: Reader, run: Run, subject_keys: Container[str | None]) -> list[JournalEntry]:
    """Oldest first. All answers of a single decision are about it."""
    answers = (entry for entry in journal.entries(reader, run) if entry.type == "review.resolved")
    return [each for each in answers if not run.batch or each.data["subject_key"] in subject_keys]


def resolutions(reader: Reader, run: Run, answers: Iterable[JournalEntry]) -> dict[str | None, Resolution]:
    """The last of each subject. An approval that opened another settled nothing."""
    settling = [each for each in answers if each.data["subject_key"] and "next_review_id" not in each.data]
    if not settling:
        return {}
    decisions = parse_content(reader.document(run.pinned.content_hash)).logic.decisions
    return {
        entry.data["subject_key"]: Resolution(
            review_id=entry.data["review_id"],
            outcome=(outcome := entry.data["values"]["outcome"]),
            decision=entry.data.get("decision") or decisions.of(outcome),
            decided_by=DecidedBy(type="human", label=entry.actor.label),
            set_outputs=entry.data.get("set_outputs", {}),
        )
        for entry in settling
    }
