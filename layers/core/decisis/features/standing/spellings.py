"""Finding the standing decisions of a run's subjects, also where a version spelt their keys otherwise."""

from collections.abc import Sequence

from decisis.core.controls.keys import has_joined_keys, other_spelling
from decisis.features.apps.models import Version
from decisis.features.apps.versions import logic_of
from decisis.features.standing.subjects import Standing
from decisis.store import keys
from decisis.store.reader import Reader


class Spellings:
    def __init__(self, reader: Reader, app_id: str) -> None:
        self._reader, self._app_id = reader, app_id
        self._joined: dict[int, bool] = {}

    def is_joined(self, version: int) -> bool:
        if version not in self._joined:
            stored = self._reader.require(Version, keys.version(self._app_id, version), "version")
            self._joined[version] = has_joined_keys(logic_of(self._reader, stored))
        return self._joined[version]

    def standings(self, subject_keys: Sequence[str], is_joined: bool) -> dict[str, Standing]:
        """By the keys given. A standing decision keeps the spelling that it was first given."""
        found, asked = self._stored(subject_keys), set(subject_keys)
        others = {other_spelling(key, is_joined): key for key in subject_keys if key not in found}
        for spelling, standing in self._stored([each for each in others if each not in asked]).items():
            if self._is_same(standing, others[spelling], is_joined):
                found[others[spelling]] = standing
        return found

    def _is_same(self, standing: Standing, key: str, is_joined: bool) -> bool:
        """Within one way of spelling, two spellings are two subjects."""
        return standing.respelt == key if standing.respelt else self.is_joined(standing.version) != is_joined

    def _stored(self, subject_keys: Sequence[str]) -> dict[str, Standing]:
        wanted = [keys.standing(self._app_id, key) for key in subject_keys]
        return {each.subject_key: each for each in self._reader.get_many(Standing, wanted)} if wanted else {}
