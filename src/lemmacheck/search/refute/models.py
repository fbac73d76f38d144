"""Small instances of a statement: ranges of a fixed length and laws on a few atoms, written out as scalar formulas."""

from collections.abc import Iterator, Mapping
from functools import cache, reduce
from itertools import islice, product

from flint import fmpq

from lemmacheck.kernel.definedness import unfolded
from lemmacheck.kernel.evaluate import Evaluator, truth
from lemmacheck.kernel.meaning import Witness
from lemmacheck.search.effort import Stuck
from lemmacheck.search.general.matching import spine
from lemmacheck.search.refute.points import folded
from lemmacheck.syntax import build
from lemmacheck.syntax.build import builtin, conj, conjuncts, disj, eq, ite, le, lt, span, total
from lemmacheck.syntax.elaborate import AMBIENT
from lemmacheck.syntax.sorts import BOOL, INT, OMEGA, REAL, Sort, arrow
from lemmacheck.syntax.terms import (
    ONE,
    TRUE,
    ZERO,
    Term,
    abstract_sorts,
    lam,
    make,
    num,
    ordered,
    rebuilt,
    substitute,
    subterms,
    var,
)

MAX_NODES = 30_000
_HOPED = ("measurable", "integrable", "tends", "eventually", "slope", "has_area", "finitely_many")
"""Conditions that a small instance is taken to meet until the kernel checks them."""


def size_variables(formula: Term) -> list[Term]:
    """The integer variables that must have values before a formula can be written out."""
    found: set[Term] = set()
    for term in subterms(formula):
        if term.op == "call":
            found.update(size_variables(term.data[0].body) and term.free)
        elif term.op in ("sum", "prod", "maximum", "factorial", "binomial", "Binomial", "app", "independent"):
            found.update(*(a.free for a in term.args if a.sort is INT))
        elif term.op == "le" and any(a.op == "bound" and a.sort is INT for a in term.args):
            found.update(term.free)
    return ordered(v for v in found if v.sort is INT)


def sizes(formula: Term, premise: Term, level: int) -> Iterator[dict[Term, Term]]:
    """Values for those variables that the hypotheses on them allow, smallest first."""
    variables = size_variables(formula)
    own = [h for h in conjuncts(premise) if h.free <= set(variables)]
    ladder = [1, 2, 0, 3, 4, 5, -1, 6, 8, 10, 12, 16, -2, 24, 32, 50, 100, 200]
    ladder += [
        int(t.data.p) + d
        for t in subterms(*own)
        if t.op == "num" and t.sort is INT and 6 < t.data < 300
        for d in (0, 1)
    ]
    ranks = (r for top in range(len(ladder)) for r in product(range(top + 1), repeat=len(variables)) if top in r)
    tuples = ({v: num(ladder[k]) for v, k in zip(variables, r)} for r in islice(ranks, 3000))
    allowed = (s for s in tuples if all(truth(substitute(h, s), 1000, (128,)) is not False for h in own))
    many = 2 if len(variables) > 1 else 1
    yield from islice(allowed, (3 * many, 9 * many, 30 * many)[level]) if variables else [{}]


