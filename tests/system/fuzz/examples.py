"""A good body for each operation that takes one. Bad input is made from these, a place at a time."""

from tests.harness.apps import LOADS, loads, varied
from tests.system.fuzz.world import CARD, CONNECTION, DESTINATION, EVENT, ROWS, URL

LATER = "2100-01-31T09:00:00Z"
ROUTED = CARD | {
    "when": "true",
    "on_fail": "review",
    "code": "EMPTY",
    "review": {"kind": "approval", "team": "A"},
}
CONTENT = varied(
    LOADS,
    cards=[ROUTED | {"decision": "hold"}],
    input_contract={"type": "object", "properties": {"loads": {"type": "array", "maxItems": 9}}},
    thresholds={"auto_execute_above_confidence": 0, "ceilings": {"quantity": 5}},
    triggers={"schedule": {"cron": "0 0 1 1 *", "timezone": "Europe/Berlin"}},
    external={"lease_seconds": 60, "sla_seconds": 600},
    gate={"max_flipped_share": 1},
    surface={"url": URL, "scopes": ["apps:read"]},
    allowed_origins=["https://surface.example"],
    display={"icon": "truck"},
)
WEBHOOK = {"url": URL, "events": [EVENT], "secret": "a-long-secret", "is_active": True}
SLOTS = {"bindings": {"limits": "ours"}}
EPOCH = {"execution_epoch": 1}
TEAM = {"name": "Receivables", "description": "They chase."}
FOUR_EYES = {"override_reason": "It is urgent."}


def _binding(world):
    narrowed = {"event_type": EVENT, "match": {"version": 1}}
    return {"name": "ERP", "signal_filter": narrowed, "destination_id": world.destination_id}


def _review(world):
    contract = {"type": "object", "required": ["a"], "properties": {"a": {"type": "string", "pattern": "^a"}}}
    asked = {"kind": "judgment", "question": "Sure?", "input_contract": contract, "context": {"rules": 1}}
    return asked | {"run_id": world.run_id, "team_id": world.team_id, "expires_at": LATER}


def _tool_call(world):
    arguments = {"app_id": world.app.id, "limit": 1, "status": "completed", "from": "2020-01-01"}
    return {
        "jsonrpc": "2.0",
        "id": 1,
        "method": "tools/call",
        "params": {"name": "list_runs", "arguments": arguments},
    }


