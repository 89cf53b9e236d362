"""CEL's grammar, and advice for those who write another language's spelling."""

import re
from functools import cache

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from decisis.core.language.syntax import Mistake

_GRAMMAR = r"""
?expression: any | any "?" any ":" expression -> choice
?any: every ("||" every)*
?every: relation ("&&" relation)*
?relation: sum | relation (COMPARE | IN) sum -> binary
?sum: product | sum (PLUS | MINUS) product -> binary
?product: unary | product TIMES unary -> binary
?unary: member | (NOT | MINUS) unary -> prefix
?member: primary
    | member "." NAME -> field
    | member "." NAME "(" _arguments? RPAR -> method
    | member "[" expression RSQB -> index
?primary: NAME -> name
    | NAME "(" _arguments? RPAR -> function
    | LPAR expression RPAR -> group
    | LSQB (_arguments ","?)? RSQB -> list
    | LBRACE (_entry ("," _entry)* ","?)? RBRACE -> map
    | NUMBER -> number
    | TEXT -> text
_arguments: expression | _arguments "," expression
_entry: expression ":" expression

LPAR: "("
RPAR: ")"
LSQB: "["
RSQB: "]"
LBRACE: "{"
RBRACE: "}"
IN: "in"
NOT: "!"
PLUS: "+"
MINUS: "-"
TIMES: /[*%]|\/(?!\/)/
COMPARE: /[<>=!]=|[<>]/
NAME: /[^\W\d]\w*/
NUMBER: /0[xX][0-9a-fA-F]+|([0-9]*\.)?[0-9]+([eE][+-]?[0-9]+)?/
TEXT.2: /[rR]("{3}[\s\S]*?"{3}|'{3}[\s\S]*?'{3}|"[^"\n]*"|'[^'\n]*')/
    | /"{3}(\\.|[^\\])*?"{3}|'{3}(\\.|[^\\])*?'{3}|"(\\.|[^\\"\n])*"|'(\\.|[^\\'\n])*'/
%ignore /\s+/
%ignore /\/\/[^\n]*/
"""

_ADVICE = {
    "and": "Write && for 'and'.",
    "&": "Write && for 'and'.",
    "or": "Write || for 'or'.",
    "|": "Write || for 'or'.",
    "not": "Write !x for 'not x', and !(x in list) for 'not in'.",
    "=": "Write == to compare.",
    "<>": "Write != for 'differs'.",
    "is": "Write x == null, or has(row.x).",
    "if": "Write test ? a : b.",
    "#": "A comment starts with //.",
    "%": "Write a percentage as a fraction: 0.02.",
    '"': "The text has no closing quote.",
    "'": "The text has no closing quote.",
    "“": "Write straight quotes.",
    "‘": "Write straight quotes.",
    ",": "Write numbers with a decimal point and no separators: 1200.50.",
}
_WORD = re.compile(r"\w+|<>|\S")


@cache
def cel_parser() -> Lark:
    return Lark(_GRAMMAR, start="expression", parser="lalr", lexer="basic")


def recognise(source: str) -> Tree[Token]:
    try:
        return cel_parser().parse(source)
    except UnexpectedCharacters as error:
        found, offset = f"unexpected '{error.char}'.", error.pos_in_stream or 0
    except UnexpectedToken as error:
        if error.token.type == "$END":
            found, offset = "the expression ends too early.", len(source.rstrip())
        else:
            found, offset = f"unexpected '{error.token[:40]}'.", error.token.start_pos or 0
    raise Mistake(found + _advice(source, offset), source, offset)


def _advice(source: str, offset: int) -> str:
    """The foreign word is the one that was refused, or the one before it, which passed for a name."""
    words = [word for word in _WORD.finditer(source) if word.start() <= offset]
    for word in reversed(words[-2:]):
        refused = word.end() > offset
        if word[0].lower() in _ADVICE and (refused or word[0].lower() in ("not", "if", "%")):
            return " " + _ADVICE[word[0].lower()]
    return ""
