"""A run that holds 5,000 subjects, on moto, through worker crashes: each gets exactly one review.

Run from the checkout's root: python -m benchmarks.held_subjects
"""

import logging
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any

from decisis_local.stack.environment import isolate_from_aws

SMALL, LARGE = 500, 5_000
CRASH_EVERY = 20
PAGE = 200


def crashing(crashes: list[int]) -> Callable[[Any, Callable[[], Any]], Any]:
    """Every so often a worker's commit breaks off, by turns before and after it took effect."""
    from tests.harness.aws import aws_error

    commits = count(1)

    def intercept(call: Any, proceed: Callable[[], Any]) -> Any:
        commit = call.function == "workers.work" and call.operation == "TransactWriteItems"
        if not commit or (number := next(commits)) % CRASH_EVERY:
            return proceed()
        crashes.append(number)
        if len(crashes) % 2:
            proceed()
        raise aws_error(call, 500, "InternalServerError")

    return intercept


def measure(stack: Any, size: int) -> tuple[float, bool]:
    """Seconds a subject, and whether each has one review."""
    from tests.harness.apps import LOADS, TestApp, loads

    app = TestApp.live(stack.workspace().api, LOADS)
    keys = [f"s{number}" for number in range(size)]
    crashes: list[int] = []
    started = time.process_time()
    app.run(loads(**dict.fromkeys(keys)))
    with stack.aws.intercepting(crashing(crashes)):
        for _ in range(size):
            stack.sweep(restarted=True, allow_dead_letters=True)
            if app.get("/subjects/summary").json()["in_review"] >= size:
                break
    seconds = time.process_time() - started
    pages = (app.get("/reviews", limit=PAGE, offset=at).json() for at in range(0, size + PAGE, PAGE))
    reviews = Counter(review["subject_key"] for page in pages for review in page["reviews"])
    print(
        f"{size:,} held subjects, {len(crashes)} crashes: {reviews.total():,} reviews "
        f"of {len(reviews):,} subjects in {seconds:.1f} s of processor time"
    )
    return seconds / size, reviews == Counter(keys)


def main() -> int:
    isolate_from_aws("not-a-secret")
    from tests.harness.moto_stack.stack import AwsStack

    logging.disable(logging.ERROR)  # Each crash would log its traceback among the figures.
    with tempfile.TemporaryDirectory() as folder, AwsStack.open(Path(folder)) as stack:
        (small, small_exact), (large, large_exact) = measure(stack, SMALL), measure(stack, LARGE)
    logging.disable(logging.NOTSET)
    print(f"A subject costs {large / small:.2f} times as much among {LARGE:,} as among {SMALL:,}.")
    return int(not (small_exact and large_exact))


if __name__ == "__main__":
    sys.exit(main())
