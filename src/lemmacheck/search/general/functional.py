"""Sums, expectations and integrals as positive linear functionals: what holds pointwise holds under them."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from flint import fmpq_mpoly

from lemmacheck.kernel.algebra import Field
from lemmacheck.kernel.evaluate import truth
from lemmacheck.kernel.proof import Proof
from lemmacheck.search.effort import attempt
from lemmacheck.search.general.context import LIGHT, Context
from lemmacheck.search.general.filters import almost_surely
from lemmacheck.search.general.rules import leaves
from lemmacheck.search.general.survey import Survey
from lemmacheck.search.polynomials import (
    atoms_of,
    expression,
    grouped,
    monomial,
    negated,
    quotient,
    simplified,
)
from lemmacheck.search.solver import by_ring
from lemmacheck.search.steps import generalise, noted, parts, rewrite, right, smt, transitive
from lemmacheck.syntax.build import between, builtin, eq, ite, le, lt, product, total
from lemmacheck.syntax.sorts import INT, REAL, Sort
from lemmacheck.syntax.terms import ONE, ZERO, Term, lam, make, rebuilt, replace, subterms

Combination = Sequence[tuple[Term, Term]]
"""Coefficients, each with a term in the variable of the functional."""
KINDS = ("sum", "expect", "area")


class Inside(NamedTuple):
    """A typical value of the variable, what is known there, and how to conclude that a fact holds throughout."""

    x: Term
    context: Context
    closed: Callable[[Proof], Proof]


class Functional(NamedTuple):
    op: str
    frame: tuple[Term, ...]
    """The two bounds, the law, or the set."""

    @classmethod
    def of(cls, leaf: Term) -> tuple[Functional, Term]:
        """The functional of a leaf, and the function that it is applied to."""
        if leaf.op in ("expect", "integrable"):
            return cls("expect", leaf.args[:1]), leaf.args[1]
        return cls("area" if leaf.op == "has_area" else leaf.op, leaf.args[1:]), leaf.args[0]

    @property
    def sort(self) -> Sort:
        return self.frame[0].sort.args[0] if self.op == "expect" else REAL if self.op == "area" else INT

    def __call__(self, function: Term) -> Term:
        return (
            builtin(self.op, *self.frame, function) if self.op == "expect" else builtin(self.op, function, *self.frame)
        )

    def finite(self, function: Term) -> list[Term]:
        if self.op == "expect":
            return [builtin("integrable", *self.frame, function)]
        return [builtin("has_area", function, *self.frame)] if self.op == "area" else []

    def use(self, context: Context, name: str, *facts: Proof, **values: Term) -> Proof:
        names = ["mu"] if self.op == "expect" else ["A"] if self.op == "area" else ["a", "b"]
        return context.use(f"{self.op}.{name}", *facts, **dict(zip(names, self.frame)), **values)

    def inside(self, context: Context, *terms: Term) -> Inside:
        name = next((t.hint for t in terms if t.op == "lam" and t.hint), "")
        if self.op == "expect":
            point = almost_surely(context, self.frame[0], *terms, name=name)
            return Inside(point.x, point.context.under(context, point.x), point.closed)
        x = context.fresh(name or "i", self.sort, *self.frame, *terms)
        guard = self.frame[0](x) if self.op == "area" else between(self.frame[0], x, self.frame[1])
        return Inside(x, context.assuming(guard).under(context, x), lambda proof: _throughout(x, guard, proof))

    def linear(self, context: Context, x: Term, combination: Combination) -> tuple[Term, Proof, list[Proof]]:
        """The combination as one term, that the functional goes through it, and that it is finite."""
        body = ZERO
        *finite, equation = parts(self.use(context, "zero"))
        for coefficient, term in combination:
            step = self.use(context, "linear", *finite, c=coefficient, f=lam(x, term), g=lam(x, body))
            *finite, split = parts(step)
            body, equation = coefficient * term + body, _chained(split, equation)
        values = [(c, self(lam(x, term))) for c, term in combination]
        tidy = total(product(pair) for pair in values)
        return body, transitive(equation, _same(right(equation), tidy, values)), finite

    def push(self, context: Context, inside: Inside, combination: Combination, op: str = "le") -> Proof:
        """Proves `0 op sum(c*t)` pointwise, and returns the same for the functional's values."""
        x, pointwise = inside.x, total(product(pair) for pair in combination)
        shown = inside.context.prove(make(op, ZERO, pointwise))
        body, equation, finite = self.linear(context, x, combination)
        same = _same(pointwise, body, combination)
        fact = inside.closed(rewrite(make(op, ZERO, body), shown, same))
        name = {"le": "nonnegative", "lt": "strictly-positive", "eq": "vanishing"}[op]
        pushed = parts(self.use(context, name, fact, *finite, f=lam(x, body)))[-1]
        result = make(op, ZERO, right(equation))
        return noted(rewrite(result, pushed, equation), "pointwise", shown.formula, result)

    def equal(
        self, context: Context, inside: Inside, function: Term, combination: Combination
    ) -> tuple[Proof, list[Proof]]:
        """The functional of a function that is the combination pointwise, and that it is finite."""
        body, equation, finite = self.linear(context, inside.x, combination)
        fact = inside.closed(inside.context.prove(eq(function(inside.x), body)))
        *finite, same = parts(self.use(context, "same", fact, *finite, f=function, g=lam(inside.x, body)))
        result = eq(self(function), right(equation))
        return noted(rewrite(result, same, equation), "linearity", result), finite


