"""Inequalities between the values of one functional, each from an inequality between the functions."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, permutations, product

from lemmacheck.kernel.calculus import differentiate
from lemmacheck.kernel.definedness import defined, plain
from lemmacheck.kernel.proof import Proof
from lemmacheck.search.effort import attempt
from lemmacheck.search.general import merging
from lemmacheck.search.general.abstraction import Abstraction
from lemmacheck.search.general.context import FULL
from lemmacheck.search.general.functional import KINDS, Functional, decompose, is_indicator
from lemmacheck.search.general.logic import Plan, split, with_each, with_facts
from lemmacheck.search.general.primitives import factors_of
from lemmacheck.search.general.rules import leaves
from lemmacheck.search.general.survey import Survey, gathered
from lemmacheck.search.general.views import View, views
from lemmacheck.search.polynomials import (
    difference,
    negated,
    quotient,
    simplified,
    transcendentals,
)
from lemmacheck.search.roots import roots
from lemmacheck.search.sampler import literals
from lemmacheck.search.steps import available, by_cases, noted, smt
from lemmacheck.syntax.build import conj, eq, le, lt, negation, span, total
from lemmacheck.syntax.sorts import INT
from lemmacheck.syntax.terms import ONE, ZERO, Term, lam, make, num, ordered, replace, substitute, var

Facts = Iterator[Proof | None]


def _pushed_facts(view: View) -> Facts:
    """Each pointwise comparison, and the products of pairs of simple bounds."""
    gaps = [
        (difference(f), f.op)
        for f in dict.fromkeys(view.pointwise)
        if f.op in ("le", "lt", "eq") and f.args[0].sort.is_number
    ]
    gaps = [
        (gap, "eq" if op == "eq" else "le")
        for gap, op in gaps
        if view.x not in view.atoms(gap) or len(view.atoms(gap)) > 1
    ]
    for gap, op in gaps[:6]:
        yield view.push(decompose(gap, view.x, False), op)
    multipliers = [gap for gap, op in gaps if op == "le"][:5] + [b for b in view.bodies if view.allows(le(0, b))][:4]
    for (gap, op), other in ((g, m) for g in gaps[:5] for m in multipliers if m is not g[0]):
        combination = decompose(gap * other, view.x, False)
        if len(combination) > 1 and all(t is ONE or t in view.bodies for _, t in combination):
            yield view.push(combination, op)


def _cauchy(view: View) -> Facts:
    """Cauchy-Schwarz, for each three functions of which one is at most the geometric mean of the others."""
    functional, x = view.functional, view.x
    bodies = [*list(view.bodies)[:8], ONE]
    sizes = [b for b in bodies if view.allows(le(0, b))]
    triples = [
        (p, q, r)
        for p, r in combinations(sizes, 2)
        for q in bodies
        if q not in (p, r) and view.allows(le(q**2, p * r)) and view.allows(le(p * r, q**2))
    ]
    squares = [u for u in bodies if u is not ONE and simplified(u**2) in view.bodies]
    for u, v in combinations(squares, 2):
        if functional.op == "expect" and simplified(u * v) in view.bodies:
            du, dv = u - view.bodies[u], v - view.bodies[v]
            triples.append((du**2, du * dv, dv**2))
    for size, weight in product((b for b in bodies if b.op == "abs"), (b for b in sizes if view.allows(lt(0, b)))):
        square = quotient(size.args[0] ** 2, weight)
        if all(t is ONE or t in view.bodies for _, t in decompose(square, x, False)):
            triples.append((square, size, weight))
    for triple in triples[:8]:
        values = {name: lam(x, body) for name, body in zip("fgh", triple)}
        yield attempt(lambda v=values: functional.use(view.context, "cauchy-schwarz", **v))


def _degrees(body: Term) -> dict[Term, Term]:
    """A product of powers, up to its sign, as the exponent of each base."""
    found: dict[Term, Term] = {}
    for base, k in factors_of(body):
        for inner, j in _degrees(base.args[0]).items() if base.op == "abs" else [(base, ONE)]:
            found[inner] = simplified(found.get(inner, ZERO) + j * k)
    return found


def _holder(view: View) -> Facts:
    """Hölder's inequality, for each three products of powers of which one is a geometric mean of the others."""
    functional, x = view.functional, view.x
    bodies = {b: _degrees(b) for b in [*list(view.bodies)[:6], ONE] if not is_indicator(b)}
    sizes = [b for b in bodies if view.allows(le(0, b))] if functional.op != "area" and available("sum.holder") else []
    for (f, h), g in product(combinations(sizes, 2), bodies):
        rows = [[bodies[u].get(base, ZERO) for u in (f, g, h)] for base in (*bodies[f], *bodies[h]) if x in base.free]
        weights = [simplified((j - k) / (i - k)) for i, j, k in rows if i is not k] if g not in (f, h) else []
        for w in weights[:1]:
            if view.allows(lt(0, w)) and view.allows(lt(w, 1)) and view.allows(le(g, f**w * h ** (ONE - w))):
                values = {"f": lam(x, f), "g": lam(x, g), "h": lam(x, h), "w": w}
                yield attempt(partial(functional.use, view.context, "holder", **values))


