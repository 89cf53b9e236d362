"""Translates FEEL: all of S-FEEL, and what models of level 2 commonly borrow from the rest."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal

from decisis.core.shapes import suggestion
from decisis.importers import terms
from decisis.importers.dmn import feel_values
from decisis.importers.dmn.feel_values import BUILT_IN, arithmetic
from decisis.importers.faults import Malformed, Untranslatable
from decisis.importers.terms import BOOLEAN, NULL, Kinds, Term, all_of, any_of, binary, literal
from decisis.importers.tokens import Tokens

_TOKEN = re.compile(
    r"""(?:\s|//[^\n]*|/\*(?:[^*]|\*(?!/))*\*/)*+(?:
    (?P<number>(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][+-]?[0-9]{1,3})?)
    |(?P<text>"(?:\\.|[^\\"])*")
    |(?P<word>[^\W\d]\w*)
    |(?P<sign>\.\.|\*\*|[<>!]=|\S))""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|U[0-9a-fA-F]{6}|.)", re.DOTALL)
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", '"': '"', "'": "'", "\\": "\\"}
_WORDS = re.compile(r"[^\W\d]\w*(?: +(?!(?:and|or|in|then|else|between|instance)\b)\w+)*")
_LITERALS = {"true": terms.TRUE, "false": terms.FALSE, "null": NULL}
_LEVEL_3 = ("for", "some", "every", "function", "instance")
_ARITHMETIC = (("+", "-"), ("*", "/"), ("**",))
COMPARISONS = {"=": "==", "!=": "!=", "<": "<", "<=": "<=", ">": ">", ">=": ">="}


@dataclass(frozen=True)
class Value:
    """A term, and how to reach the components that its type is known to have."""

    term: Term
    components: Mapping[str, Callable[[Term], "Value"]] = field(default_factory=dict)


@dataclass(frozen=True)
class Function:
    """A knowledge model. Calling it translates its logic anew, on the given arguments."""

    parameters: list[str]
    apply: Callable[[Mapping[str, Value]], Value]


@dataclass(frozen=True)
class Scope:
    names: Mapping[str, Value | Function]
    undeclared: Callable[[str], Value] | None = None
    """For models that, as Camunda's often do, use inputs which they never declare."""

    def extended(self, names: Mapping[str, Value | Function]) -> "Scope":
        return Scope({**self.names, **names}, self.undeclared)


def with_kinds(kinds: Kinds, name: str) -> Callable[[Term], Value]:
    return lambda container: Value(terms.select(container, name, kinds))


def structure(entries: Mapping[str, Value]) -> Value:
    """A context that is written out."""
    term = terms.map_of({name: feel_values.as_output(each.term) for name, each in entries.items()})
    return Value(term, {name: (lambda _, each=each: each) for name, each in entries.items()})


def expression(source: str, scope: Scope) -> Value:
    parser = Parser(source, scope)
    value = parser.expression()
    parser.tokens.finish()
    return value


