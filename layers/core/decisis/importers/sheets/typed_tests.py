"""A test as a person types it: `1,000 - 5,000`, `over 5k`, `IT, R&D`, `not IT`, `any`."""

import re
import unicodedata
from collections.abc import Collection
from typing import NamedTuple

from decisis.importers.sheets.values import Reader, Unclear, Value

ANYTHING = frozenset(
    [
        "",
        "-",
        "–",
        "—",
        "*",
        "any",
        "(any)",
        "all",
        "anything",
        "any value",
        "otherwise",
        "else",
        "all others",
    ]
)
_UNDECIDED = ("n/a", "n.a.", "?", "tbd", "tbc", '"', "ditto", "same", "as above", "same as above")
_BEFORE = {
    "<=": "<=|=<|≤|up to and including|up to|at most|no more than|not more than|max\\.?|maximum|until",
    ">=": ">=|=>|≥|at least|no less than|not less than|min\\.?|minimum|from",
    "!=": "!=|<>|≠",
    "<": "<|under|below|less than|fewer than|before",
    ">": ">|over|above|more than|greater than|after|exceeds",
    "==": "==?",
}
_AFTER = {
    ">=": r"\+|or (?:more|over|above|higher|greater|later)|(?:and|&) (?:over|above|up|higher|later)|onwards",
    "<=": r"or (?:less|under|below|lower|fewer|earlier)|(?:and|&) (?:under|below|less|earlier)",
}
_LEADING = [(how, re.compile(rf"(?:{words})\s*(.+)", re.I)) for how, words in _BEFORE.items()]
_TRAILING = [(how, re.compile(rf"(.+?)\s*(?:{words})", re.I)) for how, words in _AFTER.items()]
_JOINT = re.compile(r"\.{2,3}|…|[-–—]|\b(?:up to|to|and|through)\b|&&?|(?=[<≤])", re.I)
_BRACKETED = re.compile(r"([\[(\]])\s*(.+?)\s*(?:\.\.|;|,\s)\s*(.+?)\s*([\])\[])")
_NEGATED = re.compile(r"(?:not|(?:all |any )?except|all but|other than)(?:\s*\((.+)\)|\s+(.+))", re.I)
_ITEM = re.compile(r"""\s*('[^']*'|"[^"]*"|.+?)\s*(?:,(?!\d)|(?<!\d),|[;|]|\sor\s(?!more|less)|$)""", re.I)
_MEANT_AS_TEST = re.compile(r"[<>≤≥=!≠]|[~≈]|[\[(\]].*\.\.|\W*\d[\d.,]*\s*(?:[–—]|\s-|-\s|\.\.|to\b)", re.I)
_LONGEST = 1000


class Bound(NamedTuple):
    operator: str
    end: Value


class TypedTest(NamedTuple):
    """Each alternative is one bound, or the two of a range. None of them stands for `-`."""

    alternatives: tuple[tuple[Bound, ...], ...] = ()
    negated: bool = False

    @property
    def values(self) -> list[Value]:
        return [bound.end for each in self.alternatives for bound in each]

    @property
    def orders(self) -> bool:
        return any(bound.operator[0] in "<>" for each in self.alternatives for bound in each)

    def written(self) -> str:
        text = ", ".join(map(_written, self.alternatives))
        return f"not({text})" if self.negated else text or "-"


def _written(bounds: tuple[Bound, ...]) -> str:
    (operator, low), *upper = bounds
    if not upper:
        return f"{operator} {low.text}".removeprefix("== ")
    below, high = upper[0]
    return f"{'[' if operator == '>=' else '('}{low.text}..{high.text}{']' if below == '<=' else ')'}"


