"""The sign of a function from its derivative in one variable and its values at the ends of that variable's range."""

from collections.abc import Iterator
from typing import NamedTuple

from flint import fmpq

from lemmacheck.kernel.calculus import differentiate
from lemmacheck.kernel.proof import Proof
from lemmacheck.search.effort import Split, Stuck, attempt
from lemmacheck.search.polynomials import is_transcendental, quotient, simplified
from lemmacheck.search.sampler import bound_on
from lemmacheck.search.scalar.limits import Limit, Tail
from lemmacheck.search.scalar.normal import Form, identity, normalise
from lemmacheck.search.scalar.region import Region
from lemmacheck.search.scalar.variables import projecting
from lemmacheck.search.steps import (
    assume,
    chain,
    closed_over,
    conditions,
    cut,
    detach,
    discharge,
    instantiate,
    lemma,
    noted,
    rewrite,
    smt,
)
from lemmacheck.syntax.build import conj, conjuncts, eq, implies, le, lt, ne
from lemmacheck.syntax.sorts import REAL
from lemmacheck.syntax.terms import ONE, TRUE, ZERO, Term, fresh, lam, make, num, substitute


class End(NamedTuple):
    """The lower (`side` -1) or upper (+1) end of a range; infinite if it has no value."""

    side: int
    value: Term | None
    slope: Term = ONE
    """The coefficient of the variable in the hypothesis that gives the bound."""

    def inside(self, x: Term) -> Term:
        return TRUE if self.value is None else lt(self.value, x) if self.side < 0 else lt(x, self.value)

    def path(self, t: Term) -> Term:
        if self.value is None:
            return t if self.side > 0 else -t
        return self.value + ONE / t if self.side < 0 else self.value - ONE / t

    @property
    def name(self) -> str:
        return ("lower" if self.side < 0 else "upper") + ("-infinite" if self.value is None else "")

    @property
    def shown(self) -> Term | str:
        return self.value if self.value is not None else "oo" if self.side > 0 else "-oo"


def ends(region: Region, x: Term, side: int) -> list[End]:
    """The bounds on one side of `x`: first those that are somewhere the tightest, then the infinite end if none is."""
    values = {
        bound.value: bound.slope
        for h in region.hypotheses
        if (bound := bound_on(h, x)) and bound.op != "eq" and region.signs(bound.slope) - {0} == {-side}
    }

    def beaten(value: Term) -> int:
        return sum(side in region.signs(value - other) for other in values if other is not value)

    return [End(side, v, values[v]) for v in sorted(values, key=beaten)] or [End(side, None)]


def end_limit(region: Region, g: Term, x: Term, end: End) -> Limit:
    t = fresh("t", REAL, g.free | region.variables)
    value, proof = Tail(region, t).limit(substitute(g, {x: end.path(t)}))
    return Limit(value, noted(proof, "side"))


def _strictly_inside(region: Region, x: Term, end: End) -> list[Proof]:
    if end.value is None:
        return []
    if region.allows(end.inside(x)) and (proof := attempt(region.prove, end.inside(x), 0)):
        return [proof]
    raise Split(eq(x, end.value))


def _slope(region: Region, g: Term, x: Term) -> Proof:
    rule = Proof("derive", [], g, x)
    return noted(detach(rule, *map(region.prove, conditions(rule))), "side")


def _moved(region: Region, proof: Proof, x: Term, y: Term, where: Term) -> Proof:
    """A proof about `x`, under hypotheses of its own, as one about any `y` that satisfies `where`."""
    moved = instantiate(proof, {x: y})
    needed = sorted((a for a in moved.assumptions if y in a.free), key=lambda a: a.order)
    return cut(moved, [region.under([assume(where)], lambda r, a=a: r.prove(a, 1)) for a in needed])  # type: ignore[misc]


def _kept(region: Region, x: Term, end: End) -> list[Term]:
    """The hypotheses that still hold when `x` moves towards the end."""
    if end.value is None:
        moves = [x + num(end.side * step) * (ONE + make("abs", x)) for step in (1, 10**6)]
    else:
        moves = [end.value + (x - end.value) * share for share in (fmpq(1, 2), fmpq(1, 10**6))]
    points = region.points(x, *moves)
    shifted = [points.with_values({x: points.values(move)}) for move in moves]
    kept = []
    for h in region.hypotheses:
        bound = bound_on(h, x)
        redundant = bound is not None and bound.value is end.value and end.side not in region.signs(bound.slope)
        if x not in h.free or (h.op != "not" and not redundant and all(p.allows(h) for p in shifted)):
            kept.append(h)
    return [*kept, *conjuncts(end.inside(x))]


