import pytest

from decisis.core.refusals import Conflict


def test_the_bootstrap_function_replaces_a_master_key_only_when_told_to(stack):
    bootstrap, first = stack.local.functions["Bootstrap"], stack.master_key
    event = {"name": "Acme", "owner_email": "first@example.com"}
    with pytest.raises(Conflict, match="replace_master_key"):
        bootstrap.invoke(event)

    made = bootstrap.invoke(event | {"replace_master_key": True})
    stack.master_key = made["master_key"]

    assert stack.client(first).post("/v1/workspaces", json=event).status_code == 401
    assert stack.client(made["master_key"]).post("/v1/workspaces", json=event).status_code == 201
    assert stack.client(made["api_key"]).get("/v1/me").status_code == 200
