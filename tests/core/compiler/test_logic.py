import pytest

from decisis.core.compiler.logic import compile_content
from decisis.core.content.models import parse_content, split_manifest
from decisis.core.refusals import Invalid
from tests.core.apps import batch, reference, single

FIELDS = {"fields": {"id": "text", "amount": "number"}}
RATES = reference("rates", index=["lane"], fields={"lane": "text", "price": "number"})
ONLY_APPROVE = {"properties": {"decision": {"enum": ["approve", "hold"]}}}


@pytest.mark.parametrize(
    ("content", "path", "words"),
    [
        ([], "content", "an object"),
        ({"treshold": {}}, "treshold", "'thresholds'"),
        (single({"requires": "true"}), "logic.cards[0].requires", "'require'"),
        (single({"id": "a"}, {"id": "a"}), "logic.cards[1].id", "logic.cards[0]"),
        (single(*["true"] * 201), "logic.cards", "200"),
        (single({"sentence": "x" * 300_000}), "content", "256 KB"),
        ({"logic": {"params": {"huge": 10**40}}}, "logic.params.huge", "38 digits"),
        (
            single(thresholds={"auto_execute_above_confidence": 90}),
            "thresholds.auto_execute_above_confidence",
            "1",
        ),
        (single(thresholds={"ceilings": {"total": 1}}), "thresholds.ceilings.total", "logic.outputs"),
        (single(fallback="rules"), "fallback", "external"),
        (single(logic={"let": {"a": "b", "b": "a"}}), "logic.let.a", "a → b → a"),
        (single(logic={"let": {"now": "1"}}), "logic.let.now", "already"),
        (single(logic={"outputs": {"decision": "1"}}), "logic.outputs.decision", "set by"),
        (
            single(logic={"subjects": {"from": "x", "group_by": "id"}}),
            "logic.subjects.from",
            "contract.reads",
        ),
        (single("row.a > 1"), "logic.cards[0].require", "logic.subjects"),
        (single("params.limt > 1", logic={"params": {"limit": 1}}), "logic.cards[0].require", "'limit'"),
        (single(acts=[{"name": "pay"}]), "contract.acts[0]", "outcome or decision"),
        (single(reads=[{"name": "a", "kind": "app"}]), "contract.reads[0].ref", "id or name"),
        (single(reads=[{"name": "a", "kind": "database", "ref": "b"}]), "contract.reads[0].query", "query"),
        (single(reads=[reference("a", key="k", index=["k"])]), "contract.reads[0]", "not both"),
        (single({"decision": "reject"}, output_contract=ONLY_APPROVE), "logic.cards[0].decision", "forbids"),
        (single(input_contract={"type": "thing"}), "input_contract.type", "thing"),
        (single(triggers={"schedule": {"cron": "daily"}}), "triggers.schedule.cron", "five"),
        (single(triggers={"schedule": {"cron": "* * * * * *"}}), "triggers.schedule.cron", "five"),
        (
            single(triggers={"schedule": {"cron": "0 6 * * 1", "timezone": "Mars"}}),
            "triggers.schedule.timezone",
            "IANA",
        ),
        (batch(group_by="ID", lines=FIELDS), "logic.subjects.group_by", "'id'"),
        (batch("amount > 1", lines=FIELDS), "logic.cards[0].require", "row.amount"),
        (batch("rows.amount > 1", lines=FIELDS), "logic.cards[0].require", "list of rows"),
        (batch({"when": "rows.all(r, r.amont > 1)"}, lines=FIELDS), "logic.cards[0].when", "'amount'"),
        (
            batch(
                "rate.prize > 1", reads=[RATES], logic={"let": {"rate": "rates[row.id].filter(r, true)[0]"}}
            ),
            "logic.cards[0].require",
            "'price'",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_wrong_content_is_refused_at_its_place(content, path, words):
    with pytest.raises(Invalid) as refused:
        compile_content(content)
    error = refused.value.details["errors"][0]
    assert (refused.value.reason, error["path"]) == ("invalid_content", path)
    assert words in error["message"]


def test_every_mistake_is_listed_with_card_line_and_column():
    with pytest.raises(Invalid) as refused:
        compile_content(single("true &&\n  nope", "true", "1 +"))
    places = [(error["card"], error["line"], error["column"]) for error in refused.value.details["errors"]]
    assert places == [("c0", 2, 3), ("c2", 1, 4)]
    assert refused.value.message.startswith("logic.cards[0].require: card 'c0', line 2, column 3: ")


def test_empty_content_is_a_draft_with_the_catalogs_defaults():
    content = compile_content({}).content
    assert content.triggers.model_dump() == {"api": True, "manual": True}
    assert content.effective_output_contract()["properties"] == {"decision": {"enum": ["approve", "hold"]}}


def test_the_hash_ignores_key_order_and_trailing_zeros():
    one = compile_content(single(logic={"params": {"a": 1, "b": 2.50}}))
    other = compile_content(single(logic={"params": {"b": 2.5, "a": 1.0}}))
    assert one.content_hash == other.content_hash != compile_content(single()).content_hash


def test_content_is_compiled_once_and_kept_apart_from_the_callers_document():
    document = single("true")
    logic = compile_content(document)
    assert compile_content(single("true")) is logic
    document["logic"]["cards"].clear()
    assert logic.document == single("true")


def test_an_unknown_edition_of_the_language_is_refused():
    with pytest.raises(Invalid, match="editions 1 to 2"):
        compile_content({"semantics": 3})


def test_content_is_of_the_newest_edition_unless_it_or_its_version_says_otherwise():
    editions = [compile_content({}), compile_content({"semantics": 1}), compile_content({}, semantics=1)]
    assert [logic.semantics for logic in editions] == [2, 1, 1]


def test_pending_and_paused_cards_are_not_evaluated_and_unused_names_warn():
    unused = {"params": {"spare": 1}, "let": {"idle": "1"}}
    logic = compile_content(single("true", {}, {"require": "true", "paused": True}, logic=unused))
    assert [card.id for card in logic.cards] == ["c0"]
    assert [warning.split("'")[1] for warning in logic.warnings] == ["c1", "idle", "spare"]


def test_an_act_that_can_never_fire_warns():
    (warning,) = compile_content(single(acts=[{"name": "pay", "decision": "aprove"}])).warnings
    assert warning.endswith("Did you mean 'approve'?")


def test_fields_are_listed_with_the_cards_that_read_them_through_lets():
    lets = {"let": {"total": "sum(rows.map(r, r.amount))"}}
    logic = compile_content(batch("total > 1", "input.open", lines=FIELDS, logic=lets))
    assert [tuple(use.model_dump().values()) for use in logic.fields_used()] == [
        ("input", "open", None, ["c1"]),
        ("lines", "id", "text", []),
        ("lines", "amount", "number", ["c0"]),
    ]


def test_a_manifest_parts_into_names_and_content():
    manifest = split_manifest({"slug": "a-b", "mode": "external"})
    assert (manifest.slug, parse_content(manifest.content).mode) == ("a-b", "external")
    with pytest.raises(Invalid, match="'display_name'"):
        split_manifest({"displayname": "A"})
