"""Statements as trees: reading, printing and walking them."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

RATES = ("<~", ">~", "~~")
COMPARISONS = ("<", "<=", "=", "!=", ">=", ">", "~=", *RATES)
CONSTANTS = ("pi", "e", "oo")
_POWERS = {"implies": 1, "or": 2, "and": 3, "not": 4, "chain": 5, "+": 6, "-": 6, "*": 7, "/": 7, "neg": 8, "^": 9}
_WORD = re.compile(r"\d+(?:\.\d+)?(?:[eE][-+]?\d+)?|\w+|\.\.|\*\*|[<>!~]=|[<>~]~|\S")


class Unreadable(Exception):
    """The text is outside the core language."""


class Node(NamedTuple):
    """An operator, or else `number`, `name`, `entry`, `call`, `range`, `chain`, `in` or `~`, with its `word`.

    The arguments of a `range` are its body, its variable and its two ends. The word of a `chain` lists its signs.
    """

    op: str
    args: tuple[Node, ...] = ()
    word: str = ""


class Statement(NamedTuple):
    given: tuple[str, ...]
    claim: str

    @property
    def trees(self) -> list[Node]:
        """The hypotheses, and last the claim."""
        return [parse(text) for text in (*self.given, self.claim)]

    @classmethod
    def of(cls, trees: list[Node]) -> Statement:
        return cls(tuple(map(written, trees[:-1])), written(trees[-1]))

    def __str__(self) -> str:
        return " ".join([f'"{self.claim}"', *(f'--given "{h}"' for h in self.given)])


class _Reader:
    def __init__(self, text: str) -> None:
        self.words = ["", *("^" if word == "**" else word for word in reversed(_WORD.findall(text)))]

    def took(self, word: str) -> bool:
        return self.words[-1] == word and bool(self.words.pop())

    def need(self, word: str) -> None:
        if not self.took(word):
            raise Unreadable(f"expected {word}, found {self.words[-1]}")

    def above(self, floor: int) -> Node:
        """The longest expression whose operators all bind more tightly than `floor`."""
        node = self.operand()
        while True:
            word = self.words[-1]
            if word in COMPARISONS and floor < _POWERS["chain"]:
                signs, sides = [], [node]
                while self.words[-1] in COMPARISONS:
                    signs.append(self.words.pop())
                    sides.append(self.above(_POWERS["chain"]))
                node = Node("chain", tuple(sides), " ".join(signs))
            elif word in ("in", "~") and floor < _POWERS["chain"]:
                self.words.pop()
                target = self.operand()
                node = Node(word, (node, *target.args), target.word)
            elif word not in ("not", "neg", "chain") and _POWERS.get(word, 0) > floor:
                self.words.pop()
                node = Node(word, (node, self.above(_POWERS[word] - (word in ("^", "implies")))))
            else:
                return node

    def operand(self) -> Node:
        if not self.words[-1]:
            raise Unreadable("the text ends early")
        word = self.words.pop()
        if word in ("-", "not"):
            op = "neg" if word == "-" else word
            return Node(op, (self.above(_POWERS[op]),))
        if word == "(":
            inner = self.above(0)
            self.need(")")
            return inner
        if word[0].isdigit():
            return Node("number", word=word)
        if not word.isidentifier():
            raise Unreadable(f"unexpected {word}")
        if self.took("["):
            inner = self.above(0)
            self.need("]")
            return Node("call" if word in ("E", "Var") else "entry", (inner,), word)
        if not self.took("("):
            return Node("name", word=word)
        op, args = "call", [self.above(0)]
        if self.took("for"):
            op = "range"
            for before in ("", "in", ".."):
                if before:
                    self.need(before)
                args.append(self.above(_POWERS["chain"]))
        while self.took(","):
            args.append(self.above(0))
        self.need(")")
        return Node(op, tuple(args), word)


@lru_cache(maxsize=4096)
def parse(text: str) -> Node:
    reader = _Reader(text)
    node = reader.above(0)
    if reader.words[-1]:
        raise Unreadable(f"unexpected {reader.words[-1]}")
    return node


def written(node: Node, floor: int = 0) -> str:
    """Text with only the brackets that the tree needs."""
    op, args, word = node
    power = _POWERS.get(op, 10)
    if op in ("number", "name"):
        return word
    if op == "range":
        return "{}({} for {} in {}..{})".format(word, *map(written, args))
    if op in ("call", "entry"):
        return ("{}[{}]" if op == "entry" or word in ("E", "Var") else "{}({})").format(
            word, ", ".join(map(written, args))
        )
    if op in ("in", "~"):
        return f"{written(args[0])} {op} {written(Node('call', args[1:], word)) if args[1:] else word}"
    if op == "chain":
        text = written(args[0], power) + "".join(f" {s} {written(a, power)}" for s, a in zip(word.split(), args[1:]))
    elif op in ("neg", "not"):
        text = ("-" if op == "neg" else "not ") + written(args[0], power)
    else:
        rightward, gap = op in ("^", "implies"), "" if op in "*/^" else " "
        text = f"{written(args[0], power - (not rightward))}{gap}{op}{gap}{written(args[1], power - rightward)}"
    return text if power > floor else f"({text})"


def nodes(*trees: Node) -> Iterator[Node]:
    for tree in trees:
        yield tree
        yield from nodes(*tree.args)


def names(*trees: Node) -> list[str]:
    """The variables and sequences, free or bound."""
    return sorted({n.word for n in nodes(*trees) if n.op in ("name", "entry")} - set(CONSTANTS))


def is_term(node: Node) -> bool:
    formula = node.op in ("chain", "and", "or", "not", "implies", "in", "~") or node.word in (
        "all",
        "any",
        "independent",
    )
    return not formula and node.word != "oo"


def edits(tree: Node, changes: Callable[[Node], Iterator[Node]]) -> Iterator[Node]:
    """Each tree that differs in one node, by one of that node's `changes`."""
    yield from changes(tree)
    for k, arg in enumerate(tree.args):
        for edited in edits(arg, changes):
            yield tree._replace(args=(*tree.args[:k], edited, *tree.args[k + 1 :]))


def mapped(tree: Node, change: Callable[[Node], Node]) -> Node:
    return change(tree._replace(args=tuple(mapped(arg, change) for arg in tree.args)))


def links(formula: Node) -> list[Node]:
    """The parts of a conjunction, with chains taken apart."""
    if formula.op == "and":
        return [link for part in formula.args for link in links(part)]
    if formula.op == "chain":
        return [Node("chain", formula.args[k : k + 2], sign) for k, sign in enumerate(formula.word.split())]
    return [formula]


def is_rate(formula: Node) -> bool:
    return any(link.op == "chain" and link.word in RATES for link in links(formula))
