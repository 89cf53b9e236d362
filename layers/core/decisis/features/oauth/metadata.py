"""The two documents from which a client finds everything else."""

from decisis.core.shapes import Shape
from decisis.features.oauth import scopes
from decisis.store.backend import backend

CLIENT_AUTH_METHODS = ["client_secret_basic", "client_secret_post", "none"]


class ServerMetadata(Shape):
    """RFC 8414."""

    issuer: str
    authorization_endpoint: str
    token_endpoint: str
    registration_endpoint: str
    revocation_endpoint: str
    scopes_supported: list[str]
    response_types_supported: list[str]
    response_modes_supported: list[str]
    grant_types_supported: list[str]
    code_challenge_methods_supported: list[str]
    token_endpoint_auth_methods_supported: list[str]
    revocation_endpoint_auth_methods_supported: list[str]
    authorization_response_iss_parameter_supported: bool


class ResourceMetadata(Shape):
    """RFC 9728. The REST API and MCP take the same tokens."""

    resource: str
    resource_name: str
    authorization_servers: list[str]
    scopes_supported: list[str]
    bearer_methods_supported: list[str]


def server_metadata() -> ServerMetadata:
    url = backend().site().url
    return ServerMetadata(
        issuer=url,
        authorization_endpoint=f"{url}/oauth/authorize",
        token_endpoint=f"{url}/oauth/token",
        registration_endpoint=f"{url}/oauth/register",
        revocation_endpoint=f"{url}/oauth/revoke",
        scopes_supported=list(scopes.MEANINGS),
        response_types_supported=["code"],
        response_modes_supported=["query"],
        grant_types_supported=["authorization_code", "refresh_token", "client_credentials"],
        code_challenge_methods_supported=["S256"],
        token_endpoint_auth_methods_supported=CLIENT_AUTH_METHODS,
        revocation_endpoint_auth_methods_supported=CLIENT_AUTH_METHODS,
        authorization_response_iss_parameter_supported=True,
    )


def resource_metadata(path: str = "") -> ResourceMetadata:
    """A strict client stops unless `resource` is the very address that it called."""
    return ResourceMetadata(
        resource=backend().site().url + path,
        resource_name="Decisis",
        authorization_servers=[backend().site().url],
        # MCP clients ask for all that stands here, and `read` adds nothing to `apps:read`.
        scopes_supported=[scope for scope in scopes.MEANINGS if scope != "read"],
        bearer_methods_supported=["header"],
    )
