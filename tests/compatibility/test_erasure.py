"""Release 0.1.0 marked nothing, so its values go only with their runs."""

import zipfile

from decisis_local.stack.options import LOCAL_OWNER
from tests.api.erasure.people import erase
from tests.compatibility.record import RELEASES
from tests.harness.stack import EmbeddedStack
from tests.harness.traces import traces

VALUE = "Größe ✓"


def test_a_value_of_format_1_is_listed_and_then_left_only_in_the_old_file(tmp_path):
    with zipfile.ZipFile(RELEASES / "0.1.0/data.zip") as archive:
        archive.extractall(tmp_path)
    with EmbeddedStack.open(tmp_path) as stack:
        owner = stack.client(stack.session(LOCAL_OWNER))
        assert any(place.startswith("ledger/") for place in traces(stack, None, VALUE))

        [found] = erase(stack, owner, VALUE.upper())["remaining"]
        pruned = erase(stack, owner, VALUE, whole_runs=True)

        assert (found["locators"], pruned["pruned_runs"], pruned["remaining"]) == (["input:note"], 1, [])
        assert set(traces(stack, None, VALUE)) <= {"decisis-format-1.sqlite"}