def _chained(split: Proof, rest: Proof) -> Proof:
    first = right(split).args[0]
    return rewrite(eq(split.formula.args[0], first + right(rest)), split, rest)


def _same(a: Term, b: Term, combination: Combination) -> Proof:
    """Two ways to write one combination are equal."""
    hidden = [t for pair in combination for t in pair if t.op != "num"]
    return by_ring(eq(a, b)) or smt(eq(a, b), opaque=hidden, mode="nlsat")


def _throughout(x: Term, guard: Term, proof: Proof) -> Proof:
    return generalise(x, Proof("discharge", [proof], guard))


def is_indicator(term: Term) -> bool:
    return term.op == "ite" and term.args[1] is ONE and term.args[2] is ZERO


def _separated(atom: Term, x: Term, boldly: bool) -> Term:
    """An atom with what does not depend on `x` taken out. It is a guess: the caller proves it."""
    op, args = atom.op, atom.args
    if x not in atom.free or not args:
        return atom
    if op == "ite" and not is_indicator(atom):
        branches = [spread(a, x, boldly) for a in args[1:]]
        return branches[1] + (branches[0] - branches[1]) * ite(args[0], 1, 0)
    if op in ("min", "max") and boldly and all(x in a.free and leaves(a) for a in args):
        apart = _separated(make("abs", args[0] - args[1]), x, boldly)
        return (args[0] + args[1] + (apart if op == "max" else -apart)) / 2
    if op == "pow" and x in args[1].free and x not in args[0].free:
        return args[0] ** simplified(args[1])
    if op == "exp":
        pieces = decompose(args[0], x, False)
        fixed, moving = (total(product(p) for p in pieces if (p[1] is ONE) == side) for side in (True, False))
        return product(make("exp", simplified(u)) for u in (fixed, moving) if u is not ZERO)
    if op in ("sqrt", "log", "abs", "pow") and x not in args[-1].free or op in ("sqrt", "log", "abs"):
        field = Field([args[0]])
        halves = [_halves(p, field.atoms, x) for p in field.fraction(args[0])]
        fixed, moving = (quotient(halves[0][k], halves[1][k]) for k in (0, 1))
        if not boldly or simplified(fixed) in (ONE, negated(ONE)):
            return rebuilt(atom, [simplified(args[0]), *args[1:]])
        if op == "log":
            return make(op, fixed) + make(op, moving)
        inverse = halves[0][1] is ONE
        inner = rebuilt(atom, [halves[1][1] if inverse else moving, *args[1:]])
        return rebuilt(atom, [fixed, *args[1:]]) * (ONE / inner if inverse else inner)
    return atom


