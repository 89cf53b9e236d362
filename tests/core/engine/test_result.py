import threading
from concurrent.futures import ThreadPoolExecutor

from decisis import clock
from decisis.core.compiler.logic import compile_content
from decisis.core.engine.decide import decide
from decisis.core.engine.episode import Episode
from tests.harness.apps import CLAIM


def test_a_sole_verdict_is_explained_once_and_waits_for_no_other(monkeypatch):
    logic, both = compile_content(CLAIM), threading.Barrier(2, timeout=10)
    results = [decide(logic, Episode({"amount": amount}, clock.now(), {})) for amount in (1, 1000)]
    explain = type(results[0]).verdict

    def at_the_same_time(result, position):
        both.wait()
        return explain(result, position)

    monkeypatch.setattr(type(results[0]), "verdict", at_the_same_time)
    with ThreadPoolExecutor(2) as pool:
        verdicts = list(pool.map(lambda result: result.sole_verdict, results))
    assert [verdict.outcome for verdict in verdicts] == ["passed", "failed"]
    assert results[0].sole_verdict is verdicts[0]
