"""Where this installation is reached, and who signs its people in.

The distribution and the user pool both come after the functions, so their addresses cannot be in the
functions' environment. The stack writes them to one SSM parameter whose name is known beforehand.
"""

from dataclasses import dataclass
from functools import cache

from decisis import settings
from decisis.aws.clients import call
from decisis.core import codec


@dataclass(frozen=True)
class Site:
    url: str
    issuer: str
    """The `iss` of a session. Members are bound to it, so it never changes."""
    client_id: str
    discovery_url: str
    """The issuer's OpenID configuration. Fetch this, not `issuer`: a local server may change its port."""


@cache
def site() -> Site:
    parameter = call("ssm", "get_parameter", Name=settings.required("SITE_PARAMETER"))["Parameter"]
    stored = codec.decode_stored(parameter["Value"])
    issuer = stored["issuer"]
    discovery_url = stored.get("discovery_url") or f"{issuer.rstrip('/')}/.well-known/openid-configuration"
    return Site(stored["url"], issuer, stored["client_id"], discovery_url)