BODIES = {
    "access_accept_invitation": {"token": "not-a-link"},
    "access_create_key": {"name": "A key", "scopes": ["read"], "expires_at": LATER},
    "access_create_workspace": {"name": "Another", "owner_email": "another@example.com"},
    "access_grant_client": lambda world: {"key_id": world.key_id, "level": "read"},
    "access_invite": {"email": "guest@example.com", "role": "viewer"},
    "access_set_role": {"role": "member"},
    "apps_create": {
        "slug": "claims",
        "display_name": "Claims",
        "description": "All.",
        "mode": "rules",
        "content": {},
    },
    "apps_import_model": {
        "nodes": [
            {"id": "a", "type": "inputNode"},
            {
                "id": "b",
                "type": "expressionNode",
                "content": {"expressions": [{"key": "c", "value": "d + 1"}]},
            },
        ],
        "edges": [{"sourceId": "a", "targetId": "b"}],
    },
    "apps_present": {"display_name": "Loads", "description": "All.", "display_icon": "truck"},
    "apps_save_draft": {"content": CONTENT},
    "apps_set_trigger_floor": {"trigger_floor_at": LATER},
    "retention_put": {"days": 2555, "dry_run_days": 30, "hold": True},
    "apps_validate_manifest": {"slug": "loads", "display_name": "Loads", "logic": LOADS["logic"]},
    "connections_create": CONNECTION | {"port": 5432, "tls": True},
    "data_products_add_version": ROWS,
    "data_products_create": ROWS,
    "delivery_create_binding": _binding,
    "delivery_create_destination": DESTINATION | {"signing_secret": "a-long-secret"},
    "delivery_edit_binding": _binding,
    "delivery_edit_destination": DESTINATION | {"signing_secret": "a-long-secret"},
    "editing_conditions": {
        "items": [{"expression": "a > 1"}, {"value": {"kind": "named", "name": "row", "path": ["a"]}}]
    },
    "editing_preview": {"content": LOADS, "profiles": True},
    "editing_profile": lambda world: {"kind": "reference_table", "ref": world.source_id},
    "editing_rewrite": {"content": LOADS, "rename": {"kind": "param", "name": "limit", "to": "most"}},
    "editing_table_cells": {"columns": [{"role": "input", "type": "number", "cells": ["up to 5"]}]},
    "grants_create": lambda world: {"kind": "reference_table", "ref": world.source_id},
    "hosted_approve": {"version": 1} | FOUR_EYES,
    "hosted_bind": SLOTS,
    "hosted_install": SLOTS,
    "hosted_register": {"manifest_url": URL, "slug": "theirs"},
    "hosted_rotate_secret": {"service_key": True},
    "logic_compile": {"card_ids": ["quantity-tolerance"], "guidance": "Be strict."},
    "logic_put": {
        "logic": LOADS["logic"] | {"let": {"twice": "row.quantity * 2"}, "decisions": {"passed": "go"}}
    },
    "mcp_post": _tool_call,
    "oauth_create_client": {"name": "A client", "scopes": ["apps:read"]},
    "oauth_register": {"redirect_uris": [URL], "client_name": "An agent", "scope": "apps:read"},
    "reference_data_add_version": ROWS,
    "reference_data_create": ROWS,
    "review_teams_add_member": lambda world: {"user_id": world.user_id},
    "review_teams_create": TEAM,
    "review_teams_update": TEAM,
    "reviews_assign": lambda world: {"assignee_user_id": world.user_id, "team_id": world.team_id},
    "reviews_create": _review,
    "reviews_resolve": {
        "values": {"outcome": "passed", "note": "Seen."},
        "feedback": {"correction": "None.", "generalize": True},
    },
    "rule_candidates_create": {"card": CARD, "precedent_ids": []},
    "runs_create": {"input": loads(a=1) | {"note": "Any"}, "idempotency_key": "once", "version": 1},
    "tasks_fail": EPOCH | {"reason": "It is beyond me."},
    "tasks_heartbeat": EPOCH,
    "tasks_release": EPOCH,
    "tasks_submit": EPOCH
    | {
        "outcome": {"decision": "approve", "amount": 1},
        "evidence": ["input:amount"],
        "rationale": "It is small.",
    }
    | {"confidence": 1, "service_version": "1"},
    "erasures_create": {"value": "ann@example.com", "whole_runs": False},
    "backtests_create": {
        "version": 1,
        "baseline_version": 1,
        "window": {"from": "2020-01-01", "to": LATER},
        "count": "every",
        "sum": {"quantity": "row.quantity"},
        "by": {"id": "row.id"},
        "sweep": {"param": "limit", "values": [1, 2]},
    },
    "trust_amend_acceptance": {
        "add": [{"subject_key": "a", "expected_outcome": "passed"}],
        "replace": True,
        "remove": [{"subject_key": "b", "expected_outcome": "failed"}],
        "tolerance": 0,
    },
    "trust_decide_cases": {"content": LOADS},
    "trust_put_acceptance": {
        "tolerance": 0,
        "cases": [
            {"subject_key": "a", "expected_outcome": "passed", "expected_auto": True, "note": "Small."},
            {
                "name": "own",
                "input": loads(b=1),
                "reads": {"rates": [{"rate": 1}]},
                "now": LATER,
                "expected_decision": "approve",
                "expected_outputs": {"quantity": 1},
            },
        ],
    },
    "trust_replay": lambda world: {
        "versionSelector": 1,
        "window": {"from": "2020-01-01T00:00:00Z", "to": LATER, "runIds": [world.run_id]},
        "limit": 5,
    },
    "trust_strength": lambda world: {"run_id": world.run_id},
    "trust_sweep": {"param": "limit", "from": 0, "to": 10, "steps": 3, "last_n_runs": 5},
    "trust_verdict_diff": {"candidateVersionId": 1, "baselineVersionId": "1", "lastNRuns": 5},
    "versions_publish": FOUR_EYES,
    "webhooks_create_webhook": WEBHOOK,
    "webhooks_edit_webhook": WEBHOOK,
}

QUERIES = {"GET /v1/subjects": "q=a"}
"""Of the operations that need one."""

FORMS = {
    "oauth_consent": {"request": "unknown", "decision": "allow"},
    "oauth_revoke": {"token": "unknown", "client_id": "unknown"},
    "oauth_token": {
        "grant_type": "client_credentials",
        "client_id": "unknown",
        "client_secret": "s",
        "scope": "read",
    },
}


def example(operation, world):
    body = BODIES.get(operation.definition.raw["operationId"])
    return body(world) if callable(body) else body