def _at_end(region: Region, value: Term, op: str, depth: float) -> Proof:
    goal = make(op, ZERO, value)
    shown = form.value if (form := attempt(normalise, region, value)) else value
    if not region.allows(goal):
        raise Stuck(goal)
    return noted(
        projecting(region, goal, lambda r, g: r.prove(g, depth)) or region.prove(goal, depth),
        "start",
        make(op, ZERO, shown),
    )


def from_end(region: Region, g: Term, op: str, x: Term, end: End, depth: float, cost: float) -> Proof:
    """`0 op g`, because `g` increases away from the end and starts at no less than 0."""
    effort = region.effort
    region.strict_sign(end.slope)
    needs, slope = differentiate(g, x)
    closed = Region.of(effort, _kept(region, x, end))
    opened = Region.of(effort, (_opened(closed, h, x, end) for h in closed.hypotheses))

    def rising(strict: str) -> Term:
        return make(strict, ZERO, slope) if end.side < 0 else make(strict, slope, ZERO)

    if not opened.allows(rising("le")) or not opened.allows(needs):
        raise Stuck
    inside = attempt(_strictly_inside, region, x, end)
    if inside is None and not (region.allows(substitute(needs, {x: end.path(x).args[0]})) and op == "le"):
        _strictly_inside(region, x, end)
    if not closed.allows(needs) or not (smooth := attempt(_slope, closed, g, x)):
        for other in ends(region, x, -end.side)[:1]:
            _strictly_inside(region, x, other)
        raise Stuck
    try:
        value, limit = end_limit(region, g, x, end)
        if isinstance(value, int):
            raise Stuck
        on_end = [] if inside is not None else _on_end(region, g, x, end, value)
    except Stuck:
        _strictly_inside(region, x, end)
        raise
    tight = 0 in region.signs(value)
    rise_op, start_op = ("lt", "le") if op == "lt" and tight else ("le", op)
    start = attempt(_at_end, region, value, start_op, depth - cost / 2)
    if start is None and start_op == "lt":
        rise_op, start = "lt", _at_end(region, value, "le", depth - cost / 2)
    if start is None:
        raise Stuck
    rise = _sign_of_slope(opened, rising(rise_op), x, depth - cost)
    y = fresh("y", REAL, g.free | region.variables)
    weak, strict = (conj([end.inside(y), c(y, x) if end.side < 0 else c(x, y)]) for c in (le, lt))
    facts = [closed_over([y], where, _moved(region, p, x, y, where)) for p, where in ((smooth, weak), (rise, strict))]
    functions = {"f": lam(x, g), "g": lam(x, slope), "x": x, "L": value, "a": x if end.value is None else end.value}
    rule = lemma(f"monotone.{end.name}{'-strict' * (rise_op == 'lt')}", **functions)
    entered = detach(rule, *(inside if inside is not None else [assume(end.inside(x))]), limit, *facts)
    entered = entered if inside is not None else discharge(end.inside(x), entered)
    proof = smt(make(op, ZERO, g), start, entered, *on_end, opaque=[u for u in (g, value) if u.op != "num"])
    return noted(proof, "rises" if end.side < 0 else "falls", g, x, end.shown)


def _sign_of_slope(region: Region, goal: Term, x: Term, depth: float) -> Proof:
    """Works on the factored derivative, which z3 and the reader both prefer."""
    place = int(goal.args[0] is ZERO)
    form = attempt(normalise, region, goal.args[place])
    same = form and attempt(form.proof, form.factored)
    if not form or not same:
        return noted(region.prove(goal, depth), "slope", x, goal)
    tidy = make(goal.op, *((ZERO, form.factored) if place else (form.factored, ZERO)))
    return rewrite(goal, noted(region.prove(tidy, depth), "slope", x, tidy), same)


def _on_end(region: Region, g: Term, x: Term, end: End, value: Term) -> list[Proof]:
    """That `x` is inside its range, or at the end, where `g` takes its limit."""
    assert end.value is not None
    there = eq(x, end.value)
    same = rewrite(eq(g, value), identity(region, substitute(g, {x: end.value}), value), assume(there))
    return [region.prove(make("le", *end.inside(x).args), 0), discharge(there, same)]


def _opened(region: Region, h: Term, x: Term, end: End) -> Term:
    bound = bound_on(h, x)
    return make("lt", *h.args) if h.op == "le" and bound and region.signs(bound.slope) == {end.side} else h