def _through(view: View, body: Term, bases: Sequence[Term]) -> tuple[Term, list[Term]] | None:
    """The body as a function of the bases, each of which then stands as a new variable."""
    names = [var(f"mean#{k}") for k in range(len(bases))]
    direct = replace(body, dict(zip(bases, names)))
    if view.x not in direct.free:
        return direct, names
    atoms = list(dict.fromkeys(a for u in (body, *bases) for a in view.atoms(u)))
    for wrap in (lambda a: make("abs", a), lambda a: a):
        unknown = {wrap(a): var(f"atom#{k}") for k, a in enumerate(atoms)}
        target, *sources = (replace(u, unknown) for u in (body, *bases))
        if len(atoms) != len(bases) or any(view.x in u.free for u in (target, *sources)):
            continue
        for k, name in enumerate(names):
            open_ = [z for z in ordered(sources[k].free) if z in unknown.values()]
            solution = next(((z, r) for z in open_ for r in roots(sources[k] - name, z)), None)
            if solution is None:
                break
            target, *sources = (substitute(u, dict([solution])) for u in (target, *sources))
        else:
            return simplified(target), names
    return None


def _tangents(view: View) -> Facts:
    """Jensen's inequality: a function of other functions lies on one side of its tangent at their means."""
    bodies = [b for b in view.bodies if not is_indicator(b)][:6]
    for body in sorted(bodies, key=lambda b: -b.order[0]):
        others = [b for b in bodies if b is not body and set(view.atoms(b)) <= set(view.atoms(body))]
        others += [
            b for b in bodies if b is not body and b not in others and set(view.atoms(b)) & set(view.atoms(body))
        ]
        choices = [c for size in (1, 2) for c in combinations(sorted(others, key=lambda b: b.order[0]), size)]
        for bases in (c for c in choices[:8] if len(c) == 1 or len(view.atoms(body)) > 1):
            if (found := attempt(_through, view, body, bases)) and (
                bases[0].order < body.order or len(bases) > 1 or view.context.effort.level
            ):
                outer, names = found
                slopes = [simplified(differentiate(outer, name)[1]) for name in names]
                if all(s.free.isdisjoint(names) for s in slopes):
                    continue
                offset = outer - total(s * name for s, name in zip(slopes, names))
                flat = Abstraction(view.context.effort, [], offset).region.signs(offset) <= {0}
                mass = (
                    ONE
                    if flat
                    else view.survey.simplest(view.mass)
                    if view.functional.op != "sum"
                    else _length(view.functional)
                )
                means = {name: quotient(view.bodies[b], mass) for name, b in zip(names, bases)}
                if not view.context.check(
                    plain(
                        defined(
                            substitute(conj([eq(outer, outer), *(eq(s, s) for s in slopes)]), dict.fromkeys(names, ONE))
                        )
                    )
                ):
                    continue
                combination = [(ONE, body), *((negated(substitute(s, means)), b) for s, b in zip(slopes, bases))]
                if fact := view.both_ways(
                    [*combination, *([] if flat else [(negated(substitute(offset, means)), ONE)])]
                ):
                    yield noted(fact, "tangent", body)
                    break


def _length(functional: Functional) -> Term:
    return simplified(functional.frame[1] - functional.frame[0] + 1)


