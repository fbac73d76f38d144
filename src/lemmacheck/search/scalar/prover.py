"""The prover for formulas over real and integer variables: z3 first, then signs of factors, then analysis."""

from collections.abc import Callable, Iterator, Sequence

from lemmacheck.kernel.algebra import exponent_of
from lemmacheck.kernel.evaluate import truth
from lemmacheck.kernel.proof import Proof
from lemmacheck.search.effort import FAILURES, Split, Stuck, attempt
from lemmacheck.search.polynomials import is_root, is_transcendental, negated, transcendentals
from lemmacheck.search.roots import roots
from lemmacheck.search.sampler import bound_on, literals
from lemmacheck.search.scalar import integers, variables
from lemmacheck.search.scalar.algebraic import by_terms, without_root
from lemmacheck.search.scalar.analysis import settle
from lemmacheck.search.scalar.normal import identity, normalise
from lemmacheck.search.scalar.region import Region, from_gap, gap, signed
from lemmacheck.search.solver import Falsifiable, by_ring, degree, entails, facts_about
from lemmacheck.search.steps import (
    assume,
    both,
    by_cases,
    chain,
    cut,
    discharge,
    evaluated,
    instantiate,
    noted,
    rewrite,
    smt,
)
from lemmacheck.syntax.build import conj, conjuncts, eq, implies, le, lt, ne, negation
from lemmacheck.syntax.sorts import BOOL, INT
from lemmacheck.syntax.terms import FALSE, ZERO, Term, make, ordered, replace, subterms, var

MAX_NESTING = 40
Tactic = Callable[[Region], Proof]


def prove(region: Region, goal: Term, depth: float, irreducible: bool = False) -> Proof:
    """`depth` bounds the number of derivatives taken, one inside another."""
    if known := region.recall(goal):
        return known
    effort, key = region.effort, ("failed", goal, irreducible)
    active: list[object] = effort.memory.setdefault("active", [])
    tried = region.memory.get(key, (-1, -1))
    assert isinstance(tried, tuple)
    if (tried[0] >= effort.level and tried[1] >= depth) or (region, key) in active or len(active) > MAX_NESTING:
        raise Stuck(goal)
    active.append((region, key))
    try:
        proof = _prove(region, goal, depth, irreducible)
        assert proof.formula is goal, (goal, proof.formula)
        return region.remember(goal, proof)
    except FAILURES:
        region.memory[key] = (effort.level, depth)
        raise Stuck(goal) from None
    finally:
        active.pop()


def _prove(region: Region, goal: Term, depth: float, irreducible: bool) -> Proof:
    if not goal.free and truth(goal, steps=20_000, precisions=(128, 1024)):
        return evaluated(goal)
    if goal.op in ("and", "true"):
        return chain(goal, both(prove(region, part, depth) for part in conjuncts(goal)))
    if goal.op == "eq" and (same := by_ring(goal, [assume(h) for h in region.hypotheses if h.op == "eq"])):
        return same
    if proof := variables.without_definitions(region, goal, lambda r, g: prove(r, g, depth)):
        return proof
    if not region.allows(goal):
        raise Stuck(goal)
    if goal.op == "implies":
        condition, rest = goal.args
        return discharge(condition, region.under([assume(condition)], lambda r: prove(r, rest, depth)))
    if proof := by_solver(region, goal):
        return proof
    if goal.op == "eq" and goal.args[0].sort.is_number and (same := attempt(identity, region, *goal.args)):
        return noted(same, "algebra", goal)
    for move in (variables.eliminating, integers.relaxing):
        if proof := move(region, goal, lambda r, g: prove(r, g, depth)):
            return proof
    for choice in _connected(region, goal):
        if choice.op in ("or", "implies") and depth > 0:
            wider = Region.of(region.effort, (h for h in region.hypotheses if h is not choice), region.patience)
            if wider.points().size and wider.allows(goal):
                return prove(wider, goal, depth)
            return _by_choice(region, choice, lambda r: prove(r, goal, depth))
    if not region.points().size:
        return smt(goal, contradiction(region, depth))
    try:
        if irreducible:
            return settle(region, goal, depth)
        atom = goal.args[0] if goal.op == "not" else goal
        if atom.op in ("lt", "le", "eq") and atom.args[0].sort is not BOOL and literals(goal) == [goal]:
            return _relation(region, goal, depth)
        return _compound(region, goal, depth)
    except Split as request:
        return split(region, request.condition, lambda r: prove(r, goal, depth))


