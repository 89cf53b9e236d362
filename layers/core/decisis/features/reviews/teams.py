"""Review teams: who may resolve the approvals that are routed to them."""

from functools import cached_property
from typing import Annotated

from pydantic import Field

from decisis import clock
from decisis.core.refusals import Conflict, Invalid
from decisis.core.shapes import Shape, StrictInput
from decisis.store import keys
from decisis.store.reader import Reader
from decisis.store.records import Record

TeamName = Annotated[str, Field(min_length=1, max_length=200)]
TeamDescription = Annotated[str, Field(max_length=2000)]


class NewTeam(StrictInput):
    name: TeamName
    description: TeamDescription | None = None


class TeamView(Shape):
    id: str
    name: str
    description: str | None
    member_ids: list[str] = Field(default_factory=list)
    created_at: str


class Team(Record, TeamView):
    def key(self) -> keys.Key:
        return keys.TEAMS.at(self.id)

    @property
    def view(self) -> TeamView:
        return TeamView.model_validate(self.model_dump())


class TeamIds:
    """The workspace's teams, read when the first is asked for."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader

    def of(self, ref: str | None) -> str | None:
        """By id or by name."""
        return self._ids.get(ref) if ref else None

    @cached_property
    def _ids(self) -> dict[str, str]:
        return {ref: team.id for team in self._reader.query(Team, keys.TEAMS) for ref in (team.id, team.name)}


def new_team(reader: Reader, given: NewTeam) -> Team:
    require_free_name(reader, given.name)
    return Team(id=clock.new_id(), created_at=clock.now(), **given.model_dump())


def require_team(reader: Reader, team_id: str) -> Team:
    return reader.require(Team, keys.TEAMS.at(team_id), "team")


def find_team(reader: Reader, ref: str) -> Team | None:
    """By id or by name."""
    return next((team for team in reader.query(Team, keys.TEAMS) if ref in (team.id, team.name)), None)


def named_team_id(reader: Reader, ref: str) -> str:
    """For a team that a request's body names."""
    if team := find_team(reader, ref):
        return team.id
    raise Invalid("invalid_request", "team_id: no such team.")


def require_free_name(reader: Reader, name: str, team_id: str | None = None) -> None:
    if (holder := find_team(reader, name)) and holder.id != team_id:
        raise Conflict("name_taken", f"name: another team is already named '{name}'.")
