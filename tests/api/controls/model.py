"""What the promises on acts allow, from nothing but the runs that were sealed and the answers given."""

from dataclasses import dataclass, field

BLOCKED = "Blocked"


@dataclass
class Case:
    """A subject as one run had it."""

    run_id: str
    amount: int
    vendor: str
    managers_above: int
    signers: list = field(default_factory=list)
    """Those who have passed the reviews of the present inquiry, each as a name and their teams."""
    answered: bool = False

    @property
    def teams_needed(self):
        teams = ["Managers"] * (self.amount > self.managers_above) + ["CFO"] * (self.amount > 10_000)
        return teams + ["Audit"] * (self.vendor == BLOCKED)

    @property
    def is_signed(self):
        names, needed = [name for name, _ in self.signers], self.teams_needed
        in_order = all(team in teams for team, (_, teams) in zip(needed, self.signers, strict=False))
        return len(self.signers) >= len(needed) and in_order and len(set(names)) == len(names)


class Model:
    def __init__(self, repeat):
        self.repeat = repeat
        self.latest = {}
        self.refused = {}
        self.fired = []
        self.touched = set()
        """Subjects whose reviews someone answered or cancelled."""

    def sealed(self, key, case):
        self.latest[key] = case
        if self.refused.get(key) != (case.amount, case.vendor):
            self.refused.pop(key, None)

    def answered(self, key, signer, outcome, ends_inquiry):
        case = self.latest[key]
        self.touched.add(key)
        case.signers.append(signer)
        if outcome == "failed":
            self.refused[key], case.signers = (case.amount, case.vendor), []
        elif ends_inquiry:
            assert case.is_signed, f"{key} passed without every signature: {case}"
            self.refused.pop(key, None)

    def new_inquiry(self, key):
        self.latest[key].signers = []

    def payments(self, key):
        return [act for act in self.fired if act["subject_key"] == key]

    def fires(self, act, in_review):
        key = act["subject_key"]
        case = self.latest[key]
        assert key not in in_review, f"{key} is paid while its review is open"
        assert (act["run_id"], act["outputs"]["amount"]) == (case.run_id, case.amount), f"superseded: {act}"
        assert case.is_signed, f"{key} is paid without every signature: {case}"
        assert key not in self.refused, f"{key} is paid against a refusal"
        earlier = [each for each in self.payments(key) if not self.repeat or each["run_id"] == act["run_id"]]
        assert not earlier, f"{key} is paid twice"
        self.fired.append(act)

    def owed(self):
        """The subjects that the rules alone must have paid from their latest run, once all work has ended."""
        for key, case in self.latest.items():
            before = [act["outputs"]["amount"] for act in self.payments(key) if act["run_id"] != case.run_id]
            unchanged = self.repeat and set(before) == {case.amount}
            if not case.teams_needed and key not in self.touched and (unchanged or not before):
                yield key, case.run_id