def by_solver(region: Region, goal: Term) -> Proof | None:
    """Raises `Stuck` if the goal is algebraic and false."""
    effort, level = region.effort, region.effort.level
    relevant = _connected(region, goal)
    plain = [h for h in relevant if not transcendentals(h)]
    choices = [plain, relevant] if len(plain) < len(relevant) and not transcendentals(goal) else [relevant]
    for hypotheses in choices:
        atoms = [t for t in subterms(goal, *hypotheses) if is_transcendental(t)]
        varying = [t for t in atoms if t.free]
        if varying and degree(goal) > 10:
            continue
        facts = [*map(assume, hypotheses), *facts_about([goal, *hypotheses], rich=len(varying) <= 3 + level)]
        ticks = (
            (60, 150, 400)[min(level, 2)]
            if varying or sum(map(is_root, subterms(goal))) > 2
            else (250, 600, 3000)[min(level, 2)]
        )
        try:
            return entails(effort, goal, facts, ticks)
        except Falsifiable:
            if (
                atoms
                and not varying
                and (
                    sharp := attempt(
                        entails, effort, goal, [*facts, *facts_about([goal, *hypotheses], False, 25)], ticks
                    )
                )
            ):
                return sharp
            if (
                not atoms
                and hypotheses is relevant
                and not any(t.sort is INT for t in goal.free)
                and region.points().size
            ):
                raise
        except Stuck:
            pass
    return None


def _connected(region: Region, goal: Term) -> list[Term]:
    """The hypotheses linked to the goal by shared variables; all of them, if they may be contradictory."""
    if not region.points().size:
        return list(region.hypotheses)
    reached, size = set(goal.free), -1
    while size < len(reached):
        size = len(reached)
        reached.update(*(h.free for h in region.hypotheses if not h.free.isdisjoint(reached)))
    return [h for h in region.hypotheses if not h.free or not h.free.isdisjoint(reached)]


def split(region: Region, condition: Term, tactic: Tactic, other: Tactic | None = None) -> Proof:
    """Runs `tactic` where the condition holds, and `other` (by default the same) where it does not."""
    condition = _solved_form(condition)
    opposite, facts = negation(condition), []
    if condition.op == "eq" and condition.args[0].sort is not BOOL:
        a, b = condition.args
        for weak, strict in ((le(b, a), lt(b, a)), (le(a, b), lt(a, b))):
            if region.allows(weak) and (known := attempt(prove, region, weak, 0)):
                opposite, facts = strict, [known]
                break
    if any(set(literals(side)) <= region.members for side in (condition, opposite)):
        raise Stuck
    sides = [(condition, tactic), (opposite, other or tactic)]
    proofs = {side: region.under([assume(side)], run) for side, run in (sides[::-1] if condition.op == "eq" else sides)}
    holding, failing = (noted(proofs[side], "case", side) for side, _ in sides)
    return by_cases(condition, holding, failing, opposite, *facts)


def _solved_form(condition: Term) -> Term:
    """A comparison that is linear in its only variable, as a bound on that variable."""
    x = next(iter(condition.free), condition)
    bound = bound_on(condition, x) if len(condition.free) == 1 and x not in condition.args else None
    difference_of_two = gap(condition) if condition.op in ("le", "lt", "eq") and ZERO in condition.args else condition
    if difference_of_two.op == "add" and [a.op for a in difference_of_two.args] == ["var", "neg"]:
        return make(condition.op, difference_of_two.args[1].args[0], difference_of_two.args[0])
    if bound is None or bound.slope.op != "num":
        return condition
    return make(bound.op, *((bound.value, x) if bound.slope.data > 0 and bound.op != "eq" else (x, bound.value)))