def between_ends(region: Region, g: Term, op: str, x: Term, depth: float) -> Proof:
    """`0 op g`, because that holds at both ends and at any local minimum between them."""
    low, high = (ends(region, x, side)[0] for side in (-1, 1))
    within = conj([low.inside(x), high.inside(x)])
    others = [h for h in region.hypotheses if x not in h.free]
    interval = Region.of(region.effort, [*others, *conjuncts(within)])
    needs, slope = differentiate(g, x)
    more, bend = differentiate(slope, x)
    goal = make(op, ZERO, g)
    if not interval.allows(conj([goal, needs, more])):
        raise Stuck
    concave = interval.allows(lt(bend, 0))
    if not concave and region.effort.level == 0:
        raise Stuck
    inside = [*_strictly_inside(region, x, low), *_strictly_inside(region, x, high)]
    dip = implies(conj([eq(slope, 0), le(0, bend)]), goal)
    if concave:
        no_dip = smt(dip, interval.prove(lt(bend, 0), depth - 1), opaque=[g, slope, bend])
    else:
        no_dip = _at_stationary(interval, dip, slope, bend, g, depth - 1)
    at_ends = [_floor_at(region, g, x, end, depth - 0.5) for end in (low, high)]
    smooth = [_slope(interval, u, x) for u in (g, slope)]
    y = fresh("y", REAL, g.free | region.variables)
    whole = chain(make("and", *(p.formula for p in (*smooth, no_dip))), *smooth, no_dip)
    everywhere = closed_over([y], substitute(within, {x: y}), instantiate(whole, {x: y}))
    bounds = {name: x if end.value is None else end.value for name, end in (("a", low), ("b", high))}
    rule = lemma(
        f"minimum.{low.name}-{high.name}{'-strict' * (op == 'lt')}",
        f=lam(x, g),
        g=lam(x, slope),
        h=lam(x, bend),
        x=x,
        **bounds,
    )
    words = "concave" if concave else "stationary"
    return noted(detach(rule, *inside, *at_ends, everywhere), words, g, x, low.shown, high.shown)


def _floor_at(region: Region, g: Term, x: Term, end: End, depth: float) -> Proof:
    """That near the end `g` exceeds every negative number."""
    value, proof = end_limit(region, g, x, end)
    function = proof.formula.args[0]
    if not isinstance(value, int):
        return detach(lemma("tends.not-negative", f=function, L=value), proof, _at_end(region, value, "le", depth))
    if value < 0:
        raise Stuck
    return detach(lemma("grows.not-negative", f=function), proof)


def _at_stationary(region: Region, dip: Term, slope: Term, bend: Term, g: Term, depth: float) -> Proof:
    """Where the slope vanishes, uses that equation to remove a transcendental term from the curvature or the value."""
    for target, is_bend in ((bend, True), (g, False)):
        form = normalise(region, target - slope * fresh("m", REAL, g.free | region.variables))
        for weight in _multipliers(form, target, slope):
            rest = target - weight * slope
            reduced = lt(rest, 0) if is_bend else make(dip.args[1].op, ZERO, rest)
            if region.allows(reduced) and (proof := attempt(region.prove, reduced, depth)):
                return smt(dip, proof, opaque=[u for u in (g, slope, bend, weight) if u.op != "num"], mode="nlsat")
    form = normalise(region, slope)
    changing = [f for f, k in form.factors[1] if k > 0 and len(region.signs(f)) > 1]
    if len(changing) != 1:
        raise Stuck(dip)
    zero = eq(changing[0], 0)
    proof = discharge(zero, region.under([assume(zero)], lambda r: r.prove(dip.args[1], depth + 0.5)))
    rest = simplified(form.factored / changing[0])
    facts = [form.equal(slope, rest * changing[0]), region.prove(ne(rest, 0))]
    return smt(
        dip, proof, *facts, opaque=[u for u in (g, slope, bend, rest, changing[0]) if u.op != "num"], mode="nlsat"
    )


def _multipliers(form: Form, target: Term, slope: Term) -> Iterator[Term]:
    """Terms `w` for which `target - w*slope` loses an atom in which both are linear."""
    (a, b), (c, d) = form.field.fraction(target), form.field.fraction(slope)
    for k, atom in enumerate(form.atoms):
        if (
            is_transcendental(atom)
            and atom.free
            and a.degrees()[k] == c.degrees()[k] == 1
            and not b.degrees()[k]
            and not d.degrees()[k]
        ):
            top, bottom = a.derivative(k) * d, c.derivative(k) * b
            common = top.gcd(bottom)
            yield quotient(form.expression(top / common), form.expression(bottom / common))