def read_test(text: str, reader: Reader, neighbours: Collection[str] | None) -> TypedTest:
    """`neighbours` are the texts of the column, by which `Not verified` is told from `not IT`."""
    if unicodedata.normalize("NFKC", text).lower().removesuffix(".") in ANYTHING and text != ".":
        return TypedTest()
    if text.lower() in _UNDECIDED or len(text) > _LONGEST:
        raise Unclear("which is no test. Write `any`, or put the text in quotes.")
    if bounds := _bounds(text, reader):
        return TypedTest((bounds,))
    if negation := _NEGATED.fullmatch(text):
        test = _listed(negation[1] or negation[2], reader)
        known = all(
            each.kind != "text" or neighbours is None or each.typed in (*neighbours, "")
            for each in test.values
        )
        if known or negation[1] or not text.lower().startswith("not"):
            return test._replace(negated=True)
        if not text.startswith("Not ") or len(test.values) > 1 or not negation[2].islower():
            raise Unclear(
                f"which could be a text or all but one. Write not({negation[2]}), or put it in quotes."
            )
    return _listed(text, reader)


def items_of(text: str) -> list[str]:
    return _ITEM.findall(text)


def _listed(text: str, reader: Reader) -> TypedTest:
    alternatives: list[tuple[Bound, ...]] = []
    for item in items_of(text):
        if not (bounds := _bounds(item, reader)):
            value = reader.value(item)
            if value.kind == "text" and value.typed and re.fullmatch(r"[\d,]+,\d+", item):
                alternatives += [(Bound("==", reader.value(each)),) for each in item.split(",") if each]
                continue
            if value.kind == "text" and value.typed and _MEANT_AS_TEST.match(item):
                raise Unclear("which is no range or comparison that can be read. Write 1 - 5, or >= 5.")
            bounds = (Bound("==", value),)
        alternatives.append(bounds)
    if len(alternatives) > 1 and all(len(each) == 1 and each[0].operator != "==" for each in alternatives):
        operators = [each[0].operator[0] for each in alternatives]
        if operators != ["<", ">"]:
            raise Unclear("where all of the tests or any of them could be meant. Write a range, or not(…).")
    return TypedTest(tuple(alternatives))


def _bounds(text: str, reader: Reader) -> tuple[Bound, ...] | None:
    """A range or a comparison, if the whole text is one."""
    if found := _BRACKETED.fullmatch(text):
        low, high = (_measure(each, reader) for each in found.group(2, 3))
        if low and high:
            return _range(
                Bound(">=" if found[1] == "[" else ">", low), Bound("<=" if found[4] == "]" else "<", high)
            )
    if not _measure(text, reader) or reader.value(text).kind == "text":
        stripped = re.sub(r"(?i)^between\s+", "", text)
        for joint in _JOINT.finditer(stripped, 1):
            lower, upper = (
                _bound(stripped[: joint.start()].strip(), reader),
                _bound(stripped[joint.end() :].strip(), reader),
            )
            if lower and upper and lower.operator in ("", ">", ">=") and upper.operator in ("", "<", "<="):
                if (
                    joint[0].lower() in ("and", "&")
                    and stripped == text
                    and not (lower.operator and upper.operator)
                ):
                    raise Unclear("which could be two values or all between them. Write 1, 5 or 1 - 5.")
                return _range(
                    Bound(lower.operator or ">=", lower.end), Bound(upper.operator or "<=", upper.end)
                )
    bound = _bound(text, reader)
    return (bound,) if bound and bound.operator else None


def _bound(text: str, reader: Reader) -> Bound | None:
    for how, pattern in (*_LEADING, *_TRAILING):
        if found := pattern.fullmatch(text):
            is_plain = how in ("==", "!=") and len(items_of(found[1])) == 1 and not found[1].startswith("=")
            if end := _measure(found[1], reader) or (reader.value(found[1]) if is_plain else None):
                return Bound(how, end)
    return Bound("", end) if (end := _measure(text, reader)) else None


def _measure(text: str, reader: Reader) -> Value | None:
    value = reader.value(text, measured=True)
    return value if value.kind in ("number", "date") else None


def _range(lower: Bound, upper: Bound) -> tuple[Bound, Bound]:
    low, high = lower.end, upper.end
    if low.kind != high.kind:
        raise Unclear("which runs from a number to a date, or back.")
    if high.scale and not low.scale and low.text != "0":
        raise Unclear(f"where the {high.scale} could belong to one end or both. Write it at both ends.")
    ends = [float(each.text) if each.kind == "number" else each.typed for each in (low, high)]
    if ends != sorted(ends):
        raise Unclear("a range that ends before it starts. If it is a code, put it in quotes.")
    return lower, upper