def _halves(polynomial: fmpq_mpoly, atoms: Sequence[Term], x: Term) -> tuple[Term, Term]:
    """A polynomial as a factor without `x` times one with it."""
    fixed = polynomial.context().constant(0)
    for coefficient in grouped(polynomial, [x in a.free for a in atoms]).values():
        fixed = fixed.gcd(coefficient)
    if fixed.is_zero():
        return ZERO, ONE
    fixed *= abs((polynomial / fixed).leading_coefficient())
    return expression(fixed, atoms), expression(polynomial / fixed, atoms)


def spread(term: Term, x: Term, boldly: bool) -> Term:
    return replace(term, {a: _separated(a, x, boldly) for a in atoms_of(term)})


def decompose(body: Term, x: Term, boldly: bool) -> list[tuple[Term, Term]]:
    """The body as a combination of simple terms in `x`, of which one may be 1."""
    found: dict[Term, Term] = {}
    for summand in _summands(spread(body, x, boldly)):
        field = Field([summand])
        atoms, (top, bottom) = field.atoms, field.fraction(summand)
        for k, atom in enumerate(atoms):
            if is_indicator(atom) and x in atom.free:
                top %= field.ring.gens()[k] ** 2 - field.ring.gens()[k]
        fixed, moving = _halves(bottom, atoms, x)
        for key, c in sorted(grouped(top, [x in a.free for a in atoms]).items()):
            term = simplified(monomial(key, atoms) / moving)
            found[term] = total([found.get(term, ZERO), quotient(expression(c, atoms), fixed)])
    return [(weight, term) for term, whole in found.items() if (weight := simplified(whole)) is not ZERO]


def _summands(term: Term) -> list[Term]:
    if term.op == "add":
        return [s for a in term.args for s in _summands(a)]
    return [-s for s in _summands(term.args[0])] if term.op == "neg" else [term]


def selected(term: Term) -> Term:
    """The branch of a chain of `ite` on closed conditions."""
    while term.op == "ite" and not term.args[0].free and (value := truth(term.args[0], 100, (128,))) is not None:
        term = term.args[1 if value else 2]
    return term


def canonical(inside: Inside, body: Term) -> Term:
    """The body with each leaf that depends on the variable in its simplest form."""
    body = replace(
        body, {t: selected(t) for t in subterms(body) if t.op == "ite" and not t.loose and not t.args[0].free}
    )
    survey = Survey(inside.context.with_fuel(0), body)
    survey.simplify(body)
    return survey.simplest(body)


def expanded(context: Context, leaf: Term) -> Proof | None:
    """A functional of a combination, as the combination of its values."""
    functional, function = Functional.of(leaf)
    inside = functional.inside(context, function)
    x, body = inside.x, function(inside.x)
    tidy = canonical(inside, body)
    previous = None
    for boldly in (True, False):
        combination = attempt(decompose, tidy, x, boldly)
        if combination is None or combination == [(ONE, body)]:
            return None
        if combination != previous and len(combination) <= 60:
            previous = combination
            facts = [context.check(f, 4000, LIGHT) for _, term in combination for f in functional.finite(lam(x, term))]
            known = [f for f in facts if f]
            if len(known) == len(facts) and (
                found := attempt(
                    functional.equal,
                    context.having(*known).light,
                    inside._replace(context=inside.context.light),
                    function,
                    combination,
                )
            ):
                return found[0]
    return None


def signs(context: Context, leaf: Term) -> Iterable[Proof | None]:
    """The sign of a functional of a function that has one sign."""
    functional, function = Functional.of(leaf)
    inside = functional.inside(context, function)
    body = function(inside.x)
    for sign, weak, strict in ((ONE, le(0, body), lt(0, body)), (negated(ONE), le(body, 0), lt(body, 0))):
        if inside.context.check(weak, 1500):
            yield functional.push(context.light, inside._replace(context=inside.context.with_fuel(0)), [(sign, body)])
            if inside.context.check(strict) and functional.op != "area":
                nonempty = le(*functional.frame) if functional.op == "sum" else None

                def push(inner: Context, sign: Term = sign) -> Proof:
                    return functional.push(inner.light, inside, [(sign, body)], "lt")

                yield (
                    push(context) if nonempty is None or context.check(nonempty) else context.supposing(nonempty, push)
                )
            return
