"""How quickly the API refuses what is past each stated limit, and whether it names that limit."""

import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import httpx

from benchmarks.figures import Figures
from benchmarks.served import ServedApp, new_app
from decisis.core.refusals import Refusal
from decisis.files.limits import MB
from tests.files.test_tables import with_sheet_data

MOST_SECONDS = 5
CONTENT = {
    "contract": {"reads": [{"name": "lines", "kind": "input"}]},
    "logic": {"subjects": {"from": "lines", "group_by": "id"}, "cards": [{"id": "c", "require": "true"}]},
}

Case = tuple[str, str, Callable[[], object]]
"""What is sent, the limit as the refusal should write it, and the request."""


def files() -> Iterator[tuple[str, str, bytes]]:
    yield "250,001 subjects", "250,000", b"id,n\n" + b"".join(b"s%d,1\n" % n for n in range(250_001))
    yield "1,000,001 rows", "1,000,000", b"id,n\n" + b"s,1\n" * 1_000_001
    yield "16,385 columns", "16,384", b",".join(b"c%d" % n for n in range(16_385)) + b"\n1\n"
    header = b"id," + b",".join(b"c%d" % n for n in range(99))
    yield "25,000,100 cells", "25,000,000", header + b"\n" + (b"s" + b",1" * 99 + b"\n") * 250_001
    yield "a CSV cell of 131,073 characters", "131,072", b"id,n\ns," + b"x" * 131_073
    yield "a YAML file over 1 MB", "1 MB", b"- {id: s}\n" * 110_000
    yield "a workbook that expands past 200 MB", "200 MB", with_sheet_data(b" " * 201 * MB)
    far_cell = b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'
    yield "a workbook with one far-away cell", "10,000,000", with_sheet_data(far_cell)


def cases(app: ServedApp) -> Iterator[Case]:
    def cards(*rules: str) -> Callable[[], object]:
        listed = [{"id": f"c{number}", "require": rule} for number, rule in enumerate(rules)]
        return partial(app.draft, {"logic": {"cards": listed}})

    deep: Any = 1
    for _ in range(65):
        deep = [deep]
    yield "a request body over 5 MB", "5 MB", partial(app.run, input={"note": "x" * (5 * MB + 1)})
    yield "JSON 65 deep", "64", partial(app.run, input={"deep": deep})
    yield "a number of 39 digits", "38", partial(app.run, input={"n": 10**38})
    yield "content over 256 KB", "256 KB", partial(app.draft, {"logic": {"params": {"p": "x" * 256 * 1024}}})
    yield "201 cards", "200", cards(*["true"] * 201)
    yield "an expression of 4,001 characters", "4,000", cards("true".ljust(4001))
    yield "an expression 65 deep", "64", cards("!" * 65 + "true")
    yield (
        "an upload over 200 MB, with its transfer",
        "200 MB",
        partial(upload, app, bytes(200 * MB + 1)),
    )
    for what, limit, data in files():
        yield what, limit, partial(app.run, upload_id=app.remote.upload(data))
    for number in range(499):
        app.remote.call("POST", "apps", body={"slug": f"app-{number}", "display_name": "App"})
    one_more = {"slug": "one-more", "display_name": "App"}
    yield "a 501st app", "500", partial(app.remote.call, "POST", "apps", body=one_more)


def upload(app: ServedApp, data: bytes) -> None:
    url, length = app.remote.call("POST", "uploads")["url"], {"content-length": str(len(data))}
    pieces = (data[start : start + MB] for start in range(0, len(data), MB))
    answer = httpx.put(url, content=pieces, headers=length, timeout=120, trust_env=False)
    if answer.is_error:
        raise Refusal("upload_refused", answer.text)


def main() -> int:
    figures = Figures()
    with new_app(CONTENT) as app:
        for what, limit, request in cases(app):
            started, said = time.perf_counter(), "nothing: it was accepted"
            try:
                request()
            except Refusal as refusal:
                said = refusal.message
            figures.at_most(what, time.perf_counter() - started, "s", MOST_SECONDS)
            if limit not in said:
                print(f"    MISSED: the answer should name {limit}, and says {said}")
                figures.exit_code = 1
    return figures.exit_code


if __name__ == "__main__":
    sys.exit(main())
