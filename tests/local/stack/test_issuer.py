import pytest
from joserfc import jwt
from joserfc.jwk import KeySet

from decisis.core.refusals import NotFound
from decisis.store.backend import backend
from decisis_local.stack.issuer import Issuer


def test_a_token_minted_offline_verifies_against_the_published_keys(stack):
    configuration = stack.client().get(backend().site().discovery_url).json()
    keys = stack.client().get(configuration["jwks_uri"]).json()
    offline = Issuer.load(stack.folder)

    first, again, other = (
        jwt.decode(offline.mint(email), KeySet.import_key_set(keys), ["RS256"]).claims
        for email in ("ada@example.com", "Ada@Example.com", "bob@example.com")
    )

    assert first["iss"] == configuration["issuer"] == backend().site().issuer == f"{stack.url}/issuer"
    assert (first["aud"], first["email_verified"]) == ("decisis-console", True)
    assert first["sub"] == again["sub"] != other["sub"]
    assert "d" not in keys["keys"][0]


def test_a_folder_without_an_issuer_is_named(tmp_path):
    with pytest.raises(NotFound, match="is not a data folder"):
        Issuer.load(tmp_path)