def _chords(view: View) -> Facts:
    """A function of one bounded variable against its chord, or against the parabola that touches it at 0."""
    z = var("atom#0")
    for body in view.bodies:
        for base in (
            b
            for b in view.bodies
            if b is not body and view.x not in replace(body, {b: z}).free and not is_indicator(body)
        ):
            outer = replace(body, {base: z})
            ends = view.ends(base)[:3]

            def at(point: Term, u: Term = outer) -> Term:
                return substitute(u, {z: point})

            for p, q in combinations(ends, 2):
                yield view.both_ways([(q - p, body), (at(p) - at(q), base), (p * at(q) - q * at(p), ONE)])
            square = simplified(base**2)
            if square in view.bodies and square is not body and (slope := attempt(differentiate, outer, z)):
                for end in (e for e in ends if e is not ZERO):
                    bend = at(end) - at(ZERO) - at(ZERO, slope[1]) * end
                    yield view.both_ways(
                        [
                            (end**2, body),
                            (-(end**2 * at(ZERO)), ONE),
                            (-(end**2 * at(ZERO, slope[1])), base),
                            (-bend, square),
                        ]
                    )


def _extremes(view: View) -> Facts:
    """A function of bounded variables is at most, or at least, its value at a corner."""
    for body in (b for b in view.bodies if not is_indicator(b) and view.x not in view.atoms(b)):
        corners = [body]
        for atom in view.atoms(body)[:2]:
            corners = [replace(corner, {atom: end}) for corner in corners for end in view.ends(atom)]
        values = list(dict.fromkeys(simplified(c) for c in corners[:4] if view.x not in c.free))
        highest = any(view.allows(le(body, value)) for value in values) or len(values) != 2
        for corner in values if highest else [*values, make("max", *values)]:
            for sign, relation in ((1, le(body, corner)), (-1, le(corner, body))):
                if corner is not ZERO and view.allows(relation):
                    yield view.push([(num(-sign), body), (corner if sign > 0 else negated(corner), ONE)])


def _explicit_bounds(view: View) -> Facts:
    """A function of the index and of one bounded unknown, against the explicit function that a bound gives."""
    for body in (b for b in view.bodies if len(view.atoms(b)) == 2 and view.x in view.atoms(b)):
        unknown = view.atoms(body)[0]
        for end in view.ends(unknown)[:2]:
            yield view.both_ways([(num(-1), body), *decompose(replace(body, {unknown: end}), view.x, False)])


def _events(view: View) -> Facts:
    """The second-moment method on each event and its complement, and Markov's inequality for each other function."""
    x, z = view.x, var("atom#0")
    for event in (b for b in view.bodies if is_indicator(b)):
        condition = event.args[0]
        for other in (b for b in view.bodies if b is not event):
            if is_indicator(other) and view.allows(le(event, other)):
                yield view.push([(ONE, other), (num(-1), event)])
        if condition.op not in ("le", "lt"):
            continue
        gap, atoms = difference(condition), view.atoms(condition)
        if view.functional.op == "expect" and all(t is ONE or t in view.bodies for _, t in decompose(gap**2, x, False)):
            for u, p in ((gap, condition), (negated(gap), negation(condition))):
                yield attempt(
                    lambda u=u, p=p: view.functional.use(view.context, "second-moment", f=lam(x, u), p=lam(x, p))
                )
                yield view.push(
                    [(ONE, event), (ONE, make("ite", negation(condition), ONE, ZERO)), (num(-1), ONE)], "eq"
                )
        for other in (b for b in view.bodies if len(atoms) == 1 and not is_indicator(b) and view.atoms(b) == atoms):
            for point in roots(replace(gap, {atoms[0]: z}), z)[:1]:
                if view.allows(le(0, other)):
                    yield view.push([(ONE, other), (-replace(other, {atoms[0]: point}), event)])


def _unions(view: View) -> Facts:
    """The union bound, for each three events and with any of them replaced by its complement."""
    events = [b for b in view.bodies if is_indicator(b)][:5]
    for group in (g for size in (2, 3) for g in combinations(events, size)):
        for signs in product((1, -1), repeat=len(group)):
            combination = [*zip(map(num, signs), group), (num(signs.count(-1) - 1), ONE)]
            if view.allows(le(0, total(c * t for c, t in combination))):
                yield view.push(combination)


