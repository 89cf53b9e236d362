"""One workspace with something behind each kind of id, and a caller for each line of callers.txt."""

from functools import cached_property

from tests.api.access.cast import Cast, body, new_email

ALL_SCOPES = "apps:read apps:operate apps:decide write"
CARD = {"id": "limit", "sentence": "Hold any amount above 10.", "require": "row.amount <= 10"}
CONTENT = {
    "contract": {"reads": [{"name": "lines", "kind": "input"}]},
    "logic": {"subjects": {"from": "lines", "group_by": "id"}, "cards": [CARD]},
}
INPUT = {"input": {"lines": [{"id": "a", "amount": 5}]}}


class World:
    """Its public attributes are the placeholders of routes.txt."""

    version = flip = 1

    def __init__(self, stack):
        self._stack, self._cast = stack, Cast(stack, stack.workspace())
        self._api = self._cast.workspace.api
        self.app = self._cast.app("guarded", content=CONTENT)
        self.spare_app = self._cast.app("spare")
        self.run = self._run_version(1)
        strict = CONTENT | {"logic": CONTENT["logic"] | {"cards": [CARD | {"require": "false"}]}}
        self.backtest = self._post("/backtests", 202, content=strict)["id"]
        self._post("/reviews", 201, kind="judgment", question="Sure?", input_contract={"type": "object"})
        [self.review] = [each["id"] for each in body(self._api.get("/v1/reviews"))["reviews"]]
        cases = [{"subject_key": "a", "expected_outcome": "passed"}]
        body(self._api.put(f"/v1/apps/{self.app}/acceptance", json={"cases": cases}))
        body(self._api.patch(f"/v1/apps/{self.app}", json={"content": CONTENT | {"mode": "external"}}))
        self._run_version(2)
        stack.drain()
        self.callers = self._outsiders() | self._keys() | self._people()
        tasks = self.callers["token all scopes of owner"].get(f"/v1/apps/{self.app}/decision-tasks")
        [self.task] = [each["id"] for each in body(tasks)["data"]]

    @cached_property
    def candidate(self):
        return self._post("/rule-candidates", 201, card=CARD | {"id": "another"})["id"]

    def _post(self, path, status=200, **fields):
        return body(self._api.post(f"/v1/apps/{self.app}{path}", json=fields), status)

    def _run_version(self, number):
        self._post(f"/versions/{number}/publish")
        self._post("/enable")
        answer = self._api.post(f"/v1/apps/{self.app}/runs", json=INPUT)
        assert answer.is_success, answer.text
        return answer.json()["id"]

    def _outsiders(self):
        stack, other = self._stack, Cast(self._stack, self._stack.workspace())
        return {
            "none": stack.client(),
            "master": stack.client(stack.master_key),
            "session of no member": stack.client(stack.session(new_email())),
            "session of another tenant": other.owner,
            "key of another tenant": other.workspace.api,
            "token of another tenant": other.oauth(other.owner, ALL_SCOPES),
        }

    def _keys(self):
        cast, both, elsewhere = self._cast, ("read", "write"), self._cast.app("elsewhere")
        machine = body(cast.machine_token(cast.machine_client("apps:read", "apps:operate")))
        return {
            "key read": self._key(["read"]),
            "key write": self._key(["write"]),
            "key read write": self._key(both),
            "key without scopes": self._key([]),
            "key read write, granted read": self._key(both, "read"),
            "key read, granted operate": self._key(["read"], "operate"),
            "key without scopes, granted read": self._key([], "read"),
            "key without scopes, granted run": self._key([], "run"),
            "key without scopes, granted decide": self._key([], "decide"),
            "key read write, granted elsewhere": self._key(both, "operate", "decide", app=elsewhere),
            "key read write, grants revoked": self._key(both, "operate", "decide", revoked=True),
            "client apps:read apps:operate": self._stack.client(machine["access_token"]),
            "service apps:read apps:operate": cast.service(self.app, "apps:read", "apps:operate"),
            "service of another app": cast.service(elsewhere, *ALL_SCOPES.split()),
            "surface of another app": cast.surface(cast.owner, elsewhere, "apps:read", "apps:operate"),
        }

    def _key(self, scopes, *levels, app=None, revoked=False):
        key, key_id = self._cast.key(*scopes)
        for level in levels:
            granted = self._cast.grant(app or self.app, key_id, level)
            if revoked:
                body(self._cast.owner.delete(f"/v1/apps/{self.app}/clients/{granted['id']}"))
        return key

    def _people(self):
        cast = self._cast
        roles = {"viewer": "viewer", "member": "member", "senior": "senior_member"}
        people = {name: cast.member(role)[0] for name, role in roles.items()} | {"owner": cast.owner}
        leaver, leaver_id = cast.member("owner")
        left_behind = cast.oauth(leaver, ALL_SCOPES)
        body(cast.owner.delete(f"/v1/team/members/{leaver_id}"))
        return {
            **{f"session {name}": person for name, person in people.items()},
            **{
                f"token all scopes of {name}": cast.oauth(person, ALL_SCOPES)
                for name, person in people.items()
            },
            "token all scopes of one who left": left_behind,
            "token apps:read of owner": cast.oauth(cast.owner, "apps:read"),
            "token apps:operate of owner": cast.oauth(cast.owner, "apps:operate"),
            "token apps:decide of senior": cast.oauth(people["senior"], "apps:decide"),
            "surface apps:read of owner": cast.surface(cast.owner, self.app, "apps:read"),
            "surface both scopes of member": cast.surface(
                people["member"], self.app, "apps:read", "apps:operate"
            ),
        }
