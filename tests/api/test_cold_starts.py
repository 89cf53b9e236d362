import subprocess
import sys

LIGHT_ROUTES = ["apps.list", "runs.verdicts", "versions.list", "retention.get", "log.inclusion"]
HEAVY_PACKAGES = {"lark", "joserfc", "duckdb", "numpy"}


def test_routes_that_show_stored_records_start_without_the_heavy_packages():
    imports = "".join(f"import decisis_functions.{route}\n" for route in LIGHT_ROUTES)
    program = f"import sys\n{imports}print(*sys.modules)"

    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()

    assert HEAVY_PACKAGES.intersection(loaded) == set()
