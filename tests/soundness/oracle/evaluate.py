"""The value of a term, and the truth of a formula, in one world."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, reduce
from itertools import pairwise, product

from tests.soundness.oracle import calculus
from tests.soundness.oracle.numbers import ONE, ZERO, Arithmetic, Undefined, Unsure, Value, is_exact, iv
from tests.soundness.oracle.trees import RATES, Node, links, nodes, parse

Cell = tuple[str, int | None]
"""A variable, an entry `("x[]", i)` of a sequence, or a value `("X", k)` of a random variable."""
Bound = Mapping[str, Value]
"""The values of bound variables. Under an expectation, `ATOM` has the number of the atom."""
ATOM = "@"
_ORDERS = {"<": (-1,), "<=": (-1, 0), "=": (0,), "!=": (-1, 1), ">=": (0, 1), ">": (1,)}
_LAWS = {
    "Normal": ("b > 0", "a + b*z", "exp(-z^2/2)/sqrt(2*pi)", None, None),
    "Uniform": ("a < b", "a + (b - a)*z", "1", ZERO, ONE),
    "Exponential": ("a > 0", "z/a", "exp(-z)", ZERO, None),
    "Poisson": ("a > 0", "z", "exp(-a)*a^z/factorial(z)", ZERO, None),
    "Bernoulli": ("0 <= a <= 1", "z", "ite(z = 1, a, 1 - a)", ZERO, None),
    "Binomial": ("a in Nat and 0 <= b <= 1", "z", "binomial(a, z)*b^z*(1 - b)^(a - z)", ZERO, None),
}
"""For parameters `a`, `b`: their range, the variable as a function of `z`, and the weight and the range of `z`."""
_FINITE = ("Bernoulli", "Binomial")


@dataclass
class World:
    """Values for the free variables. A variable with a named law has values on the atoms, or is independent of them."""

    missing: Callable[[Cell], Value]
    cells: dict[Cell, Value] = field(default_factory=dict)
    masses: Sequence[Value] = (ONE,)
    places: Mapping[str, Sequence[int]] = field(default_factory=dict)
    """For each random variable on the atoms, which of its cells each atom reads."""
    laws: Mapping[str, Node] = field(default_factory=dict)
    coupled: bool = False
    """Whether the finite named laws rise together, as functions of one uniform variable."""


@dataclass
class Budget:
    steps: int


@cache
def _literal(text: str) -> Fraction:
    return Fraction(text)


def _infinity(node: Node) -> int:
    return -_infinity(node.args[0]) if node.op == "neg" else int(node.word == "oo")


class Evaluation(Arithmetic):
    """Raises `Undefined` or `Unsure` where there is no answer. Make a new one when the world changes."""

    def __init__(self, world: World, budget: Budget) -> None:
        super().__init__()
        self.world, self.budget = world, budget
        self.read: list[Cell] = []
        self._means: dict[object, Value] = {}

    def cell(self, cell: Cell) -> Value:
        self.read.append(cell)
        if cell not in self.world.cells:
            self.world.cells[cell] = self.world.missing(cell)
        return self.noted(self.world.cells[cell])

    def value(self, node: Node, bound: Bound = None) -> Value:
        if bound is None:
            bound = {}
        self.budget.steps -= 1
        if self.budget.steps < 0:
            raise Unsure
        op, args, word = node
        if op == "number":
            return self.noted(_literal(word))
        if op == "name":
            return self._named(word, bound)
        if op == "entry":
            return self.cell((word + "[]", self.integer(self.value(args[0], bound))))
        if op == "neg":
            return -self.value(args[0], bound)
        if op in "+-*/^":
            return self.combine(op, self.value(args[0], bound), self.value(args[1], bound))
        if op == "range":
            return self._ranged(node, bound)
        if word == "ind":
            return ONE if self.truth(args[0], bound) else ZERO
        if word == "ite":
            return self.value(args[1 if self.truth(args[0], bound) else 2], bound)
        if word in ("integral", "limit", "diff"):
            return self._analytic(node, bound)
        if word in ("E", "P", "Var"):
            return self._moment(node, bound)
        return self.apply(word, *(self.value(arg, bound) for arg in args))

    def _named(self, name: str, bound: Bound) -> Value:
        if name in bound:
            return bound[name]
        if name in ("pi", "e"):
            return +getattr(iv, name)
        if name in self.world.places and ATOM in bound:
            return self.cell((name, self.world.places[name][bound[ATOM]]))
        if name in self.world.places or name in self.world.laws or name == "oo":
            raise Unsure
        return self.cell((name, None))

    def indices(self, node: Node, bound: Bound) -> Iterator[Bound]:
        _, index, *limits = node.args
        low, high = (self.integer(self.value(end, bound)) for end in limits)
        if high - low > self.budget.steps:
            raise Unsure
        return ({**bound, index.word: Fraction(k)} for k in range(low, high + 1))

    def _ranged(self, node: Node, bound: Bound) -> Value:
        body, index, low, high = node.args
        if node.word == "sum" and _infinity(high) > 0:
            self._require_tame(node, bound)
            start = self.integer(self.value(low, bound))
            return calculus.series(lambda k: self.value(body, {**bound, index.word: k}), start)
        values = [self.value(body, inner) for inner in self.indices(node, bound)]
        if node.word in ("min", "max"):
            if not values:
                raise Undefined
            return self.apply(node.word, *values)
        op, empty = {"sum": ("+", ZERO), "prod": ("*", ONE)}[node.word]
        return reduce(lambda a, b: self.combine(op, a, b), values, empty)

    def _require_tame(self, node: Node, bound: Bound) -> None:
        """Numerical estimates go wrong when a parameter is extreme or close to a threshold, or a sequence is drawn."""
        binders = [n.args[1].word for n in nodes(node) if n.op == "range" or n.word in ("integral", "limit")]
        for part in nodes(node):
            variable = part.op == "name" and part.word not in ("pi", "e", "oo", *self.world.laws, *self.world.places)
            known = part.word not in binders or part.word in bound or (part.word, None) in self.world.cells
            if part.op == "number" or (variable and known):
                x = self.value(part, bound)
                if not is_exact(x) or abs(x) > 20 or x.denominator > 20:
                    raise Unsure
            elif part.op == "entry":
                raise Unsure
        self.ordinary = False

    def _analytic(self, node: Node, bound: Bound) -> Value:
        body, variable, *places = node.args
        self._require_tame(node, bound)

        def f(x: Value) -> Value:
            return self.value(body, {**bound, variable.word: x})

        def beside(g: Callable[[Value, Fraction], Value], x: Value) -> Value:
            return calculus.limit(*(lambda h, s=s: g(self.combine("+", x, s * h), s * h) for s in (1, -1)))

        if node.word == "diff":
            at = self.value(variable, bound)
            here = f(at)
            return beside(lambda x, h: self.combine("/", self.combine("-", f(x), here), h), at)
        signs = [_infinity(place) for place in places]
        a, *others = (None if sign else self.value(place, bound) for place, sign in zip(places, signs))
        if node.word == "limit":
            return calculus.limit(lambda h: f(signs[0] / h)) if a is None else beside(lambda x, _: f(x), a)
        b = others[0]
        order = signs[1] - signs[0] if a is None or b is None else self.compare(b, a)
        if not order:
            return ZERO
        return calculus.integral(f, a, b, self) if order > 0 else -calculus.integral(f, b, a, self)

    # Probability

    def _parameters(self, law: Node) -> Bound:
        return dict(zip("ab", (self.value(arg) for arg in law.args[1:])))

    def _finite_law(self, law: Node) -> list[tuple[Value, Fraction]]:
        known = self._parameters(law)
        top = self.integer(known["a"]) if law.word == "Binomial" else 1
        if top > 200:
            raise Unsure
        pairs = [(self.value(parse(_LAWS[law.word][2]), {**known, "z": Fraction(k)}), k) for k in range(top + 1)]
        return [(mass, Fraction(k)) for mass, k in pairs if self.sign(mass)]

    def _random(self, node: Node) -> list[str]:
        """The random variables of `node` that no expectation inside it takes."""
        if node.op == "name":
            return [node.word] if node.word in self.world.laws or node.word in self.world.places else []
        if node.op in ("in", "~") or (node.op == "call" and node.word in ("E", "P", "Var", "independent")):
            return []
        return sorted({name for arg in node.args for name in self._random(arg)})

    def outcomes(self, node: Node, bound: Bound) -> tuple[list[tuple[Value, Bound]], list[str]]:
        """The finitely many cases of the variables in `node` with their masses, and the variables with other laws."""
        names, world = self._random(node), self.world
        named = [x for x in names if x not in world.places]
        tables = {x: self._finite_law(world.laws[x]) for x in named if world.laws[x].word in _FINITE}
        factors = [[(mass, {x: value}) for mass, value in table] for x, table in tables.items()]
        if world.coupled and len(tables) > 1:
            factors = [_rising_together(tables)]
        if len(named) < len(names):
            factors.append([(mass, {ATOM: k}) for k, mass in enumerate(world.masses) if self.sign(mass)])
        cases = [
            (
                reduce(lambda p, part: self.combine("*", p, part[0]), choice, ONE),
                reduce(lambda known, part: {**known, **part[1]}, choice, bound),
            )
            for choice in product(*factors)
        ]
        return cases, [x for x in named if x not in tables]

    def _mean(self, body: Node, f: Callable[[Bound], Value], bound: Bound) -> Value:
        cases, others = self.outcomes(body, bound)
        if len(others) > 1:
            raise Unsure
        try:
            means = [(mass, self._under_law(others[0], body, f, case) if others else f(case)) for mass, case in cases]
        except Undefined:
            # A mean that involves an arbitrary variable is assumed finite, so a world where it diverges is no failure.
            if others and any(name in self.world.places for name in self._random(body)):
                raise Unsure from None
            raise
        return reduce(lambda total, pair: self.combine("+", total, self.combine("*", *pair)), means, ZERO)

    def _under_law(self, name: str, body: Node, f: Callable[[Bound], Value], bound: Bound) -> Value:
        law = self.world.laws[name]
        self._require_tame(Node("+", (law, body)), bound)
        known, (_, point, weight, low, high) = self._parameters(law), _LAWS[law.word]

        def weighted(z: Fraction) -> Value:
            x, mass = (self.value(parse(text), {**known, "z": z}) for text in (point, weight))
            return self.combine("*", mass, f({**bound, name: x}))

        return calculus.series(weighted, 0) if law.word == "Poisson" else calculus.integral(weighted, low, high, self)

    def _moment(self, node: Node, bound: Bound) -> Value:
        outer = {name: x for name, x in bound.items() if name != ATOM and name not in self.world.laws}
        key = (node, *outer.items())
        if key not in self._means:
            body = Node("call", node.args, "ind") if node.word == "P" else node.args[0]
            if node.word == "Var":
                body = Node("^", (Node("-", (body, Node("call", (body,), "E"))), parse("2")))
            branches, self.branches = self.branches, None
            try:
                self._means[key] = self._mean(body, lambda case: self.value(body, case), outer)
            finally:
                self.branches = branches
        return self._means[key]

    def _table(self, names: Sequence[str]) -> Counter[tuple[Fraction, ...]]:
        table: Counter[tuple[Fraction, ...]] = Counter()
        for k, mass in enumerate(self.world.masses):
            values = tuple(self._named(name, {ATOM: k}) for name in names)
            if not all(map(is_exact, (mass, *values))):
                raise Unsure
            table[values] += mass
        return +table

    def _has_law(self, law: Node) -> bool:
        if not self.truth(parse(_LAWS[law.word][0]), self._parameters(law)):
            return False
        if law.args[0].word not in self.world.places:
            return True
        table = self._table([law.args[0].word])
        return law.word in _FINITE and all(not self.compare(p, table[x,] + ZERO) for p, x in self._finite_law(law))

    def _independent(self, variables: Sequence[Node]) -> bool:
        names = [x.word for x in variables if x.word in self.world.places]
        if self.world.coupled or len(set(variables)) < len(variables) or any(x.op != "name" for x in variables):
            raise Unsure
        joint, margins = self._table(names), [self._table([name]).items() for name in names]
        return all(joint[sum((x for x, _ in row), ())] == math.prod(p for _, p in row) for row in product(*margins))

    # Formulas

    def truth(self, node: Node, bound: Bound = None) -> bool:
        if bound is None:
            bound = {}
        op, args, word = node
        if op == "not":
            return not self.truth(args[0], bound)
        if op in ("and", "or", "implies"):
            first = self.truth(args[0], bound)
            return op != "and" if first == (op == "or") else self.truth(args[1], bound)
        if op == "range":
            return (all if word == "all" else any)([self.truth(args[0], inner) for inner in self.indices(node, bound)])
        if op == "chain":
            return all(self._link(link, bound) for link in links(node))
        if op == "in":
            if word not in ("Nat", "Int"):
                return True
            x = self.value(args[0], bound)
            return not self.compare(x, Fraction(self.floor(x))) and (word == "Int" or self.sign(x) >= 0)
        if op == "~":
            return self._has_law(node)
        if word == "independent":
            return self._independent(args)
        raise Unsure

    def _link(self, link: Node, bound: Bound) -> bool:
        a, b = (self.value(side, bound) for side in link.args)
        if link.word in _ORDERS:
            return self.compare(a, b) in _ORDERS[link.word]
        if link.word in RATES:
            # At a single point some constant will do, unless a positive side is bounded by 0.
            left, right = self.sign(a), self.sign(b)
            if min(left, right) < 0:
                raise Undefined
            return {"<~": left <= right, ">~": left >= right, "~~": left == right}[link.word]
        literal = link.args[1].args[0] if link.args[1].op == "neg" else link.args[1]
        if literal.op != "number":
            raise Unsure
        digits, _, exponent = literal.word.lower().partition("e")
        unit = Fraction(10) ** (int(exponent or 0) - len(digits.partition(".")[2]))
        gap = abs(self.combine("-", a, b))
        return self.compare(gap, unit) < 0 and (not b or self.compare(gap, abs(b) / 2) <= 0)

    def surely(self, formula: Node) -> bool:
        """The truth of a whole hypothesis or claim, which holds almost surely if it has a bare random variable."""
        cases, others = self.outcomes(formula, {})
        if not others:
            return all([self.truth(formula, case) for _, case in cases])  # noqa: C419
        # A failure at an unremarkable point has positive probability. Success at a few of them shows nothing.
        for share, (_, case) in product((Fraction(k, 1013) for k in (37, 389, 991)), cases):
            drawn = {x: self._typical(x, share * (1 - ONE / (k + 90))) for k, x in enumerate(others)}
            if not self.truth(formula, {**case, **drawn}):
                return False
        raise Unsure

    def _typical(self, name: str, share: Fraction) -> Value:
        law = self.world.laws[name]
        z = {"Uniform": share, "Normal": 8 * share - 4, "Poisson": Fraction(int(5 * share))}.get(law.word, 5 * share)
        return self.value(parse(_LAWS[law.word][1]), {**self._parameters(law), "z": z})


def _rising_together(tables: Mapping[str, Sequence[tuple[Value, Fraction]]]) -> list[tuple[Value, Bound]]:
    if not all(is_exact(mass) for table in tables.values() for mass, _ in table):
        raise Unsure
    if any(sum(abs(mass) for mass, _ in table) != 1 for table in tables.values()):
        raise Unsure  # The sampler has moved a parameter out of its range.
    tops = {
        x: [(sum(p for p, _ in table[: k + 1]), v) for k, (_, v) in enumerate(table)] for x, table in tables.items()
    }
    cuts = sorted({ZERO, *(top for column in tops.values() for top, _ in column)})
    return [(b - a, {x: next(v for top, v in tops[x] if top >= b) for x in tops}) for a, b in pairwise(cuts)]
