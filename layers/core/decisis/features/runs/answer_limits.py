"""A run, subject or review that no answer could hold would also block every list that it is on."""

from decisis.core import codec
from decisis.core.ledger.parts import Packed
from decisis.core.refusals import TooLarge

MAX_BYTES = 1_000_000


def require_readable(matrix: Packed) -> None:
    from decisis.core.ledger.stored_verdicts import Matrix  # Only a run that was decided needs it.

    for subject in Matrix(matrix.root, matrix.parts.__getitem__).subjects_in_parts_over(MAX_BYTES):
        if len(codec.encode([subject.key, subject.outputs])) > MAX_BYTES:
            what = f"The key and outputs of '{subject.key[:100]}'" if subject.key else "The outputs"
            raise TooLarge("answer_too_large", f"{what} are past the limit of {MAX_BYTES // 1_000_000} MB.")
