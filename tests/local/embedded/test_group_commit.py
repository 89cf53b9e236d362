import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from decisis_local.embedded.folder import DataFolder
from decisis_local.embedded.group_commit import GroupCommit


def test_a_step_that_fails_in_a_group_fails_alone_and_writes_nothing(tmp_path):
    leading, others_wait = threading.Event(), threading.Event()

    def keep(name):
        def step(sql):
            sql.execute("INSERT INTO secrets VALUES (?, '')", [name])
            leading.set()
            others_wait.wait(30)
            if name == "bad":
                raise ValueError(name)
            return True

        return step

    with DataFolder.open(tmp_path) as folder, ThreadPoolExecutor(4) as pool:
        commits = GroupCommit(folder.database)
        pool.submit(commits.run, keep("first"))
        leading.wait(30)
        before, bad, after = (pool.submit(commits.run, keep(name)) for name in ("before", "bad", "after"))
        while len(commits._waiting) < 3:
            time.sleep(0.01)
        others_wait.set()
        assert (before.result(), after.result()) == (True, True)
        with pytest.raises(ValueError, match="bad"):
            bad.result()
        assert folder.database.rows("SELECT name FROM secrets ORDER BY 1") == [
            ("after",),
            ("before",),
            ("first",),
        ]