class Model:
    """`atoms` is the number of values of each group of random variables; groups are independent of each other."""

    def __init__(self, premise: Term, variables: list[Term], fixed: Mapping[Term, Term], atoms: int) -> None:
        self.fixed, self.variables, self._atoms = fixed, variables, atoms
        self.entries: dict[Term, dict[tuple[int, ...], Term]] = {}
        """For each sequence or random variable, the scalar variable at each index."""
        self.constraints: list[Term] = []
        self._nodes = 0
        self._hypotheses = conjuncts(substitute(premise, fixed))
        self.laws = {h.args[1](var("ω", OMEGA)).args[0]: h.args[2] for h in self._hypotheses if _names_law(h)}
        self.written = cache(self._written)
        self._random = [v for v in variables if _is_random(v)]
        self.groups = self._groups() if AMBIENT in variables else []
        self.weights = [self._weights(g, group) for g, group in enumerate(self.groups)]
        self.outcomes = list(product(*(range(len(w)) for w in self.weights)))
        if len(self.outcomes) > 300:
            raise Stuck

    def _groups(self) -> list[list[Term]]:
        separate = [v for h in self._hypotheses if h.op == "independent" for v in self._random if v in h.free]
        alone = [v for v in self._random if v in separate or (v in self.laws and not _is_coin(self.laws[v]))]
        rest = [v for v in self._random if v not in alone]
        return [[v] for v in alone] + [rest] * bool(rest or not alone)

    def _weights(self, g: int, group: list[Term]) -> list[Term]:
        named = [self.laws[v] for v in group if v in self.laws]
        if len(group) == 1 and named:
            if named[0].op != "Binomial" or named[0].args[0].op != "num" or not 0 <= named[0].args[0].data <= 200:
                return [ONE]
            n, p = int(named[0].args[0].data.p), named[0].args[1]
            return [make("binomial", num(n), num(k)) * p**k * (ONE - p) ** (n - k) for k in range(n + 1)]
        free = [
            var(f"P[{g},{k}]") for k in range(2 ** len(named) * (self._atoms if len(named) < len(group) else 1) - 1)
        ]
        weights = [*free, ONE - total(free)]
        self.constraints += [(le if named else lt)(0, w) for w in weights] + [lt(w, 1) for w in free if not named]
        for j, law in enumerate(named):
            self.constraints.append(eq(total(w for k, w in enumerate(weights) if k >> j & 1), law.args[1]))
        return weights

    def _probability(self, outcome: tuple[int, ...]) -> Term:
        return build.product(w[k] for w, k in zip(self.weights, outcome))

    def _integer(self, term: Term) -> int:
        value = Evaluator().value(self.written(term))
        if not isinstance(value, fmpq) or value.q != 1:
            raise Stuck
        return int(value.p)

    def _entry(self, head: Term, args: list[Term]) -> Term:
        indices = [self._integer(a) for a in args if a.sort is not OMEGA]
        if head in self._random:
            g = next(g for g, group in enumerate(self.groups) if head in group)
            k = self.outcomes[int(args[-1].data)][g]
            if head in self.laws:
                if self.laws[head].op != "Binomial":
                    raise Stuck
                coins = [v for v in self.groups[g] if v in self.laws]
                return num(k if len(self.groups[g]) == 1 else k >> coins.index(head) & 1)
            indices.append(k)
        sort = head(*args).sort
        return self.entries.setdefault(head, {}).setdefault(tuple(indices), var(f"{head.data}{indices}", sort))

    def _over(self, function: Term, low: Term, high: Term) -> list[Term]:
        a, b = self._integer(low), self._integer(high)
        if b - a > 300:
            raise Stuck
        return [self.written(function(k)) for k in range(a, b + 1)]

    def _written(self, term: Term) -> Term:
        op, args = term.op, term.args
        self._nodes += 1
        if self._nodes > MAX_NODES:
            raise Stuck
        if not args:
            return self.fixed.get(term, term)
        if op in _HOPED or op in ("independent", "follows"):
            return TRUE
        if op in ("sum", "prod", "maximum"):
            values = self._over(*args)
            if op == "maximum":
                return reduce(lambda a, b: make("max", a, b), values) if values else ZERO
            return total(values) if op == "sum" else build.product(values)
        if ranged := span(term):
            i, low, high, body = ranged
            return (conj if op == "forall" else disj)(self._over(lam(i, body), low, high))
        if op == "forall" and args[0].data is INT:
            return conj(self._over(args[0], num(-2), num(12))) if any(t.op == "app" for t in subterms(term)) else TRUE
        if op in ("expect", "almost") and args[0] is AMBIENT:
            values = [self.written(args[1](var(str(k), OMEGA))) for k in range(len(self.outcomes))]
            weights = map(self._probability, self.outcomes)
            if op == "expect":
                return total(w * v for w, v in zip(weights, values))
            return conj(disj([eq(w, 0), v]) if self.laws else v for w, v in zip(weights, values))
        if op == "call":
            return self.written(unfolded(term))
        if op == "app":
            head, inputs = spine(term)
            if head.op != "var" or any(a.sort not in (INT, OMEGA) for a in inputs):
                raise Stuck
            return self._entry(head, inputs)
        if term.data is not None:
            if term.free <= self.fixed.keys() and op == "area":
                return substitute(term, self.fixed)
            raise Stuck
        result = rebuilt(term, [self.written(a) for a in args])
        return folded(result) if not result.free and result.sort is INT else result

    def witness(self, point: Mapping[Term, Term]) -> Witness:
        """The values of the statement's own variables, from those of the scalar ones."""
        space = INT if not self._uses_named_space else REAL if len(self.groups) == 1 else arrow(INT, REAL)
        sorts = {s: space if s is OMEGA else REAL for s in abstract_sorts(self.variables)}
        values = {}
        for v in self.variables:
            if v is AMBIENT:
                values[v] = self._law(point, space)
            elif v in self._random:
                values[v] = self._random_variable(v, point, space)
            elif v.sort.is_function:
                table = {indices: point[x] for indices, x in self.entries.get(v, {}).items() if x in point}
                values[v] = tabulated(v.sort.substituted(sorts), table)
            else:
                values[v] = self.fixed.get(v, point.get(v, tabulated(v.sort.substituted(sorts), {})))
        return Witness(values, sorts)

    @property
    def _uses_named_space(self) -> bool:
        return any(len(g) == 1 and g[0] in self.laws and not _is_coin(self.laws[g[0]]) for g in self.groups)

    def _closed(self, term: Term, point: Mapping[Term, Term]) -> Term:
        return substitute(term, {v: point.get(v, ONE) for v in term.free})

    def _finite(self, weights: list[Term], point: Mapping[Term, Term], sort: Sort) -> Term:
        from lemmacheck.syntax.prelude import notion

        table: dict[tuple[int, ...], Term] = {(k + 1,): folded(self._closed(w, point)) for k, w in enumerate(weights)}
        i = var("i", INT)
        return notion("Finite")(
            tabulated(arrow(INT, REAL), table), lam(i, i), num(len(weights)), sorts={Sort("S"): sort}
        )

    def _law(self, point: Mapping[Term, Term], space: Sort) -> Term:
        if space is INT:
            return self._finite([self._probability(o) for o in self.outcomes], point, INT)
        factors = [
            self._closed(self.laws[g[0]], point) if len(g) == 1 and g[0] in self.laws else self._finite(w, point, REAL)
            for g, w in zip(self.groups, self.weights)
        ]
        return (
            factors[0]
            if space is REAL
            else builtin(
                "Product",
                tabulated(arrow(INT, factors[0].sort), {(k + 1,): f for k, f in enumerate(factors)}, factors[0]),
            )
        )

    def _random_variable(self, v: Term, point: Mapping[Term, Term], space: Sort) -> Term:
        g = next(g for g, group in enumerate(self.groups) if v in group)
        if space is not INT and v in self.laws and len(self.groups[g]) == 1:
            z = var("z", space)
            return lam(z, z if space is REAL else z(g + 1))
        table: dict[tuple[int, ...], Term] = {}
        for j, outcome in enumerate(self.outcomes):
            if v in self.laws:
                table[(j + 1 if space is INT else outcome[g] + 1,)] = self._entry(v, [var(str(j), OMEGA)])
            for indices, x in self.entries.get(v, {}).items():
                if indices[-1] == outcome[g] and x in point:
                    table[(*indices[:-1], j + 1 if space is INT else outcome[g] + 1)] = point[x]
        function = tabulated(v.sort.substituted({OMEGA: INT}), table)
        if space is INT:
            return function
        if v.sort.args[0] is not OMEGA:
            raise Stuck
        z = var("z", space)
        return lam(z, function(make("floor", z(g + 1))))