def _by_choice(region: Region, choice: Term, tactic: Tactic) -> Proof:
    """Splits on a hypothesis `a or b`, or `a implies b`."""
    options = list(choice.args) if choice.op == "or" else [negation(choice.args[0]), choice.args[1]]
    rest = [h for h in region.hypotheses if h is not choice]
    for option in options:
        if region.allows(option) and (known := attempt(Region.of(region.effort, rest).prove, option, 0)):
            return region.under([known], tactic, rest)
    proofs = [discharge(o, noted(region.under([assume(o)], tactic, rest), "case", o)) for o in options]
    goal = proofs[0].formula.args[1]
    return smt(goal, assume(choice), *proofs, opaque=[goal][: goal is not FALSE])


def contradiction(region: Region, depth: float) -> Proof:
    """Shows that the other hypotheses rule out one of them."""
    candidates = sorted(region.hypotheses, key=lambda h: (not transcendentals(h), -h.order[0]))
    for hypothesis in candidates[: 2 + 2 * region.effort.level]:
        rest = Region.of(region.effort, (h for h in region.hypotheses if h is not hypothesis))
        if rest.points().size and (proof := attempt(prove, rest, negation(hypothesis), depth)):
            return smt(FALSE, assume(hypothesis), proof, opaque=[hypothesis])
    raise Stuck(FALSE)


def _compound(region: Region, goal: Term, depth: float) -> Proof:
    pieces = literals(goal)
    if pieces != [goal]:
        return smt(goal, *(prove(region, piece, depth) for piece in pieces))
    if goal.op == "eq":
        a, b = goal.args
        return smt(goal, prove(region, implies(a, b), depth), prove(region, implies(b, a), depth), opaque=[a, b])
    if goal.op == "or" or (goal.op == "not" and goal.args[0].op == "and"):
        options = list(goal.args) if goal.op == "or" else [negation(a) for a in goal.args[0].args]
        for option in options:
            if region.allows(option) and (proof := attempt(prove, region, option, depth)):
                return smt(goal, proof)
        *others, hardest = sorted(options, key=lambda o: (len(transcendentals(o)), o.order))
        denied = [negation(o) for o in others]
        proof = region.under(map(assume, denied), lambda r: prove(r, hardest, depth))
        return smt(goal, discharge(conj(denied), proof))
    if goal.op == "ite":
        raise Split(goal.args[0])
    raise Stuck(goal)


def _relation(region: Region, goal: Term, depth: float) -> Proof:
    term = gap(goal)
    if (
        goal.op != "eq"
        and (pieces := list(_pieces(term, 1)))[0][0] is not term
        and all(len(region.signs(f) - {0}) == 1 or k % 2 == 0 for f, k in pieces)
        and (proof := attempt(_by_factors, region, goal, pieces, [], depth, False))
    ):
        return proof
    if goal.op in ("le", "lt") and term.op == "sqrt" and transcendentals(term):
        return from_gap(goal, by_terms(region, signed(goal, term), depth))
    if goal.op in ("le", "lt") and (proof := attempt(without_root, region, goal, depth, True)):
        return proof
    form = normalise(region, term)
    if form.top.is_zero() and goal.op in ("eq", "le"):
        same = noted(form.equal(*goal.args), "algebra", eq(*goal.args))
        return same if goal.op == "eq" else smt(goal, same, opaque=[a for a in goal.args if a.op != "num"])
    if goal.op == "eq":
        a, b = goal.args
        return smt(goal, prove(region, le(a, b), depth), prove(region, le(b, a), depth), opaque=[a, b])
    factors = form.factors[1]
    if not factors and not truth((ne if goal.op == "not" else lt)(0, form.factored)):
        raise Stuck(goal)
    return _by_factors(region, goal, factors, [form.proof(form.factored)], depth, True)


