"""Arithmetic on a formula's tokens: sums, products, powers and numerals."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NoReturn

from lemmacheck.audit.formulas.notation import CLOSERS, OPENERS, split
from lemmacheck.audit.text.tokens import Token, as_written, closing, joined
from lemmacheck.audit.trees import (
    INFINITY,
    ZERO,
    Tree,
    free,
    function,
    is_numeral,
    node,
    number,
    substitute,
    symbol,
)

MAX_NESTING = 30
MAX_WORK = 60_000
COUNTS = ("n", "m", "k", "N", "T", "K", "d", "i", "j")
"""Letters that stand for whole numbers unless the text says otherwise."""
BIG = ("\\sum", "\\prod", "\\int", "\\lim", "\\max", "\\min", "\\sup", "\\inf")
BRACKETS = {"(": ")", "[": "]", "\\{": "\\}"}
_ENDS = ("", "+", "-", "\\cdot", "*", "/", ",", "\\over", "\\choose", *CLOSERS)
REASONS = {
    "\\dots": "an ellipsis leaves terms unstated",
    "\\begin": "a matrix or an array is not read",
    "\\nested": "it is nested too deeply",
    "\\top": "vectors and matrices are not read",
    "\\nabla": "vectors and matrices are not read",
}


class Unread(Exception):
    """The message says what was not understood."""


@dataclass
class Lexicon:
    """What the text so far says about its letters."""

    functions: set[str] = field(default_factory=set)
    scalars: set[str] = field(default_factory=set)
    declared: set[str] = field(default_factory=set)
    """The scalars that have a range or a definition."""
    others: set[str] = field(default_factory=set)
    """Vectors, matrices, sets and the like."""
    rebound: set[str] = field(default_factory=set)
    """Those of `e`, `pi` and `Phi` that do not have their usual meaning."""
    log_base: str = ""
    variable: str = ""
    """That of the last integral, in which `[F]_a^b` is evaluated."""


def product(factors: Sequence[Tree]) -> Tree:
    flat = [part for factor in factors for part in (factor.args if factor.op == "mul" else [factor])]
    return node("mul", *flat) if len(flat) > 1 else flat[0]


def opaque(tokens: Sequence[Token]) -> Tree:
    """Its letters are kept apart, so that values can be put in for them."""
    bars = {
        "\\lVert": "‖",
        "\\rVert": "‖",
        "\\|": "‖",
        "\\lvert": "|",
        "\\rvert": "|",
        "\\langle": "⟨",
        "\\rangle": "⟩",
        "in": " in ",
    }
    texts = ["#" if t.text[0] == "@" else bars.get(t.text, t.text.replace("#", "")) for t in tokens]
    shape = re.sub(
        r"\{(#|[0-9])\}", r"\1", "".join(text + " " * bool(re.fullmatch(r'[\\"][A-Za-z]+', text)) for text in texts)
    )
    return Tree(
        "opaque",
        shape.replace("||", "‖").replace('"', ""),
        tuple(symbol(t.text[1:]) for t in tokens if t.text[0] == "@"),
    )


class Reading:
    """What the parsers of one side and of its parts share."""

    def __init__(self, lexicon: Lexicon, choice: str) -> None:
        self.lexicon, self.choice = lexicon, choice
        self.met: set[str] = set()
        self.depth = self.work = 0

    def other_way(self, choice: str) -> bool:
        self.met.add(choice)
        return choice == self.choice


class Parser(ABC):
    def __init__(self, tokens: Sequence[Token], reading: Reading) -> None:
        self.tokens, self.reading, self.lexicon = list(tokens), reading, reading.lexicon
        self.at, self.bars = 0, 0

    @abstractmethod
    def primary(self) -> Tree:
        """A numeral, a name, a bracket or a command with its arguments."""

    def of(self, tokens: Sequence[Token]) -> Parser:
        return type(self)(tokens, self.reading)

    # Tokens

    def peek(self, ahead: int = 0) -> str:
        return self.tokens[self.at + ahead].text if self.at + ahead < len(self.tokens) else ""

    def accept(self, *texts: str) -> str:
        text = self.peek() if self.peek() in texts else ""
        self.at += bool(text)
        return text

    def fail(self) -> NoReturn:
        text = self.peek()
        if text.startswith("\\bold"):
            raise Unread(REASONS["\\top"])
        if not text:
            raise Unread("a term is missing")
        shown = text.strip() if text[0] == "\\" else as_written(self.tokens[self.at : self.at + 1])
        raise Unread(REASONS.get(text, f"`{shown}` is not understood here"))

    @contextmanager
    def deeper(self) -> Iterator[None]:
        self.reading.depth += 1
        self.reading.work += 1
        try:
            if self.reading.depth > MAX_NESTING or self.reading.work > MAX_WORK:
                raise Unread(REASONS["\\nested"])
            yield
        finally:
            self.reading.depth -= 1

    def enclosed(self) -> list[Token]:
        """The tokens inside the bracket that comes next."""
        start, end = self.at, closing(self.tokens, self.at, OPENERS, CLOSERS)
        if end == len(self.tokens):
            raise Unread("a bracket is not closed")
        self.at = end + 1
        return self.tokens[start + 1 : end]

    def argument(self) -> list[Token]:
        """A group, or else the one thing that TeX would take."""
        if self.peek() == "{":
            return self.enclosed()
        if not self.peek():
            self.fail()
        start, wanted = self.at, {"\\frac": 2, "\\sqrt": 1}.get(self.peek(), 0)
        self.at += 1
        for _ in range(wanted):
            with self.deeper():
                self.argument()
        return self.tokens[start : self.at]

    def scripts(self) -> tuple[list[Token], list[Token]]:
        found: dict[str, list[Token]] = {}
        while self.peek() in ("_", "^") and self.peek() not in found:
            sign = self.accept("_", "^")
            found[sign] = self.argument()
        return found.get("_", []), found.get("^", [])

    def read(self, tokens: Sequence[Token]) -> Tree:
        for word in ("\\over", "\\choose"):
            if len(parts := split(tokens, word)) == 2:
                top, bottom = map(self.read, parts)
                return node("div", top, bottom) if word == "\\over" else function("binomial", top, bottom)
        parser = self.of(tokens)
        tree = parser.sum()
        return parser.fail() if parser.peek() else tree

    def or_opaque(self, start: int, read: Callable[[], Tree]) -> Tree:
        """`read` interprets the tokens from `start` to here; if it cannot, they are one quantity."""
        try:
            return read()
        except Unread:
            return opaque(self.tokens[start : self.at])

    # Arithmetic

    def sum(self) -> Tree:
        terms = [self.signed(self.term)]
        while self.peek() in ("+", "-"):
            terms.append(self.signed(self.term))
        return node("add", *terms) if len(terms) > 1 else terms[0]

    def signed(self, part: Callable[[], Tree]) -> Tree:
        negative = False
        while sign := self.accept("+", "-"):
            negative ^= sign == "-"
        return node("neg", part()) if negative else part()

    def term(self, index: str = "") -> Tree:
        """In the body of a sum over `index`, it stops before the next sum over it."""
        value = product(self.run(index))
        while self.peek() in ("\\cdot", "*", "/") and not self.rebinds(index, 1):
            if self.accept("\\cdot", "*", "/") != "/":
                value = product([value, self.signed(lambda: product(self.run(index)))])
                continue
            below = self.run(index)
            if below[1:] and below[0] == symbol("d") and value.args[:1] == (symbol("d"),):
                raise Unread("a derivative written with a slash is not read")
            if len(below) > 1 and self.reading.other_way("slash") != (is_numeral(value) and below[1].op != "symbol"):
                value = product([node("div", value, below[0]), *below[1:]])
            else:
                value = node("div", value, product(below))
        if self.peek() == "|" and self.peek(1) == "_" and not self.bars:
            self.at += 1
            return self.evaluated(value)
        return value

    def rebinds(self, index: str, ahead: int = 0) -> bool:
        start = self.at + ahead
        return (
            bool(index)
            and self.peek(ahead) in BIG
            and "@" + index in [t.text for t in self.tokens[start + 2 : start + 4]]
        )

    def more(self) -> bool:
        text = self.peek()
        return text not in _ENDS and not (text == "|" and (self.bars > 0 or self.peek(1) == "_"))

    def run(self, index: str = "") -> list[Tree]:
        """Factors with no sign between them."""
        factors = [self.factor()]
        while self.more() and not self.rebinds(index):
            if (
                self.peek()[0].isdigit()
                and factors[-1].op in ("number", "pow")
                and self.tokens[self.at - 1].text.isdigit()
            ):
                raise Unread("two numerals stand side by side; is a brace missing?")
            factor = self.factor()
            mixed = factors[-1].op == "number" and factor.op == "div" and all(a.op == "number" for a in factor.args)
            if mixed and self.reading.other_way("mixed"):
                factors[-1] = node("add", factors[-1], factor)
            else:
                factors.append(factor)
        return factors

    def factor(self) -> Tree:
        with self.deeper():
            start, value = self.at, self.primary()
            for _ in range(3):
                if self.accept("!"):
                    value = self.fail() if self.peek() == "!" else function("factorial", value)
                elif self.accept("^"):
                    value = self.raised(value, self.argument())
                elif self.peek() == "_" and self.peek(1) == "+":
                    self.at, value = self.at + 2, function("max", value, ZERO)
                elif self.peek() == "_" and self.tokens[start].text == "[":
                    value = self.evaluated(value)
            return value

    def raised(self, base: Tree, power: list[Token]) -> Tree:
        text = joined(power)
        if text == "+":
            return function("max", base, ZERO)
        if (
            text in ("@T", "@t")
            and base.op in ("symbol", "member", "add", "mul")
            and text[1:] not in self.lexicon.scalars
        ):
            numeric = base.op == "add" and base.args[0].op == "number"
            if text == "@T" and not numeric:
                raise Unread(REASONS["\\top"])
        exponent = self.read(power)
        return function("exp", exponent) if base == function("e") else node("pow", base, exponent)

    def evaluated(self, body: Tree) -> Tree:
        """`[F]_a^b`, or `F|_{x = a}`."""
        name, ends = self.lexicon.variable, []
        for script in filter(None, self.scripts()):
            if joined(script[1:2]) == "=":
                name, script = script[0].text[1:], script[2:]
            end = self.read(script)
            endless = INFINITY in end.walk()
            ends.append(Tree("limit", name, (body, end, Tree("set"))) if endless else substitute(body, {name: end}))
        if name not in free(body) or not ends:
            raise Unread("the variable of an evaluation bar is not clear")
        return node("add", ends[1], node("neg", ends[0])) if len(ends) == 2 else ends[0]

    def numeral(self) -> Tree:
        text = ""
        while self.peek().isdigit() or self.peek() == "\\thousands" or (self.peek() == "." and "." not in text):
            text += self.peek() * (self.peek() != "\\thousands")
            self.at += 1
        if not text.isascii() or not 0 < len(text.strip(".")) <= 300:
            raise Unread("a numeral is not understood")
        if self.peek().startswith("\\repeating") and "." in text and len(self.peek()) < 100:
            digits, self.at = self.peek().split()[1], self.at + 1
            value = Fraction(text + "0") + Fraction(
                int(digits), (10 ** len(digits) - 1) * 10 ** len(text.split(".")[1])
            )
            return node("div", number(value.numerator), number(value.denominator))
        text = re.sub(r"^\.", "0.", text.rstrip("."))
        if "." in text:
            self.accept("\\dots")
        power = re.match(
            r"\\cdot10\^(?:\{([-+]?[0-9]{1,3})\}|([0-9]))|@[eE](-[0-9]{1,3})$",
            joined(self.tokens[self.at : self.at + 11]),
        )
        after_slash = self.at > len(text) and self.tokens[self.at - len(text) - 1].text == "/"
        if power and not after_slash and (power[3] is None or "." in text):
            self.at += len(power[0].replace("\\cdot", "*").replace("@", ""))
            return number(f"{text}e{int(power[1] or power[2] or power[3])}")
        return number(text + "e-2" if self.accept("\\%") else text)
