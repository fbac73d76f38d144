"""Guesses at antiderivatives and antidifferences: the common kinds directly, and the rest from SymPy."""

from typing import NamedTuple

from flint import fmpq

from lemmacheck.kernel.algebra import Field, exponent_of
from lemmacheck.search import symbolic
from lemmacheck.search.effort import Split, Stuck
from lemmacheck.search.general.context import Context
from lemmacheck.search.general.functional import decompose
from lemmacheck.search.polynomials import expression, grouped, linear_in, power, quotient, simplified
from lemmacheck.syntax.build import eq, lt, ne, product, total
from lemmacheck.syntax.terms import ONE, PI, ZERO, Term, make, num, substitute


def coefficients(term: Term, x: Term) -> list[Term] | None:
    """The coefficients of a polynomial in `x`, lowest first."""
    field = Field([term])
    top, bottom = field.fraction(term)
    below = expression(bottom, field.atoms)
    groups = {sum(key): expression(c, field.atoms) for key, c in grouped(top, [a is x for a in field.atoms]).items()}
    if any(x in c.free for c in (below, *groups.values())):
        return None
    return [simplified(quotient(groups.get(k, ZERO), below)) for k in range(max(groups, default=0) + 1)]


def factors_of(term: Term, exponent: Term = ONE) -> list[tuple[Term, Term]]:
    """A product as bases with their exponents; the base of an exponential is `e`."""
    op, args = term.op, term.args
    if op in ("mul", "div"):
        return [
            f
            for k, a in enumerate(args)
            for f in factors_of(a, simplified(-exponent) if op == "div" and k else exponent)
        ]
    if op == "neg":
        return [(num(-1), exponent), *factors_of(args[0], exponent)]
    if op in ("pow", "sqrt"):
        inner = simplified(exponent * (args[1] if op == "pow" else num(fmpq(1, 2))))
        return (
            factors_of(args[0], inner) if exponent_of(term) is not None or args[0].op != "neg" else [(args[0], inner)]
        )
    return [(E, simplified(exponent * args[0]))] if op == "exp" else [(term, exponent)]


E = make("exp", ONE)


def raised(base: Term, exponent: Term) -> Term:
    if base is E:
        return ONE if exponent is ZERO else make("exp", exponent)
    return power(base, exponent.data) if exponent.op == "num" else base**exponent


class Shape(NamedTuple):
    """A product: `fixed` has no `x`, `powers` have it in the base, and `growths` in the exponent."""

    fixed: Term
    powers: dict[Term, Term]
    growths: dict[Term, Term]


def shape_of(term: Term, x: Term) -> Shape:
    fixed, powers, growths = [], dict[Term, Term](), dict[Term, Term]()
    for base, exponent in factors_of(term):
        if x in base.free or x in exponent.free:
            group = growths if x in exponent.free else powers
            group[base] = simplified(group.get(base, ZERO) + exponent)
        else:
            fixed.append(raised(base, exponent))
    return Shape(product(fixed), {b: k for b, k in powers.items() if k is not ZERO}, growths)


def _nonzero(context: Context, term: Term) -> bool:
    if term.op == "num" or context.check(eq(term, 0)):
        return term.op == "num" and term is not ZERO
    if not context.check(ne(term, 0)):
        raise Split(eq(term, 0))
    return True


def _degree(shape: Shape, x: Term) -> int | None:
    k = shape.powers.get(x, ZERO)
    whole = shape.powers.keys() <= {x} and k.op == "num" and k.data.q == 1 and 0 <= k.data <= 12
    return int(k.data.p) if whole and not any(x in base.free for base in shape.growths) else None


def _against_exponential(context: Context, k: int, exponent: Term, x: Term) -> Term | None:
    """For `x^k*exp(q(x))` with `q` of degree at most 2, by parts."""
    found = coefficients(exponent, x)
    if not found or len(found) > 3:
        return None
    c, b, a = [*found, ZERO, ZERO][:3]
    grown = make("exp", exponent)
    if not _nonzero(context, a):
        if not _nonzero(context, b):
            return make("exp", c) * x ** (k + 1) / (k + 1)
        below = ZERO
        for j in range(k + 1):
            below = (power(x, j) - num(j) * below) / b
        return simplified(below) * grown
    if not context.check(lt(a, 0)):
        if not context.check(lt(0, a)):
            raise Split(lt(a, 0))
        return None
    scale = make("sqrt", simplified(num(-2) * a))
    bell = make("sqrt", num(2) * PI) / scale * make("exp", simplified(c - b**2 / (num(4) * a)))
    moments = [ZERO, bell * make("Phi", scale * simplified(x + b / (num(2) * a)))]
    for j in range(k):
        moments.append((power(x, j) * grown - num(j) * moments[-2] - b * moments[-1]) / (num(2) * a))
    return moments[-1]


def _simple_antiderivative(context: Context, term: Term, x: Term) -> Term | None:
    shape = shape_of(term, x)
    if (k := _degree(shape, x)) is not None:
        exponent = total(u if base is E else u * make("log", base) for base, u in shape.growths.items())
        found = _against_exponential(context, k, exponent, x)
        return None if found is None else shape.fixed * found
    logs = {
        b: n
        for b, n in shape.powers.items()
        if b is make("log", x) and n.op == "num" and n.data.q == 1 and 0 < n.data < 6
    }
    rest = {b: n for b, n in shape.powers.items() if b not in logs} or {x: ZERO}
    (base, n), *more = rest.items()
    if shape.growths or more or not (line := linear_in(base, x)) or (logs and base is not x):
        return None
    up, log, j = simplified(n + 1), make("log", base), int(next(iter(logs.values()), ZERO).data.p)
    if not _nonzero(context, up):
        return shape.fixed * (log if j else make("log", make("abs", base))) ** (j + 1) / (line[0] * (j + 1))
    below = ZERO
    for i in range(j + 1):
        below = (power(log, i) - num(i) * below) / up
    return shape.fixed * raised(base, up) * simplified(below / line[0])


def antiderivative(context: Context, body: Term, x: Term) -> Term:
    """`context` knows the range of `x`."""
    if (whole := _simple_antiderivative(context, body, x)) is not None:
        return whole
    parts = []
    for c, term in decompose(body, x, False):
        found = _simple_antiderivative(context, term, x)
        if found is None:
            if context.effort.level == 0:
                raise Stuck
            return symbolic.antiderivative(context.effort, body, x, lambda u: bool(context.check(lt(0, u))))
        parts.append(product([c, found]))
    return total(parts)


def simple_antidifference(context: Context, term: Term, k: Term) -> Term | None:
    """For a power of `k` times a geometric term: `G` with `G(k + 1) - G(k) = term`."""
    shape = shape_of(term, k)
    lines = {base: linear_in(u, k) for base, u in shape.growths.items()}
    if (degree := _degree(shape, k)) is None or None in lines.values():
        return None
    ratio = simplified(product(raised(base, simplified(line[0])) for base, line in lines.items() if line))
    geometric = _nonzero(context, simplified(ratio - 1))
    ratio, found, rest = ratio if geometric else ONE, ZERO, power(k, degree)
    for j in range(degree, -1, -1):
        lead = [*(coefficients(rest, k) or []), *[ZERO] * (j + 1)][j]
        piece = lead * power(k, j) / (ratio - 1) if geometric else lead * k ** (j + 1) / (j + 1)
        found, rest = found + piece, simplified(rest - (ratio * substitute(piece, {k: k + 1}) - piece))
    return product([shape.fixed, simplified(found), *(raised(base, u) for base, u in shape.growths.items())])