def _pieces(term: Term, k: int) -> Iterator[tuple[Term, int]]:
    """The factors that a term shows as it is written."""
    if term.op in ("mul", "neg", "div"):
        for place, arg in enumerate(term.args):
            yield from _pieces(arg, -k if term.op == "div" and place else k)
    elif power := exponent_of(term):
        yield from _pieces(term.args[0], k * power)
    else:
        yield term, k


def _by_factors(
    region: Region, goal: Term, factors: Sequence[tuple[Term, int]], equations: list[Proof], depth: float, normal: bool
) -> Proof:
    """The sign of a product from the signs of its factors."""
    wanted: list[tuple[Term, Term]] = []
    for factor, k in factors:
        strict = goal.op != "le" or k < 0
        if factor.op == "num" or (k % 2 == 0 and not strict):
            continue
        signs = region.signs(factor)
        if signs == {0} and k > 0 and goal.op == "le":
            wanted.append((factor, eq(factor, 0)))
        elif {1, -1} <= signs:
            if k % 2 and goal.op != "not":
                raise Split(_sign_change(region, factor))
            wanted.append((factor, ne(factor, 0)))
        else:
            wanted.append((factor, (lt if strict else le)(0, negated(factor) if -1 in signs else factor)))
    wanted.sort(key=lambda w: -len(transcendentals(w[0])))
    own = [
        _as_sign_of(
            f, _nonzero(region, w, depth) if w.op == "not" and normal else _signed_factor(region, w, depth, normal)
        )
        for f, w in wanted
    ]
    whole, factored = equations[0].formula.args if equations else (gap(goal), gap(goal))
    names = {f: var(f"f#{k}") for k, (f, _) in enumerate(factors) if f.op != "num"}
    schema = [_about(fact.formula, names) for fact in own]
    shape = signed(goal, replace(factored, names))
    general = entails(region.effort, shape, list(map(assume, schema)), 300)
    of_product = cut(instantiate(general, {name: f for f, name in names.items()}), own)
    proof = from_gap(goal, rewrite(signed(goal, whole), of_product, *equations))
    return noted(proof, "factors", whole, factored) if len(factors) > 1 and equations else proof


def _signed_factor(region: Region, goal: Term, depth: float, normal: bool) -> Proof:
    if goal.op != "eq":
        return prove(region, goal, depth, normal)
    f = goal.args[0]
    return smt(goal, *(_as_sign_of(f, prove(region, le(0, u), depth, normal)) for u in (f, negated(f))), opaque=[f])


def _as_sign_of(factor: Term, fact: Proof) -> Proof:
    """`0 < -f`, however the negative is written, as `f < 0`."""
    if fact.formula.op in ("not", "eq") or fact.formula.args[1] is factor:
        return fact
    return smt(make(fact.formula.op, factor, ZERO), fact, opaque=_monomials(factor))


def _monomials(term: Term) -> list[Term]:
    if term.op in ("add", "neg"):
        return [m for a in term.args for m in _monomials(a)]
    return [] if term.op == "num" else [term]


def _about(sign: Term, names: dict[Term, Term]) -> Term:
    if sign.op == "not":
        return negation(_about(sign.args[0], names))
    return make(sign.op, *(names.get(side, side) for side in sign.args))


def _nonzero(region: Region, goal: Term, depth: float) -> Proof:
    if proof := region.recall(goal) or by_solver(region, goal):
        return proof
    vanishes = goal.args[0]
    absurd = region.under([assume(vanishes)], lambda r: prove(r, FALSE, depth))
    return smt(goal, discharge(vanishes, absurd), opaque=[vanishes])


def _sign_change(region: Region, factor: Term) -> Term:
    """A condition that separates the signs of a factor; on a single variable if one will do."""
    if transcendentals(factor):
        points = region.points(factor)
        for x in ordered(factor.free):
            for root in roots(factor, x):
                if len(points.signs((x - root) * factor) - {0}) == 1 and None not in points.truths(lt(x, root + 1)):
                    return le(x, root)
    return le(0, factor)
