"""The Site port on an SSM parameter.

The distribution and the user pool both come after the functions, so their addresses cannot be in the
functions' environment. The stack writes them to one SSM parameter whose name is known beforehand.
"""

from functools import cache

from decisis import settings
from decisis.aws.clients import call
from decisis.core import codec
from decisis.ports.site import Site, discovery_url_of


@cache
def site() -> Site:
    parameter = call("ssm", "get_parameter", Name=settings.required("SITE_PARAMETER"))["Parameter"]
    stored = codec.decode_stored(parameter["Value"])
    issuer = stored["issuer"]
    discovery_url = stored.get("discovery_url") or discovery_url_of(issuer)
    return Site(stored["url"], issuer, stored["client_id"], discovery_url)