def _is_random(variable: Term) -> bool:
    sort = variable.sort
    while sort.is_function and sort.args[0] is INT:
        sort = sort.args[1]
    return sort.is_function and sort.args[0] is OMEGA


def _names_law(hypothesis: Term) -> bool:
    if hypothesis.op != "follows" or hypothesis.args[0] is not AMBIENT:
        return False
    value = hypothesis.args[1](var("ω", OMEGA))
    return value.op == "app" and value.args[0].op == "var"


def _is_coin(law: Term) -> bool:
    return law.op == "Binomial" and law.args[0] is ONE


def tabulated(sort: Sort, table: Mapping[tuple[int, ...], Term], default: Term | None = None) -> Term:
    """A function of integers that has these values, and a default value elsewhere."""
    if not sort.is_function:
        if sort.name == "Law" and default is None:
            raise Stuck
        return table.get((), default if default is not None else TRUE if sort is BOOL else ONE if not table else ZERO)
    i = var(f"i{len(repr(sort))}", sort.args[0])
    body = tabulated(sort.args[1], {}, default)
    for k in sorted({indices[0] for indices in table}, reverse=True):
        row = {indices[1:]: value for indices, value in table.items() if indices[0] == k}
        body = ite(eq(i, k), tabulated(sort.args[1], row, default), body)
    return lam(i, body)
