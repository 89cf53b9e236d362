from decisis.core.access import Tier
from decisis.core.proof.log import Checkpoint
from decisis.edge.calls import View
from decisis.edge.route import Role, route
from decisis.features.log.checkpoints import checkpoint


@route("GET /v1/log/checkpoint", Tier.READ, role=Role.RUNNER)
def handler(call: View) -> Checkpoint:
    """Get the signed size and root of the workspace's log of sealed runs, a Merkle tree as in RFC 6962."""
    return checkpoint(call.reader)
