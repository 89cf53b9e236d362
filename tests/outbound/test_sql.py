import socket
from dataclasses import replace
from decimal import Decimal

import pytest

from decisis.core.refusals import Invalid
from decisis.outbound import sql
from tests.harness.postgres import TLS_NAME, running_postgres

LOADS = [[1, "Größe ✓"], [2, "O'Neil"]]


@pytest.fixture(scope="module")
def postgres():
    with running_postgres() as server:
        server.run("""
            CREATE TABLE loads (id int, carrier text);
            INSERT INTO loads VALUES (1, 'Größe ✓'), (2, 'O''Neil');
            CREATE SEQUENCE numbers;
            CREATE FUNCTION wipe() RETURNS int LANGUAGE sql AS 'DELETE FROM loads RETURNING id';
            ALTER ROLE decisis SET timezone = 'Asia/Tokyo';
            ALTER ROLE decisis SET datestyle = 'German';
        """)
        yield server


@pytest.fixture
def database(postgres):
    return sql.Database(**postgres.login)


def rows(database, query, **parameters):
    table = sql.select(database, query, parameters)
    return [table.row(position) for position in range(table.size)]


def refusal(database, query, **parameters):
    with pytest.raises(Invalid) as refused:
        sql.select(database, query, parameters)
    assert refused.value.reason == "source_unreadable"
    assert database.password not in refused.value.message + repr(database)
    return refused.value.message


def test_cells_are_exact_whatever_the_servers_settings(database):
    expected = {
        "12345678901234567890.123456789": Decimal("12345678901234567890.123456789"),
        "123456789012345678901234567890": 123456789012345678901234567890,
        "0.1::float8": Decimal("0.1"),
        "0.1::real": Decimal("0.1"),
        "'NaN'::numeric": "NaN",
        "date '2026-02-01'": "2026-02-01",
        "timestamptz '2026-02-01 09:00+09'": "2026-02-01T00:00:00+00:00",
        "interval '36 hours'": "PT36H",
        "'[0.10000000000000000001]'::jsonb": [Decimal("0.10000000000000000001")],
        "ARRAY[1.10, NULL]": [Decimal("1.10"), None],
        "NULL": None,
        "true": True,
    }
    [row] = rows(database, "SELECT " + ", ".join(f"{cell} AS c{n}" for n, cell in enumerate(expected)))
    assert [(type(cell), cell) for cell in row.values()] == [(type(cell), cell) for cell in expected.values()]


def test_parameters_are_values_and_never_sql(database):
    query = "SELECT id FROM loads WHERE carrier = :name"
    assert rows(database, query, name="O'Neil", unused=1) == [{"id": 2}]
    assert rows(database, query, name="Größe ✓") == [{"id": 1}]
    assert rows(database, query, name="x' OR '1'='1") == []


def test_lists_numbers_and_objects_can_be_bound(database):
    query = "SELECT id * :rate::numeric AS cost, :extra::jsonb AS extra FROM loads WHERE id = ANY(:ids)"
    extra = {"a": Decimal("0.1")}
    found = rows(database, query, rate=Decimal("0.1"), ids=[2, 3], extra=extra)
    assert found == [{"cost": Decimal("0.2"), "extra": extra}]


@pytest.mark.parametrize("ending", ["", ";\n", " -- newest first"])
def test_a_query_as_people_type_it_keeps_its_order(database, ending):
    query = f"-- loads\nWITH l AS (TABLE loads) SELECT id AS found FROM l ORDER BY id DESC{ending}"
    assert rows(database, query) == [{"found": 2}, {"found": 1}]


def test_an_empty_result_keeps_its_columns(database):
    table = sql.select(database, "SELECT * FROM loads WHERE false", {})
    assert (table.size, table.names, table.origin) == (0, ["id", "carrier"], "json")


@pytest.mark.parametrize(
    "query",
    [
        "DELETE FROM loads",
        "SELECT 1; DELETE FROM loads",
        "SELECT 1; COMMIT; DELETE FROM loads",
        "WITH gone AS (DELETE FROM loads RETURNING *) SELECT * FROM gone",
        "SELECT wipe()",
        "SELECT nextval('numbers')",
        "SELECT * INTO copied FROM loads",
        "SELECT set_config('transaction_read_only', 'off', true), wipe()",
    ],
)
def test_no_query_writes(postgres, database, query):
    assert refusal(database, query).startswith("The database said")
    assert postgres.run("SELECT * FROM loads ORDER BY id") == LOADS
    assert postgres.run("SELECT is_called, to_regclass('copied') FROM numbers") == [[False, None]]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("SELECT * FROM nowhere", '"nowhere" does not exist'),
        ("SELECT :week", "'week'"),
        ("SELECT 1 AS a, 2 AS a", "two columns named 'a'"),
        ("SELECT 1/0", "division by zero"),
        ("SELECT 1e200 AS huge", "huge: a number has at most"),
        ("SELECT 1\0", "NUL"),
        ("", "one SELECT"),
    ],
)
def test_a_bad_query_is_refused_with_its_cause(database, query, cause):
    assert cause in refusal(database, query)


def test_the_row_limit_refuses_and_never_cuts(database, monkeypatch):
    monkeypatch.setattr(sql, "MAX_ROWS", 10)
    assert len(rows(database, "SELECT generate_series(1, 10)")) == 10
    assert "limit of 10 rows" in refusal(database, "SELECT generate_series(1, 1000000000)")


@pytest.mark.parametrize("query", ["repeat('x', 2000000)", "repeat('x', 1000), generate_series(1, 2000)"])
def test_the_byte_limit_holds_for_one_cell_and_for_many(database, monkeypatch, query):
    monkeypatch.setattr(sql, "MAX_BYTES", 1_000_000)
    assert "limit of 1 MB" in refusal(database, f"SELECT {query}")


def test_a_query_cannot_lift_its_time_limit(database, monkeypatch):
    monkeypatch.setattr(sql, "QUERY_SECONDS", 0.2)
    query = "SELECT set_config('statement_timeout', '0', true), pg_sleep(600)"
    assert "limit of 0.2 s" in refusal(database, query)


def test_a_failed_sign_in_names_its_cause(database):
    assert "user name or the password" in refusal(replace(database, password="not-this-one"), "SELECT 1")
    assert '"other" does not exist' in refusal(replace(database, database="other"), "SELECT 1")


def test_a_server_that_stays_silent_is_given_up(monkeypatch):
    monkeypatch.setattr(sql, "QUERY_SECONDS", 0.1)
    monkeypatch.setattr(sql, "_CONNECTING_SECONDS", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        database = sql.Database("127.0.0.1", silent.getsockname()[1], "d", "u", "secret-word", False)
        assert "limit of 0.2 s" in refusal(database, "SELECT 1")


def test_the_guard_applies(database, monkeypatch):
    monkeypatch.delenv("DECISIS_ALLOWED_NETWORKS")
    assert "not a public address" in refusal(database, "SELECT 1")


def test_tls_is_used_and_checked_against_the_name(postgres, database, names, trust):
    names[TLS_NAME] = ["127.0.0.1"]
    trust(postgres.certificate)
    query = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"
    assert rows(replace(database, host=TLS_NAME, tls=True), query) == [{"ssl": True}]
    assert "not trusted" in refusal(replace(database, tls=True), query)


def test_rows_decoded_in_several_batches_are_all_kept(database, monkeypatch):
    monkeypatch.setattr(sql, "_ROWS_AT_ONCE", 2)
    assert sql.select(database, "SELECT generate_series(1, 5) AS n", {}).column("n") == [1, 2, 3, 4, 5]
