from pathlib import Path
from typing import Annotated

import typer

from decisis.core.proof.verification import verify
from decisis_local.cli import output, terminal
from decisis_local.cli.loading import load_document
from decisis_local.cli.options import AsJson
from decisis_local.cli.proof import print_proof


def command(
    bundle: Annotated[Path, typer.Argument(metavar="BUNDLE", help="A ZIP file from `decisis export`.")],
    keys: Annotated[
        Path, typer.Option(metavar="JWKS", help="The public signing keys, from a source you trust.")
    ],
    as_json: AsJson = False,
) -> None:
    """Check a bundle's seal, hashes and journal, then make its decision again. It needs no network."""
    with terminal.working("Verifying"):
        proof = verify(bundle.read_bytes(), load_document(keys))
    if as_json:
        output.print_json({"verified": True, **proof.model_dump()})
    else:
        print_proof(proof)
