from pathlib import Path

from decisis_local.generate.files import all_routes, generated_files

ROOT = Path(__file__).resolve().parents[3]


def test_generated_files_are_up_to_date():
    stale = [
        path.name for path, text in generated_files(ROOT).items() if path.read_text(encoding="utf-8") != text
    ]
    assert not stale, "Run `make generate`."


def test_each_route_is_declared_once_and_says_what_it_does():
    routes = all_routes()
    assert len({(route.method, route.path) for route in routes}) == len(routes)
    assert not [route.path for route in routes if not route.description]


def test_the_api_serves_its_own_description(stack):
    assert stack.client().get("/v1/openapi.json").json()["paths"].keys() == {
        route.path for route in all_routes()
    }
