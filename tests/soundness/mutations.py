"""Changes to a statement: those that take it toward its edges, and those that must leave its verdict alone."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from random import Random

from tests.soundness.oracle.trees import Node, Statement, edits, is_rate, is_term, links, mapped, names, parse, written

_SIGNS = {
    **{"<": ("<=",), "<=": ("<", "=", ">="), ">": (">=",), ">=": (">", "=", "<="), "=": ("<=", ">=", "<", "!=")},
    **{"!=": ("=", "<"), "~=": ("=", "<="), "<~": ("~~", ">~", "<="), ">~": ("~~", "<~"), "~~": ("<~", ">~", "=")},
}
_TWINS = [
    *[("min", "max"), ("floor", "ceil"), ("sin", "cos", "tan"), ("sinh", "cosh", "tanh"), ("log", "log2", "sqrt")],
    *[("erf", "Phi"), ("asin", "acos", "atan"), ("E", "Var"), ("sum", "prod"), ("all", "any"), ("Nat", "Int")],
]
_DISGUISES = (
    "({0})^2/({0})",
    "sqrt({0})^2",
    "exp(log({0}))",
    "1/(1/({0}))",
    "abs({0})",
    "floor({0})",
    "({0}) + 0/({0})",
)
_NAMES = [
    "N",
    "I",
    "S",
    "C",
    "K",
    "t",
    "i",
    "x",
    "lambda",
    "gamma",
    "x_1",
    "η",
    "ω",
    "eps",
    "start",
    "f",
    "mu",
    "v0",
    "z",
]


def _signs(node: Node) -> Iterator[Node]:
    signs = node.word.split() if node.op == "chain" else []
    for k, sign in enumerate(signs):
        yield from (node._replace(word=" ".join([*signs[:k], other, *signs[k + 1 :]])) for other in _SIGNS[sign])


def _numerals(node: Node) -> Iterator[Node]:
    if node.op == "number":
        value = Fraction(node.word)
        near = [value + 1, value - 1, *(value + Fraction(sign, 10**k) for sign in (1, -1) for k in (1, 3, 9))]
        yield from (parse(str(x)) for x in near)


def _operators(node: Node) -> Iterator[Node]:
    if node.op in ("call", "range", "in"):
        yield from (node._replace(word=w) for twins in _TWINS if node.word in twins for w in twins if w != node.word)
    if other := {"+": "-", "-": "+", "*": "/", "/": "*", "and": "or", "or": "and"}.get(node.op):
        yield node._replace(op=other)
    if node.op == "neg" or (node.op == "call" and node.word == "abs"):
        yield node.args[0]


def _ends(node: Node) -> Iterator[Node]:
    """Shifts an end of a range, or an index."""
    places = {"range": (2, 3), "entry": (0,)}.get(node.op, ())
    for k, op in ((k, op) for k in places if node.args[k].word != "oo" for op in "+-"):
        yield node._replace(args=(*node.args[:k], Node(op, (node.args[k], parse("1"))), *node.args[k + 1 :]))


def _holes(node: Node) -> Iterator[Node]:
    """Writes an operand in a way that has the same value on only a part of its range."""
    if node.op in ("+", "-", "*", "/", "^", "chain"):
        yield from (node._replace(args=(parse(d.format(written(node.args[0]))), *node.args[1:])) for d in _DISGUISES)


def _edited(trees: list[Node], changes: Callable[[Node], Iterator[Node]]) -> list[list[Node]]:
    return [[*trees[:k], new, *trees[k + 1 :]] for k, tree in enumerate(trees) for new in edits(tree, changes)]


def _hypotheses(trees: list[Node]) -> list[list[Node]]:
    """Drops a hypothesis or a link of one, pins a link to its edge, or assumes that the claim fails."""
    results = []
    for k, hypothesis in enumerate(trees[:-1]):
        parts, others = links(hypothesis), [*trees[:k], *trees[k + 1 :]]
        for j, link in enumerate(parts):
            if link.op not in ("in", "~"):
                results.append([*parts[:j], *parts[j + 1 :], *others])
            if link.op == "chain":
                results.append([*parts[:j], link._replace(word="="), *parts[j + 1 :], *others])
    if opposite := negated(Statement.of(trees)):
        results.append([*opposite.trees, trees[-1]])
    return results


def mutated(statement: Statement, random: Random) -> Statement:
    trees = statement.trees
    for _ in range(random.choice((1, 1, 1, 2, 3))):
        kinds = [
            _hypotheses(trees),
            *(_edited(trees, c) for c in (_signs, _signs, _numerals, _operators, _ends, _holes)),
        ]
        trees = random.choice(random.choice([kind for kind in kinds if kind]))
        trees = Statement.of(trees).trees
    return Statement.of(trees)


def negated(statement: Statement) -> Statement | None:
    """None for a rate, which cannot stand under `not`."""
    *given, claim = statement.trees
    return None if is_rate(claim) else Statement.of([*given, Node("not", (claim,))])


def disguised(statement: Statement, random: Random) -> Statement:
    """The same statement, with other names and with its hypotheses in another order."""
    old = names(*statement.trees)
    new = dict(zip(old, random.sample([*_NAMES, *(f"w{k}" for k in range(len(old)))], len(old))))
    *given, claim = (
        mapped(tree, lambda n: n._replace(word=new.get(n.word, n.word)) if n.op in ("name", "entry") else n)
        for tree in statement.trees
    )
    return Statement.of([*random.sample(given, len(given)), claim])


def simpler(statement: Statement) -> Iterator[Statement]:
    """Shorter statements, shortest first."""

    def parts(node: Node) -> Iterator[Node]:
        yield from (arg for arg in node.args if is_term(arg) == is_term(node) and arg.word != "oo")
        if is_term(node) and (node.args or node.op == "number"):
            yield from map(parse, "01")
        if node.op == "chain":
            yield from links(node)

    trees = statement.trees
    options = [*([*trees[:k], *trees[k + 1 :]] for k in range(len(trees) - 1)), *_edited(trees, parts)]
    shorter = {s for s in map(Statement.of, options) if len(str(s)) < len(str(statement))}
    return iter(sorted(shorter, key=lambda s: (len(str(s)), s)))
