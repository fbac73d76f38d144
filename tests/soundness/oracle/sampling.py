"""Random worlds, repaired until they satisfy the hypotheses and then pushed toward the edge of the claim."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import product
from math import prod
from random import Random

from tests.soundness.oracle.evaluate import Bound, Budget, Cell, Evaluation, World
from tests.soundness.oracle.numbers import ONE, ZERO, Undefined, Unsure, Value, is_exact, nearest
from tests.soundness.oracle.trees import Node, Statement, is_term, links, names, nodes

_PLAIN = [
    Fraction(text)
    for text in [
        "0",
        "0",
        "0",
        "1",
        "1",
        "1",
        "-1",
        "-1",
        "2",
        "2",
        "-2",
        "3",
        "-3",
        "5",
        "10",
        "-10",
        "1/2",
        "1/2",
        "-1/2",
        "1/3",
        "1/4",
        "3/4",
        "3/2",
        "1/10",
        "9/10",
    ]
]  # noqa: SIM905
_SCALES = [Fraction(10) ** k for k in (-80, -30, -9, -4, -2, 2, 4, 9, 30, 80)]
_REPAIRS = 25


class Problem:
    """A statement, read."""

    def __init__(self, statement: Statement, steps: int) -> None:
        *self.given, self.claim = statement.trees
        self.budget = Budget(steps)
        parts = [link for h in self.given for link in links(h)]
        self.sorts = {h.args[0].word: h.word for h in parts if h.op == "in"}
        self.integers = {h.args[0].word for h in parts if h.op == "in" and h.word in ("Nat", "Int")}
        self.laws = {h.args[0].word: h for h in parts if h.op == "~"}
        self.random = sorted(x for x, sort in self.sorts.items() if sort == "Random" and x not in self.laws)
        self.independence = any(h.word == "independent" for h in parts)
        self.given.sort(key=lambda h: h.op not in ("in", "~"))

    def judge(self, formula: Node, world: World) -> str:
        """`true`, `false`, `undefined` or `unsure`."""
        try:
            return "true" if Evaluation(world, self.budget).surely(formula) else "false"
        except Undefined:
            return "undefined"
        except Unsure:
            return "unsure"


class Sampler:
    def __init__(self, problem: Problem, random: Random) -> None:
        self.problem, self.random = problem, random
        everything = list(nodes(*problem.given, problem.claim))
        self._literals = [Fraction(n.word) for n in everything if n.op == "number"] or [ONE]
        self._wild = 0.0
        self._constants: list[Value] = []
        """The values of closed terms such as `e` and `sqrt(2)`, at which a claim may be tight."""
        for node in (n for n in everything if n.op != "number" and is_term(n) and not names(n)):
            with suppress(Undefined, Unsure):
                self._constants.append(Evaluation(World(self.draw), Budget(100)).value(node))

    def draw(self, cell: Cell) -> Value:
        random, literal = self.random, self.random.choice(self._literals)
        if cell[0] in self.problem.integers:
            near = int(literal) + random.randint(-1, 1) if abs(literal) < 100 else 7
            return Fraction(random.choice((0, 1, 1, 2, 2, 3, 4, 5, near, random.randint(-3, 12), -1)))
        if self._constants and random.random() < 0.1:
            return random.choice(self._constants)
        if random.random() < self._wild:
            return random.choice((ZERO, literal, ONE)) + random.choice((1, 1, -1)) * random.choice(_SCALES)
        return random.choice((*_PLAIN, *[literal, Fraction(random.randint(-40, 80), 16)] * 5))

    def _fresh(self) -> World:
        problem, random = self.problem, self.random
        self._wild = random.choice((0, 0, 0.5))

        def masses(count: int) -> list[Fraction]:
            parts = [random.choice((1, 1, 1, 2, 3, 9, 99)) for _ in range(count)]
            return [Fraction(part, sum(parts)) for part in parts]

        if problem.independence:
            margins, atoms = [masses(2) for _ in problem.random], list(product((0, 1), repeat=len(problem.random)))
            space = [prod((m[k] for m, k in zip(margins, atom)), start=ONE) for atom in atoms]
            return World(self.draw, {}, space, dict(zip(problem.random, zip(*atoms))), problem.laws)
        space = masses(random.randint(1, 4))
        places = dict.fromkeys(problem.random, range(len(space)))
        return World(self.draw, {}, space, places, problem.laws, coupled=random.random() < 0.5)

    def _comparisons(self, formula: Node, evaluation: Evaluation, bound: Bound) -> Iterator[tuple[Node, Bound]]:
        for link in links(formula):
            if link.op == "range" and link.word == "all":
                for inner in evaluation.indices(link, bound):
                    yield from self._comparisons(link.args[0], evaluation, inner)
            else:
                yield link, bound

    def _move(self, formula: Node, world: World, wanted: bool) -> bool:
        """Changes one cell, to take a comparison that is not as `wanted` to its edge, or just across."""
        evaluation = Evaluation(world, self.problem.budget)
        with suppress(Undefined, Unsure):
            cases = [case for _, case in evaluation.outcomes(formula, {})[0]]
            parts = [part for case in cases for part in self._comparisons(formula, evaluation, case)]
            for link, bound in parts if wanted else self.random.sample(parts, len(parts)):
                evaluation.read.clear()
                if evaluation.truth(link, bound) != wanted:
                    if link.op == "chain" and evaluation.read and self.random.random() < 0.8:
                        self._solve(link, bound, world, self.random.choice(evaluation.read))
                        return True
                    break
        if evaluation.read:
            cell = self.random.choice(evaluation.read)
            world.cells[cell] = self.draw(cell)
        return bool(evaluation.read)

    def _solve(self, link: Node, bound: Bound, world: World, cell: Cell) -> None:
        """One secant step, which is exact if the comparison is linear in the cell."""
        random, start = self.random, nearest(world.cells[cell])

        def gap(x: Fraction) -> Fraction:
            world.cells[cell] = x
            return nearest(Evaluation(world, self.problem.budget).value(Node("-", link.args), bound))

        named = [side.op == "name" and (side.word, None) == cell for side in link.args]
        if any(named):
            edge = Evaluation(world, self.problem.budget).value(link.args[named[0]], bound)
        else:
            step = random.choice((1, -1)) * (abs(start) / 8 or ONE)
            here, there = gap(start), gap(start + step)
            edge = start - here * step / (there - here) if here != there else self.draw(cell)
        if link.word not in ("=", "~~") and random.random() < 0.6:
            margin = abs(nearest(self.draw(("", None)))) * random.choice((1, ONE / 10))
            edge = nearest(edge) + (margin if nearest(edge) > start else -margin)
        if cell[0] in self.problem.integers:
            edge = Fraction(round(nearest(edge)) + random.choice((0, 0, 1, -1)))
        world.cells[cell] = edge.limit_denominator(10**40) if is_exact(edge) else edge

    def _repaired(self, world: World) -> bool:
        for _ in range(_REPAIRS):
            broken = next((h for h in self.problem.given if self.problem.judge(h, world) != "true"), None)
            if broken is None:
                return True
            if not self._move(broken, world, wanted=True):
                break
        return False

    def worlds(self, attempts: int) -> Iterator[World]:
        """Worlds that satisfy the hypotheses. Each is changed in place after it has been looked at."""
        for _ in range(attempts):
            world = self._fresh()
            for _ in range(4):
                if self.problem.budget.steps <= 0 or not self._repaired(world):
                    break
                yield world
                if not world.cells and not self.problem.laws:
                    return
                self._move(self.problem.claim, world, wanted=False)
