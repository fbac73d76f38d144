"""Rates, judged at three far points of a path."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from random import Random

from tests.soundness.oracle.evaluate import Evaluation, World
from tests.soundness.oracle.numbers import Undefined, Unsure, Value, middle
from tests.soundness.oracle.sampling import Problem
from tests.soundness.oracle.trees import RATES, Node, links, mapped, names, parse

TIMES = [Fraction(2**k) for k in (60, 240, 960)]
_MOTIONS = ("1", "2", "1/2", "0", "t", "t", "t^2", "t^3", "2*t", "sqrt(t)", "log(t)", "t*log(t)", "1/t", "1/t", "1/t^2")
_SLOW = ("1/sqrt(t)", "t^(-1/4)", "1/log(t)", "1 + 1/t", "1 - 1/t", "-t")
_FIXED = ("1/2", "1", "1", "2", "3", "0", "-1")


def _trend(link: Node, worlds: Sequence[World], problem: Problem) -> str:
    """Whether the constant that a rate needs is `bounded`, `unbounded` or `unsure`."""
    try:
        sides = [[middle(Evaluation(w, problem.budget).value(side)) for side in link.args] for w in worlds]
    except Undefined, Unsure:
        return "unsure"
    trends = set()
    for top, bottom in {"<~": [(0, 1)], ">~": [(1, 0)], "~~": [(0, 1), (1, 0)]}[link.word]:
        ratios: list[Value] = [pair[top] / pair[bottom] if pair[bottom] else 0 for pair in sides]
        if all(0 < 1.2 * a < b for a, b in pairwise(ratios)):
            return "unbounded"
        trends.add("bounded" if all(b <= a * (1 + 1e-9) for a, b in pairwise(ratios)) else "unsure")
    return max(trends)


def along(problem: Problem, worlds: Sequence[World]) -> str:
    """Whether a path lies `outside` the hypotheses, or the claim is `true`, `false`, `undefined` or `unsure` on it."""

    def judged(formula: Node) -> str:
        seen = {problem.judge(formula, world) for world in worlds}
        if seen != {"true"}:
            return seen.pop() if len(seen) == 1 else "unsure"
        trends = {_trend(link, worlds, problem) for link in links(formula) if link.word in RATES}
        return "false" if "unbounded" in trends else "unsure" if "unsure" in trends else "true"

    for name in (x for x, sort in problem.sorts.items() if sort == "Const"):
        if len({str(world.cells.get((name, None))) for world in worlds}) > 1:
            return "outside"
    given = {judged(h) for h in problem.given}
    return "outside" if given & {"false", "undefined"} else "unsure" if "unsure" in given else judged(problem.claim)


def random_paths(problem: Problem, random: Random, attempts: int) -> Iterator[Mapping[str, Node]]:
    """Terms in `t` for the variables. One that a hypothesis ties to others usually follows them."""
    variables = names(*problem.given, problem.claim)
    ties = [link for h in problem.given for link in links(h) if link.op == "chain"]
    for _ in range(attempts):
        path = {
            x: parse(random.choice(_FIXED if problem.sorts.get(x) == "Const" else _MOTIONS * 2 + _SLOW))
            for x in variables
        }
        for tie in ties:
            x, other = tie.args
            chance = 0.9 if tie.word in ("=", "~~") else 0.3
            if x.word in path and x.op == "name" and problem.sorts.get(x.word) != "Const" and random.random() < chance:
                path[x.word] = mapped(other, lambda n, known=path: known.get(n.word, n) if n.op == "name" else n)
        yield {x: Node("call", (term,), "floor") if x in problem.integers else term for x, term in path.items()}