class Parser:
    def __init__(self, source: str, scope: Scope) -> None:
        self.tokens = Tokens(source, _TOKEN)
        self._scope = scope

    def expression(self) -> Value:
        if not self.tokens.accept("if"):
            return self._joined("or", any_of, lambda: self._joined("and", all_of, self._comparison))
        test = self.expression().term
        self.tokens.expect("then")
        then = self.expression()
        self.tokens.expect("else")
        return Value(terms.choice(test, then.term, self.expression().term))

    def _joined(self, word: str, join: Callable[..., Term], operand: Callable[[], Value]) -> Value:
        values = [operand()]
        while self.tokens.accept(word):
            values.append(operand())
        if len(values) == 1:
            return values[0]
        joined = join(*(each.term for each in values))
        # `true and x` is x only where x is a truth.
        return Value(joined if joined.kinds <= BOOLEAN | NULL.kinds else binary(joined, "==", terms.TRUE))

    def _comparison(self) -> Value:
        value = self.sum()
        left = value.term
        if operator := self.tokens.accept(*COMPARISONS):
            return Value(compared(left, COMPARISONS[operator], self.sum().term))
        if self.tokens.accept("between"):
            low = self.sum().term
            self.tokens.expect("and")
            return Value(all_of(compared(left, ">=", low), compared(left, "<=", self.sum().term)))
        if self.tokens.accept("in"):
            listed = self.tokens.next.text == "(" and not self._is_range() and self.tokens.accept("(")
            tests = self.tokens.listed(self.test, ")") if listed else [self.test()]
            return Value(any_of(*(all_of(*(passes(left, *each) for each in test)) for test in tests)))
        if self.tokens.next.text in _LEVEL_3:
            raise Untranslatable(f"'{self.tokens.next.text}' belongs to level 3 of DMN")
        return value

    def test(self) -> list[tuple[str, Term]]:
        """One positive unary test, as the comparisons that must hold. A bare value has no operator."""
        if operator := self.tokens.accept(*COMPARISONS):
            return [(COMPARISONS[operator], self.sum().term)]
        if not self._is_range():
            return [("", (self.expression() if "?" in self._scope.names else self.sum()).term)]
        lower, low = ">=" if self.tokens.take().text == "[" else ">", self.sum().term
        self.tokens.expect("..")
        high = self.sum().term
        return [(lower, low), ("<=" if self.tokens.expect("]", ")", "[") == "]" else "<", high)]

    def _is_range(self) -> bool:
        if self.tokens.next.text not in ("[", "(", "]"):
            return False
        ahead, depth = Tokens(self.tokens.source, _TOKEN), 0
        ahead.move_to(self.tokens.next.start + 1)
        while depth >= 0 and (token := ahead.take()).kind != "end":
            if not depth and token.text in ("..", ","):
                return token.text == ".."
            depth += (token.text in ("(", "[", "{")) - (token.text in (")", "]", "}"))
        return False

    def sum(self, level: int = 0) -> Value:
        """All of FEEL's operators group to the left, and a minus sign binds more tightly than `**`."""
        if level == len(_ARITHMETIC):
            return Value(terms.negative(self.sum(level).term)) if self.tokens.accept("-") else self._path()
        value = self.sum(level + 1)
        while operator := self.tokens.accept(*_ARITHMETIC[level]):
            value = Value(arithmetic(value.term, operator, self.sum(level + 1).term))
        return value

    def _path(self) -> Value:
        value = self._primary()
        while self.tokens.accept("."):
            name = self._name(value.components)
            if name in value.components:
                value = value.components[name](value.term)
            else:
                value = Value(feel_values.part(value.term, name) or terms.select(value.term, name))
        if self.tokens.next.text == "[" and self.tokens.second.text not in (
            ",",
            ")",
            "",
            "and",
            "or",
            "then",
        ):
            raise Untranslatable("a filter belongs to level 3 of DMN")
        return value

    def _primary(self) -> Value:
        tokens, token = self.tokens, self.tokens.next
        if token.text == "if":
            return self.expression()
        if token.kind == "word" or token.text == "?":
            return self._named()
        if token.kind == "number":
            return Value(literal(Decimal(tokens.take().text)))
        if token.kind == "text":
            return Value(literal(_unquoted(tokens.take().text)))
        if token.text == "@" and tokens.second.kind == "text":
            return Value(feel_values.temporal(_unquoted([tokens.take(), tokens.take()][1].text)))
        if self._is_range():
            raise Untranslatable("a range as a value belongs to level 3 of DMN")
        if tokens.accept("["):
            items = tokens.listed(self.expression, "]")
            return Value(terms.list_of(feel_values.as_output(each.term) for each in items))
        if tokens.accept("{"):
            return self._context()
        tokens.expect("(")
        value = self.expression()
        tokens.expect(")")
        return value

    def _context(self) -> Value:
        outer, entries = self._scope, dict[str, Value]()

        def entry() -> None:
            key = _unquoted(self.tokens.take().text) if self.tokens.next.kind == "text" else self._name(())
            self.tokens.expect(":")
            entries[key] = self.expression()
            self._scope = outer.extended(entries)

        self.tokens.listed(entry, "}")
        self._scope = outer
        return structure(entries)

    def _named(self) -> Value:
        names = self._scope.names
        name = self._name([*names, *BUILT_IN, *_LITERALS, *_LEVEL_3])
        found = names.get(name)
        if isinstance(found, Value) and not (name in BUILT_IN and self.tokens.next.text == "("):
            return found
        if name in _LITERALS:
            return Value(_LITERALS[name])
        if name in _LEVEL_3:
            raise Untranslatable(f"'{name}' belongs to level 3 of DMN")
        if self.tokens.accept("("):
            return self._invoked(found) if isinstance(found, Function) else self._built_in(name)
        if found is None and self._scope.undeclared and name != "?":
            return self._scope.undeclared(name)
        hint = suggestion(name, [*names])
        raise Malformed(f"'{name}' is not an input or a decision that it requires{hint and f'.{hint}'}")

    def _name(self, known: Iterable[str]) -> str:
        """Names may hold spaces and signs, so the longest that is known is meant."""
        source, start = self.tokens.source, self.tokens.next.start
        words = _WORDS.match(source, start)
        best, end = (" ".join(words[0].split()), words.end()) if words else ("", start)
        for name in known:
            pattern = r"\s+".join(map(re.escape, name.split())) + r"(?!\w)"
            if name[:1] == source[start : start + 1] and (found := re.compile(pattern).match(source, start)):
                keyword = (
                    name in (*_LITERALS, *_LEVEL_3) and found.end() < end and best.startswith(f"{name} ")
                )
                if found.end() >= end or (keyword and name in _LEVEL_3):
                    best, end = name, found.end()
        if not best:
            raise self.tokens.unexpected()
        self.tokens.move_to(end)
        return best

    def _invoked(self, function: Function) -> Value:
        positions = iter(function.parameters)

        def argument() -> tuple[str | None, Value]:
            start = self.tokens.consumed
            if self.tokens.next.kind == "word":
                if (name := self._name(function.parameters)) in function.parameters and self.tokens.accept(
                    ":"
                ):
                    return name, self.expression()
                self.tokens.move_to(start)
            return next(positions, None), self.expression()

        given = self.tokens.listed(argument, ")")
        arguments = {name: value for name, value in given if name is not None}
        if not len(given) == len(arguments) == len(function.parameters):
            raise Malformed(f"the knowledge model takes {', '.join(function.parameters) or 'no arguments'}")
        return function.apply(arguments)

    def _built_in(self, name: str) -> Value:
        if name not in BUILT_IN:
            raise Untranslatable(f"the function '{name}' has no equal here")
        arguments = [each.term for each in self.tokens.listed(self.expression, ")")]
        try:
            return Value(BUILT_IN[name](arguments))
        except ValueError:
            raise Untranslatable(f"'{name}' with {len(arguments)} arguments has no equal here") from None


