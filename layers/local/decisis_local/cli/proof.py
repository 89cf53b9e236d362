"""A verified bundle, drawn for a terminal."""

from decisis.core.proof.verification import Proof
from decisis_local.cli.terminal import plain, say


def print_proof(proof: Proof) -> None:
    record = proof.record
    say(plain("VERIFIED", "bold green"), f" run {record.run_id} of {record.app}, version {record.version}")
    say(f"The seal, every hash and {len(proof.journal)} journal entries hold, as of {proof.exported_at}.")
    if proof.erased_cells:
        say(f"{proof.erased_cells:,} {'cell was' if proof.erased_cells == 1 else 'cells were'} erased.")
    if not (proof.decided_again and record.decided_by):
        say(f"The run is {record.status}, so there is no decision to make again.")
    elif record.decided_by["type"] == "external_agent":
        say(f"Its verdicts follow from what {record.decided_by['label']} submitted.")
    elif proof.erased_subjects and record.summary:
        others = record.summary.subjects - proof.erased_subjects
        among = f"{others:,} of {record.summary.subjects:,} subjects"
        say(f"Deciding again gives the same verdicts for the {among} that read no erased cell.")
    else:
        say("Deciding its frozen episode again gives the same verdicts.")
