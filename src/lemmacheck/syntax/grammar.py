"""Text to a syntax tree that remembers positions. Names mean nothing yet."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple, NoReturn

from lemmacheck.errors import InputError

MAX_LENGTH = 100_000
MAX_NESTING = 100


class Node(NamedTuple):
    """`kind` is an operator or one of: number, name, call, index, chain, generator, clause, interval, set, tuple."""

    kind: str
    at: int
    text: str = ""
    parts: tuple[Node, ...] = ()


_SPELLINGS = {
    **{"**": "^", "==": "=", "=<": "<=", "<>": "!=", "≤": "<=", "⩽": "<=", "≦": "<=", "≥": ">=", "⩾": ">=", "≧": ">="},
    **{"≠": "!=", "−": "-", "–": "-", "·": "*", "⋅": "*", "×": "*", "∗": "*", "÷": "/", "⁄": "/", "∕": "/", "≈": "~="},
    **{"≲": "<~", "≳": ">~", "≍": "~~", "∼": "~", "∈": "in", "∧": "and", "∨": "or", "¬": "not", "⇒": "implies"},
    **{"⟹": "implies", "==>": "implies", "⇔": "iff", "⟺": "iff", "<=>": "iff", "→": "->", "≔": ":=", "∞": "oo"},
    **{"π": "pi", "ℕ": "Nat", "ℤ": "Int", "ℝ": "Real", "…": ".."},
}
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_FRACTIONS = "¼½¾⅓⅔⅛"
_LETTER = rf"[^\W\d{_RAISED}{_FRACTIONS}]"
_TOKEN = re.compile(
    rf"""(?P<space>[\s\ufeff\u200b]+)
      | (?P<number>(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+−]?[0-9]+)?)
      | (?P<raised>⁻?[{_RAISED}]+)
      | (?P<fraction>[{_FRACTIONS}])
      | (?P<name>{_LETTER}(?:{_LETTER}|[0-9\u0300-\u036f])*'*)
      | (?P<symbol><=>|==>|=<|<>|\.\.|\*\*|<=|>=|!=|==|~=|<~|>~|~~|:=|->|[-+*/^()\[\]{{}},<>=~|!√])""",
    re.VERBOSE,
)
_COMPARISONS = ("<", "<=", "=", "!=", ">=", ">", "~=", "<~", ">~", "~~")
_RESERVED = ("and", "or", "not", "implies", "for", "in")
_INFIX = (*_RESERVED, "iff", "if", "given")
_ADVICE = {
    "&": "write `and`",
    ";": "give each hypothesis on its own, or join them with `and`",
    "%": "write a remainder with `floor`, and a percentage as a decimal",
    "=>": "write `>=` or `implies`",
}


def _tokens(text: str) -> list[Node]:
    tokens, at = [], 0
    while at < len(text):
        match = _TOKEN.match(text, at)
        word = match.group() if match else text[at]
        kind = match.lastgroup if match else None
        if text.startswith("=>", at) or (kind is None and word not in _SPELLINGS):
            word = "=>" if word == "=" else word
            raise InputError.at(text, at, f"cannot read `{word}`" + (f"; {_ADVICE[word]}" if word in _ADVICE else ""))
        if kind in ("raised", "fraction"):
            plain = unicodedata.normalize("NFKC", word)
            tokens += [t._replace(at=at) for t in _tokens(f"^({plain})" if kind == "raised" else f"({plain})")]
            if kind == "fraction" and at and text[at - 1].isdigit():
                raise InputError.at(text, at, "a mixed number is ambiguous; write the `+` or the `*`")
        elif kind == "number":
            tokens.append(Node("number", at, word.replace("−", "-")))
        elif kind != "space":
            spelled = _SPELLINGS.get(word) or unicodedata.normalize("NFC", word)
            named = (spelled[0].isalpha() or kind == "name") and spelled not in _RESERVED
            tokens.append(Node("name" if named else spelled, at, spelled))
        at += len(word)
    return tokens


class _Parser:
    def __init__(self, text: str) -> None:
        if len(text) > MAX_LENGTH:
            raise InputError(f"a formula may have {MAX_LENGTH:,} characters; this one has {len(text):,}")
        self.text, self.index, self.depth, self.in_bars = text, 0, 0, False
        self.tokens = [*_tokens(text), Node("end", len(text.rstrip()))]

    @property
    def next(self) -> Node:
        return self.tokens[self.index]

    def fail(self, message: str, token: Node | None = None) -> NoReturn:
        raise InputError.at(self.text, (token or self.next).at, message)

    def accept(self, *words: str) -> Node | None:
        token = self.next
        if token.text not in words:
            return None
        self.index += 1
        return token

    def expect(self, *words: str) -> Node:
        return self.accept(*words) or self.unexpected(" or ".join(f"`{w}`" for w in words))

    def unexpected(self, wanted: str) -> NoReturn:
        token, last = self.next, self.tokens[self.index - 1]
        if self.index and token.kind in ("name", "number") and last.kind in ("name", "number", ")", "]"):
            bracket = f", or `{last.text}({token.text})` to apply a function" if last.kind == "name" else ""
            self.fail(f"an operator is missing before `{token.text}`; write `*` to multiply{bracket}")
        self.fail(f"expected {wanted}, found " + ("the end of the text" if token.kind == "end" else f"`{token.text}`"))

    def deeper(self, by: int = 1) -> None:
        self.depth += by
        if self.depth > MAX_NESTING:
            self.fail(f"nested more than {MAX_NESTING} levels deep; name some parts with `:=`")

    def nested(self, part: Callable[[], Node]) -> Node:
        self.deeper()
        node = part()
        self.depth -= 1
        return node

    def whole(self) -> Node:
        node = self.formula()
        if token := self.accept(":="):
            node = Node(":=", token.at, parts=(node, self.formula()))
        elif self.next.kind == "," and node.kind == "name":
            names = [node]
            while self.accept(","):
                names.append(self.name())
            token = self.expect("in")
            node = Node("in", token.at, parts=(*names, self.domain()))
        return node if self.next.kind == "end" else self.unexpected("an operator or the end of the text")

    def name(self) -> Node:
        token = self.next
        if token.kind != "name":
            self.unexpected("a name")
        self.index += 1
        return token

    def formula(self) -> Node:
        left = self.joined("or", lambda: self.joined("and", self.negation))
        token = self.accept("implies", "iff")
        return Node(token.text, token.at, parts=(left, self.nested(self.formula))) if token else left

    def joined(self, word: str, part: Callable[[], Node]) -> Node:
        parts = [part()]
        while self.accept(word):
            parts.append(part())
        return Node(word, parts[0].at, parts=tuple(parts)) if len(parts) > 1 else parts[0]

    def negation(self) -> Node:
        if token := self.accept("not"):
            return Node("not", token.at, parts=(self.nested(self.negation),))
        parts = [self.sum()]
        if token := self.accept("in", "~"):
            return Node(token.text, token.at, parts=(parts[0], self.domain()))
        while token := self.accept(*_COMPARISONS):
            parts += [token, self.sum()]
        return Node("chain", parts[0].at, parts=tuple(parts)) if len(parts) > 1 else parts[0]

    def domain(self) -> Node:
        left = self.sum()
        if token := self.accept(".."):
            return Node("..", token.at, parts=(left, self.sum()))
        token = self.accept("->")
        return Node("->", token.at, parts=(left, self.nested(self.domain))) if token else left

    def sum(self) -> Node:
        parts = [self.product()]
        while token := self.accept("+", "-"):
            part = self.product()
            parts.append(part if token.text == "+" else Node("neg", token.at, parts=(part,)))
        return Node("add", parts[0].at, parts=tuple(parts)) if len(parts) > 1 else parts[0]

    def product(self) -> Node:
        parts, last, depth = [self.unary()], "*", self.depth

        def so_far() -> Node:
            return Node("mul", parts[0].at, parts=tuple(parts)) if len(parts) > 1 else parts[0]

        while True:
            if token := self.accept("*", "/"):
                last = token.text
            elif not self.juxtaposed():
                self.depth = depth
                return so_far()
            elif last == "/" or self.ends_in_exponent(parts[-1]):
                self.fail("a product without `*` is ambiguous after `/` or `^`; add brackets or the `*`")
            if token and last == "/":
                self.deeper()
                parts = [Node("div", token.at, parts=(so_far(), self.unary()))]
            else:
                parts.append(self.unary())

    def juxtaposed(self) -> bool:
        """Whether a factor follows with no `*`, as in `2x`, `2(x + 1)` or `(a + b)(a - b)`."""
        starts = self.next.kind in ("(", "√") or (self.next.kind == "name" and self.next.text not in _INFIX)
        return starts and self.tokens[self.index - 1].kind in ("number", ")")

    def ends_in_exponent(self, node: Node) -> bool:
        while node.kind == "neg":
            node = node.parts[0]
        touching = not self.text[self.next.at - 1].isspace()
        return node.kind == "pow" and touching and self.tokens[self.index - 1].kind == "number"

    def unary(self) -> Node:
        if token := self.accept("-", "+"):
            operand = self.nested(self.unary)
            return Node("neg", token.at, parts=(operand,)) if token.text == "-" else operand
        base = self.postfix()
        token = self.accept("^")
        return Node("pow", token.at, parts=(base, self.nested(self.unary))) if token else base

    def postfix(self) -> Node:
        node, depth = self.atom(), self.depth
        applies = node.kind == "name" and self.tokens[self.index - 1] is node
        while token := self.accept("[", "(") if applies else self.accept("["):
            self.deeper()
            applies = token.text == "["
            parts = self.arguments("]" if applies else ")")
            node = Node("index" if applies else "call", node.at, parts=(node, *parts))
        self.depth = depth
        if token := self.accept("!"):
            if self.next.kind == "!":
                self.fail("a double factorial has no notation; write it as a `prod`")
            return Node("call", token.at, parts=(Node("name", token.at, "factorial"), node))
        return node

    def arguments(self, *closers: str) -> list[Node]:
        outer, self.in_bars = self.in_bars, False
        parts = [self.argument()]
        while self.accept(","):
            parts.append(self.argument())
        self.expect(*closers)
        self.in_bars = outer
        return parts

    def argument(self) -> Node:
        node = self.formula()
        if token := self.accept("->"):
            return Node("->", token.at, parts=(node, self.nested(self.domain)))
        if token := self.accept("given", "|"):
            node = Node("given", token.at, parts=(node, self.formula()))
        clauses = []
        while token := self.accept("for"):
            self.deeper()
            names = [self.name()]
            while self.accept(","):
                self.deeper()
                names.append(self.name())
            word = self.expect("in", "~")
            domain = self.domain()
            clauses += [Node("clause", token.at, word.text, (name, domain)) for name in names]
        if not clauses:
            return node
        condition = [self.formula()] if self.accept("if") else []
        self.depth -= len(clauses)
        return Node("generator", node.at, parts=(node, *clauses, *condition))

    def atom(self) -> Node:
        token = self.next
        if token.kind in ("number", "name"):
            self.index += 1
            return token
        if self.accept("√"):
            operand = self.nested(self.postfix)
            if self.juxtaposed() or self.next.kind == "^":
                self.fail("the reach of `√` is ambiguous; write `sqrt(...)`")
            return Node("call", token.at, parts=(Node("name", token.at, "sqrt"), operand))
        if not self.in_bars and self.accept("|"):
            self.in_bars = True
            operand = self.nested(self.sum)
            self.expect("|")
            self.in_bars = False
            return Node("call", token.at, parts=(Node("name", token.at, "abs"), operand))
        if not self.accept("(", "[", "{"):
            self.unexpected("a number, a name or `(`")
        self.deeper()
        parts = self.arguments(*(["}"] if token.text == "{" else [")", "]"]))
        self.depth -= 1
        brackets = token.text + self.tokens[self.index - 1].text
        if brackets == "{}":
            return Node("set", token.at, parts=tuple(parts))
        if len(parts) == 1 and brackets not in ("()", "[]"):
            self.fail(f"`{brackets[1]}` does not close `{brackets[0]}`", self.tokens[self.index - 1])
        return parts[0] if len(parts) == 1 else Node("tuple", token.at, brackets, tuple(parts))


def parse(text: str) -> Node:
    try:
        return _Parser(text).whole()
    except RecursionError:
        raise InputError("the formula is nested too deeply; name some parts with `:=`") from None