def _sign_cases(survey: Survey) -> Iterator[Plan]:
    """A bound on the size of a combination of values, as a bound on each side."""
    goal = survey.goal
    if goal.op in ("le", "lt") and goal.args[0].op == "abs" and any(v.op in KINDS for v in leaves(goal.args[0])):
        inner, bound = goal.args[0].args[0], goal.args[1]
        sides = (make(goal.op, inner, bound), make(goal.op, -inner, bound))
        yield lambda: smt(goal, *map(survey.context.prove, sides), opaque=[t for t in (inner, bound) if t.op != "num"])


def _collapsed(view: View) -> Iterator[Plan]:
    """Splits on whether a variable's range is a single point, where no chord can be drawn."""
    context, goal = view.survey.context, view.survey.goal
    for body in (b for b in view.bodies if transcendentals(b) and len(view.atoms(b)) == 1):
        for low, high in permutations(view.ends(view.atoms(body)[0])[:2], 2):
            if (low.free or high.free) and view.allows(le(low, high)) and not context.check(lt(low, high)):
                yield partial(split, context, lt(low, high), lambda inner: inner.prove(goal))


def _degenerate(view: View) -> Iterator[Plan]:
    """Splits on whether the functional of a nonnegative function is 0, in which case the function is."""
    context, goal, functional = view.survey.context, view.survey.goal, view.functional
    for body, value in sorted(view.bodies.items(), key=lambda pair: pair[0].order)[:3]:
        settled = any(f in context.facts for f in (lt(0, value), le(value, 0)))
        if (
            not settled
            and functional.op != "area"
            and view.allows(le(0, body))
            and not view.context.check(lt(0, value))
        ) and (nonnegative := view.inside.context.check(le(0, body))):

            def plan(body: Term = body, value: Term = value, sign: Proof = nonnegative) -> Proof:
                zero = context.assuming(le(value, 0))
                zero = zero.having(functional.use(zero, "null", view.inside.closed(sign), f=lam(view.x, body)))
                cases = [(le(value, 0), zero), (lt(0, value), context.assuming(lt(0, value)))]
                null, positive = (noted(inner.prove(goal), "case", condition) for condition, inner in cases)
                return by_cases(le(value, 0), null, positive, lt(0, value))

            yield plan


def _summed_facts(survey: Survey) -> Facts:
    """Each recurrence among the hypotheses, and each bound by a maximum, summed over its range."""
    context = survey.context
    ranged = [r for f in context.facts if f.op == "forall" and (r := span(f, context.variables))]
    for leaf in (v for v in survey.leaves if v.op == "maximum"):
        i = context.fresh("i", INT, leaf)
        ranged.append((i, leaf.args[1], leaf.args[2], le(leaf.args[0](i), leaf)))
    for i, low, high, body in ranged:
        functional = Functional("sum", (low, high))
        inside = functional.inside(context.light, lam(i, body))
        for fact in literals(substitute(body, {i: inside.x})):
            if fact.op in ("le", "lt", "eq") and len(leaves(fact)) > 1:
                op = "eq" if fact.op == "eq" else "le"
                yield attempt(functional.push, context.light, inside, decompose(difference(fact), inside.x, False), op)


def plans(survey: Survey) -> Iterator[Plan]:
    context = survey.context
    if not any(t.op in (*KINDS, "maximum") for t in (*survey.leaves, *survey.equations)) and not context.of_kind(
        "forall"
    ):
        return
    yield from merging.plans(survey)
    found = views(survey) if context.fuel == FULL or survey.goal.op in ("lt", "not") else []
    if context.fuel == FULL and available("expect.second-moment"):
        yield from (plan for view in found for plan in _collapsed(view))
        for gather in (
            _pushed_facts,
            _extremes,
            _explicit_bounds,
            _cauchy,
            _events,
            _unions,
            _tangents,
            _holder,
            _chords,
        ):
            yield partial(with_each, survey, gather, found)
        yield partial(with_facts, survey, lambda: gathered(_summed_facts(survey)))
        yield from _sign_cases(survey)
    if sum(f.op == "lt" and f.args[1].op in KINDS for f in context.facts) < 2:
        for view in found:
            yield from _degenerate(view)
