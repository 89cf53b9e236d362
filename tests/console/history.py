"""An app with a past, for the screens that decide it again."""

from tests.harness.apps import TestApp

FREIGHT = {
    "contract": {
        "reads": [
            {
                "name": "loads",
                "kind": "input",
                "fields": {"id": "text", "carrier": "text", "amount": "number"},
            }
        ],
        "acts": [{"name": "pay", "outcome": "passed"}],
    },
    "logic": {
        "subjects": {"from": "loads", "group_by": "id"},
        "params": {"limit": 100},
        "cards": [
            {
                "id": "cap",
                "sentence": "A load stays within the limit.",
                "require": "row.amount <= params.limit",
            },
            {"id": "known", "sentence": "The carrier is not barred.", "require": "row.carrier != 'Grey'"},
        ],
    },
}

LOADS_CSV = b"""id,carrier,amount
a,Alder,50
b,Alder,120.10
c,Birch,140.20
d,Birch,400
e,Grey,130
"""


def app_with_history(api, content=FREIGHT):
    app = TestApp.live(api, content)
    assert app.run_file(LOADS_CSV).status_code == 201
    return app


def visit(console, app, place, role="owner"):
    console.sign_in(role)
    console.open(f"/apps/{app.id}/{place}")


def finish_backtest(console):
    """The test's stack runs no job until it is told to."""
    progress = console.page.get_by_role("progressbar", name="Runs decided")
    progress.first.wait_for()
    console.stack.drain()
    progress.first.wait_for(state="detached")


def link(console, name):
    return console.page.get_by_role("link", name=name, exact=True)


def panel(console, name):
    return console.page.get_by_role("group", name=name, exact=True).first
