"""Elementary functions, whose arguments often lack brackets."""

import re

from lemmacheck.audit.formulas.parser import (
    BRACKETS,
    Parser,
    Unread,
    product,
)
from lemmacheck.audit.text.tokens import Token, joined
from lemmacheck.audit.trees import (
    ONE,
    Tree,
    function,
    is_numeral,
    node,
    number,
)

_PLAIN = ("exp", "sin", "cos", "tan", "sinh", "cosh", "tanh", "asin", "acos", "atan", "erf", "abs")
_RECIPROCALS = {"sec": "cos", "csc": "sin", "cot": "tan"}
ELEMENTARY = tuple("\\" + name for name in (*_PLAIN, *_RECIPROCALS, "log", "ln", "lg"))


def elementary(parser: Parser, name: str) -> Tree:
    below, above = parser.scripts()
    bracketed, argument = parser.peek() in BRACKETS, _operand(parser, name)
    if bracketed and parser.peek() == "^" and not above and parser.reading.other_way("power"):
        parser.at += 1
        argument = parser.raised(argument, parser.argument())
    angle = name in ("sin", "cos", "tan") and argument.text.isdigit() and int(argument.text) % 15 == 0
    if angle and parser.reading.other_way("degrees"):
        argument = node("div", node("mul", argument, function("pi")), number(180))
    if joined(above) == "-1":
        return function("a" + name, argument) if name in ("sin", "cos", "tan") else parser.fail()
    if name in ("log", "ln", "lg"):
        value = _logarithm(parser, name, below, argument)
    elif below:
        raise Unread(f"`{name}` has a subscript")
    else:
        value = (
            node("div", ONE, function(_RECIPROCALS[name], argument))
            if name in _RECIPROCALS
            else function(name, argument)
        )
    return parser.raised(value, above) if above else value


def _operand(parser: Parser, name: str) -> Tree:
    """The argument of a function that is written without brackets."""
    if parser.peek() in BRACKETS:
        return parser.primary()
    factors = [parser.signed(parser.factor)]
    wide = is_numeral(factors[0]) and name[0] != "l" or name not in ("log", "ln", "lg") or factors[0].op == "number"
    simple = re.compile(r"@|\\frac|\\sqrt")
    if simple.match(parser.peek()) and parser.reading.other_way("reach") != (
        wide and parser.peek()[0] == "@" and not _spaced(parser)
    ):
        while simple.match(parser.peek()):
            factors.append(parser.factor())
    divides = parser.peek() == "/" and parser.peek(1) not in ELEMENTARY
    if divides and parser.reading.other_way("over") != (
        factors == [ONE] or "pi" in (factors[-1].text, factors[0].text)
    ):
        parser.at += 1
        return node("div", product(factors), parser.factor())
    return product(factors)


def _spaced(parser: Parser) -> bool:
    """Whether a printed space comes next."""
    last, token = parser.tokens[parser.at - 1], parser.tokens[parser.at]
    return last.source is token.source and "\\" in token.source.text[last.end : token.start]


def _logarithm(parser: Parser, name: str, below: list[Token], argument: Tree) -> Tree:
    base = joined(below) or {"ln": "e", "lg": "2"}.get(name, parser.lexicon.log_base)
    if base in ("", "2?"):
        others = [other for other in ("e" if base else "2", "10") if parser.reading.other_way(f"base {other}")]
        base = others[0] if others else base[:-1] or "e"
    if base in ("e", "@e", "2", "10"):
        return function("log" + base * base.isdigit(), argument)
    return node("div", function("log", argument), function("log", parser.read(below)))
