"""Sums, products, limits, integrals and derivatives."""

import re

from lemmacheck.audit.formulas.notation import RELATIONS, outside_brackets, split
from lemmacheck.audit.formulas.parser import (
    BRACKETS,
    COUNTS,
    Parser,
    Unread,
    opaque,
)
from lemmacheck.audit.text.tokens import Token, as_written, closing, joined
from lemmacheck.audit.trees import (
    INFINITY,
    ONE,
    Tree,
    free,
    function,
    node,
    symbol,
)


def fraction(parser: Parser, start: int) -> Tree:
    top, bottom = parser.argument(), parser.argument()
    mark = re.fullmatch(
        r"(@d|\\partial)(?:\^\{?([2-4])\}?)?(.*)\|\1@(\w+)(?:\^\{?\2\}?)?", f"{joined(top)}|{joined(bottom)}"
    )
    if not mark:
        return node("div", parser.read(top), parser.read(bottom))
    inner = parser.of(top[1:])
    inner.scripts()
    body = inner.sum() if mark[3] else parser.term()
    if inner.peek() or mark[4] not in free(body):
        return opaque(parser.tokens[start : parser.at])
    for _ in range(int(mark[2] or 1)):
        body = Tree("diff", mark[4], (body, symbol(mark[4])))
    return body


def big(parser: Parser, name: str, start: int) -> Tree:
    below, above = parser.scripts()
    if name in ("max", "min") and not below and parser.peek() in BRACKETS:
        inside = parser.enclosed()
        parts = split(inside, ",")
        return parser.or_opaque(
            start, lambda: function(name, *map(parser.read, parts)) if parts[1:] else parser.read([])
        )
    index = next((token.text[1:] for token in below if token.text[0] == "@"), "")
    body = _summand(parser, index)
    return parser.or_opaque(
        start, lambda: limit(parser, below, body) if name == "lim" else _ranged(parser, name, below, above, body)
    )


def _summand(parser: Parser, index: str) -> Tree:
    """One term, and then any further ones that mention the index."""
    terms = [parser.signed(lambda: parser.term(index))]
    while index and parser.peek() in ("+", "-"):
        before = parser.at
        if index not in free(following := parser.signed(parser.term)):
            parser.at = before
            break
        terms.append(following)
    return node("add", *terms) if len(terms) > 1 else terms[0]


def _ranged(parser: Parser, name: str, below: list[Token], above: list[Token], body: Tree) -> Tree:
    signs = "".join(below[k].text + " " for k in outside_brackets(below, *RELATIONS)).split()
    parts = [parser.read(part) for part in split(below, *RELATIONS)]
    if signs == ["<=", "<="] and not above:
        low, index, high = parts
    elif signs == ["="] and above:
        index, low, high = *parts, parser.read(above)
    elif signs == [">="] and not above and name in ("sum", "prod"):
        index, low, high = *parts, INFINITY
    elif not signs and name in ("sum", "prod"):
        index, low, high = parts[0], ONE, parser.read(above) if above else symbol(f"last_{parts[0].text}")
    else:
        raise Unread("a range is not understood")
    if index.op != "symbol" or name in ("sup", "inf") or (name in ("max", "min") and index.text not in (*COUNTS, "t")):
        raise Unread("a range is not understood")
    return Tree(name, index.text, (body, low, high))


def limit(parser: Parser, below: list[Token], body: Tree) -> Tree:
    parts = split(below, "->")
    if len(parts) != 2 or len(parts[0]) != 1 or parts[0][0].text[0] != "@":
        raise Unread("a limit is not understood")
    name, end = parts[0][0].text[1:], parts[1]
    sided = re.search(r"\^?\{?([-+])\}?$", joined(end))
    side = {"+": "_right", "-": "_left"}[sided[1]] if sided else ""
    side = "_right" if "down" in as_written(below) or "searrow" in as_written(below) else side
    side = "_left" if "uparrow" in as_written(below) or "nearrow" in as_written(below) else side
    point = parser.read(end[: len(end) - len(sided[0])] if sided else end)
    side = ("Nat" if name in COUNTS and point == INFINITY else "") if INFINITY in point.walk() else side
    return Tree("limit", name, (body, point, Tree("set", side)))


def integral(parser: Parser, start: int) -> Tree:
    below, above = parser.scripts()
    rest, waiting = parser.tokens[parser.at :], 0
    for k in outside_brackets(rest, "\\int", "@d", "\\frac"):
        if rest[k].text == "\\frac" and joined(rest[k + 1 : k + 2]) == "{" and not waiting:
            end = closing(rest, k + 1)
            if end < len(rest) and rest[end - 2].text == "@d" and rest[end - 1].text[0] == "@":
                name = rest[end - 1].text[1:]
                parser.tokens[parser.at + end - 2 : parser.at + end] = [rest[k].saying("1")] * (end - k == 4)
                return _integrated(parser, start, below, above, name, parser.signed(parser.term))
        elif rest[k].text == "\\int":
            waiting += 1
        elif rest[k].text == "@d" and joined(rest[k + 1 : k + 2])[:1] == "@" and (waiting := waiting - 1) < 0:
            parser.at += k + 2
            if parser.peek() in ("(", "_"):
                break
            body = parser.read(rest[:k]) if k else parser.term() if parser.more() else ONE
            return _integrated(parser, start, below, above, rest[k + 1].text[1:], body)
    raise Unread("the variable of an integral is not clear")


def _integrated(parser: Parser, start: int, below: list[Token], above: list[Token], name: str, body: Tree) -> Tree:
    parser.lexicon.variable = name
    if joined(below) == "\\Real" and not above:
        return Tree("integral", name, (body, node("neg", INFINITY), INFINITY))
    if not below and not above:
        raise Unread("an integral has no ends")
    return parser.or_opaque(start, lambda: Tree("integral", name, (body, parser.read(below), parser.read(above))))
