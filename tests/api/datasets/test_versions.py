import pytest

from tests.harness.apps import ok


@pytest.mark.parametrize(
    ("path", "method", "suffix"),
    [("/v1/reference-data", "PUT", ""), ("/v1/data-products", "POST", "/versions")],
)
def test_versions_are_listed_newest_first_and_a_new_one_does_not_shift_the_pages(api, path, method, suffix):
    def add(rows):
        ok(
            api.request(method, f"{path}/rates{suffix}", json={"data": [{"a": 1}] * rows}),
            201 if suffix else 200,
        )

    ok(api.post(path, json={"name": "rates", "data": [{"a": 1}]}), 201)
    add(20)
    add(30)
    first = ok(api.get(f"{path}/rates/versions?limit=2"))
    add(40)
    second = ok(api.get(f"{path}/rates/versions?limit=2&cursor={first['pagination']['next_cursor']}"))

    listed = [(each["version"], each["row_count"]) for each in first["data"] + second["data"]]
    assert (listed, second["pagination"]["has_more"]) == ([(3, 30), (2, 20), (1, 1)], False)