def compared(left: Term, operator: str, right: Term) -> Term:
    if NULL in (left, right) and operator in ("==", "!="):
        tested = right if left == NULL else left
        tested = terms.call("coalesce", tested.kinds, tested, NULL) if tested.may_miss else tested
        return binary(tested, operator, NULL)
    return binary(left, operator, right)


def passes(value: Term, operator: str, end: Term) -> Term:
    if not operator and end.kinds == terms.LIST:
        return binary(value, "in", end)
    return compared(value, operator or "==", end)


def unary_tests(source: str, scope: Scope, tested: Value) -> str:
    """A cell of a table. Only its ends need translating, since the notation is DMN's own."""
    if source.strip() in ("", "-"):
        return "-"
    placeholder = replace(tested, term=Term("?", tested.term.kinds))
    parser = Parser(source, scope.extended({"?": placeholder}))
    negated = parser.tokens.next.text == "not" and parser.tokens.second.text == "("
    if negated:
        parser.tokens.move_to(parser.tokens.second.start + 1)
    tests = [parser.test()]
    while parser.tokens.accept(","):
        tests.append(parser.test())
    if negated:
        parser.tokens.expect(")")
    parser.tokens.finish()
    cell = ", ".join(map(_written, tests))
    return f"not({cell})" if negated else cell


def _written(test: list[tuple[str, Term]]) -> str:
    (operator, end), *upper = test
    if not upper:
        return f"{operator} {end.text}".removeprefix("== ").strip()
    below, high = upper[0]
    return f"{'[' if operator == '>=' else '('}{end.text}..{high.text}{']' if below == '<=' else ')'}"


def _unquoted(text: str) -> str:
    def unescaped(escape: re.Match[str]) -> str:
        code = escape[1]
        return chr(min(int(code[1:], 16), 0x10FFFF)) if len(code) > 1 else _ESCAPED.get(code, escape[0])

    try:
        return _ESCAPE.sub(unescaped, text[1:-1]).encode("utf-16", "surrogatepass").decode("utf-16")
    except UnicodeError:
        raise Malformed("a text holds half of a character") from None
