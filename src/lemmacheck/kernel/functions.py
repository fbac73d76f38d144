"""The function table: one row for each function of one real variable.

The logic is total. Outside its domain `sqrt` is 0 and `asin` keeps its end values, so both are continuous everywhere;
any other term without a value is 0. No axiom mentions these values, and no verdict depends on them.
"""

from collections.abc import Callable
from typing import NamedTuple

from flint import arb, arb_series, fmpq

from lemmacheck.syntax.build import conj, disj, eq, ite, le, lt, ne
from lemmacheck.syntax.sorts import INT
from lemmacheck.syntax.terms import ONE, PI, TRUE, ZERO, Term, make, num


def _everywhere(_: Term) -> Term:
    return TRUE


class Row(NamedTuple):
    ball: Callable[[arb], arb]
    """An enclosure of the values on a ball; not finite where there may be none."""
    derivative: Callable[[Term], Term]
    series: Callable[[arb_series], arb_series] | None = None
    exact: tuple[fmpq, fmpq] | None = None
    """An argument at which the value is rational, and that value."""
    increasing: bool = False
    domain: Callable[[Term], Term] = _everywhere
    continuous: Callable[[Term], Term] = _everywhere
    smooth: Callable[[Term], Term] = _everywhere


def _positive(u: Term) -> Term:
    return lt(0, u)


def _not_whole(u: Term) -> Term:
    return ne(make("floor", u), u)


_0, _1 = fmpq(0), fmpq(1)
TABLE = {
    "exp": Row(arb.exp, lambda u: make("exp", u), arb_series.exp, (_0, _1), True),
    "log": Row(arb.log, lambda u: ONE / u, arb_series.log, (_1, _0), True, _positive, _positive, _positive),
    "sqrt": Row(
        lambda x: x.nonnegative_part().sqrt(),
        lambda u: ONE / (num(2) * make("sqrt", u)),
        arb_series.sqrt,
        increasing=True,
        domain=lambda u: le(0, u),
        smooth=_positive,
    ),
    "sin": Row(arb.sin, lambda u: make("cos", u), arb_series.sin, (_0, _0)),
    "cos": Row(arb.cos, lambda u: -make("sin", u), arb_series.cos, (_0, _1)),
    "asin": Row(
        lambda x: (arb(1) if x > 1 else arb(-1) if x < -1 else x).asin(),
        lambda u: ONE / make("sqrt", ONE - u**2),
        arb_series.asin,
        (_0, _0),
        increasing=True,
        domain=lambda u: conj([le(-1, u), le(u, 1)]),
        smooth=lambda u: conj([lt(-1, u), lt(u, 1)]),
    ),
    "atan": Row(arb.atan, lambda u: ONE / (ONE + u**2), arb_series.atan, (_0, _0), True),
    "Phi": Row(
        lambda x: (-x / arb(2).sqrt()).erfc() / 2,
        lambda u: make("exp", -(u**2 / 2)) / make("sqrt", num(2) * PI),
        lambda s: (s * (-1 / arb(2).sqrt())).erfc() * (arb(1) / 2),
        (_0, fmpq(1, 2)),
        increasing=True,
    ),
    "abs": Row(abs, lambda u: ite(lt(u, 0), -1, 1), smooth=lambda u: ne(u, 0)),
    "floor": Row(arb.floor, lambda _: ZERO, increasing=True, continuous=_not_whole, smooth=_not_whole),
}


def literal(term: Term) -> fmpq | None:
    """The value of a numeral, a negated one, or a quotient of two."""
    if term.op == "num":
        value: fmpq = term.data
        return value
    if term.op in ("neg", "div"):
        values = [literal(a) for a in term.args]
        first, last = values[0], values[-1]
        if first is not None and last is not None and (term.op == "neg" or last != 0):
            return -first if term.op == "neg" else first / last
    return None


def power_domain(base: Term, exponent: Term) -> Term:
    k = literal(exponent)
    if k is not None and k.q == 1:
        return TRUE if k >= 0 else ne(base, 0)
    if k is not None:
        return le(0, base) if k > 0 else lt(0, base)
    if exponent.sort is INT:
        return disj([ne(base, 0), le(0, exponent)])
    whole = eq(make("floor", exponent), exponent)
    return disj([lt(0, base), conj([eq(base, 0), le(0, exponent)]), conj([lt(base, 0), whole])])
