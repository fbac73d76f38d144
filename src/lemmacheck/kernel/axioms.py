"""The closed list of what is taken without proof, written in the statement language and read in the total logic.

A *definition* pins down a primitive. An *axiom* is a foundation that any textbook states. A *cited* theorem is a deep
classical result, with its source. Integrals are gauge (Henstock-Kurzweil) integrals, which extend both the Lebesgue
and the improper Riemann integral.
"""

from functools import cache
from typing import NamedTuple

from lemmacheck.errors import Rejected
from lemmacheck.kernel.cited import CITED
from lemmacheck.kernel.definedness import plain
from lemmacheck.syntax.build import conj, implies
from lemmacheck.syntax.scope import generic_scope
from lemmacheck.syntax.terms import Term


class Axiom(NamedTuple):
    kind: str
    name: str
    given: str
    """Declarations and hypotheses, separated by semicolons."""
    claim: str
    source: str = ""


_RANGE = "a, b in Int; f in Int -> Real"
_REAL = "f, g in Real -> Real"
_LAW = "mu in Law(S); f, g in S -> Real"


def _density(law: str, guard: str, density: str, support: str) -> str:
    return f"""{guard} implies
        (integrable(g(x) for x ~ {law}) iff measurable(g) and has_area(abs(g(x))*{density} for x in Real{support}))
        and (integrable(g(x) for x ~ {law}) implies
            E[g(x) for x ~ {law}] = area(g(x)*{density} for x in Real{support}))"""


def _fundamental(interval: str, left: str, right: str) -> str:
    """The theorem on one kind of open interval, whose ends are approached along `left` and `right`."""
    where = f"for x in Real{interval and ' if '}{interval}"
    ends = f"tends((f({left}) for t in Real), u) and tends((f({right}) for t in Real), v)"
    return f"""(all(slope(f, x, g(x)) {where}) implies
        ({ends} implies has_area(g(x) {where}) and area(g(x) {where}) = v - u)
        and (has_area(g(x) {where}) implies any({ends} for u, v in Real)))"""


_DEFINITIONS = [
    ("exp.add", "", "exp(x + y) = exp(x)*exp(y)"),
    ("exp.tangent", "", "1 + x <= exp(x)"),
    ("log.inverse", "x > 0", "exp(log(x)) = x"),
    ("power.positive", "x > 0", "x^y = exp(y*log(x))"),
    ("power.zero", "", "x^0 = 1 and (y > 0 implies 0^y = 0)"),
    ("power.step", "k in Int; x != 0 or k >= 0", "x^(k + 1) = x^k*x"),
    ("sin.add", "", "sin(x + y) = sin(x)*cos(y) + cos(x)*sin(y)"),
    ("cos.subtract", "", "cos(x - y) = cos(x)*cos(y) + sin(x)*sin(y)"),
    ("pi", "", "sin(pi/2) = 1 and (0 < x < pi implies sin(x) > 0)"),
    ("asin", "-1 <= x <= 1", "sin(asin(x)) = x and -pi/2 <= asin(x) <= pi/2"),
    ("atan", "", "sin(atan(x)) = x*cos(atan(x)) and -pi/2 < atan(x) < pi/2"),
    ("Phi", "", "tends((Phi(t) for t in Real), 1) and Phi(-x) = 1 - Phi(x)"),
    ("factorial", "n in Nat", "factorial(0) = 1 and factorial(n + 1) = (n + 1)*factorial(n)"),
    (
        "binomial",
        "n in Nat; k in Int",
        "ite(0 <= k <= n, binomial(n, k)*factorial(k)*factorial(n - k) = factorial(n), binomial(n, k) = 0)",
    ),
    ("sum.empty", f"{_RANGE}; b < a", "sum(f, a, b) = 0"),
    ("sum.last", f"{_RANGE}; a <= b", "sum(f, a, b) = sum(f, a, b - 1) + f[b]"),
    ("prod.empty", f"{_RANGE}; b < a", "prod(f, a, b) = 1"),
    ("prod.last", f"{_RANGE}; a <= b", "prod(f, a, b) = prod(f, a, b - 1)*f[b]"),
    ("max.upper", f"{_RANGE}; i in Int; a <= i <= b", "f[i] <= maximum(f, a, b)"),
    ("max.attained", f"{_RANGE}; a <= b", "any(f[i] = maximum(f, a, b) for i in a..b)"),
    (
        "area.restrict",
        f"{_REAL}; A in Set(Real)",
        """(has_area(f, A) iff has_area(ite(A(x), f(x), 0) for x in Real))
           and area(f, A) = area(ite(A(x), f(x), 0) for x in Real)""",
    ),
    (
        "law.finite",
        """n in Int; p in Int -> Real; z in Int -> S; g in S -> Real; all(p[i] >= 0 for i in 1..n);
           sum(p[i] for i in 1..n) = 1; measurable(g)""",
        """integrable(g(x) for x ~ Finite(p, z, n))
           and E[g(x) for x ~ Finite(p, z, n)] = sum(p[i]*g(z[i]) for i in 1..n)""",
    ),
    (
        "law.binomial",
        f"{_REAL}; n in Nat; 0 <= p <= 1; measurable(g)",
        """integrable(g(x) for x ~ Binomial(n, p))
           and E[g(x) for x ~ Binomial(n, p)] = sum(binomial(n, k)*p^k*(1 - p)^(n - k)*g(k) for k in 0..n)""",
    ),
    (
        "law.poisson",
        f"{_REAL}; m > 0",
        """(integrable(g(x) for x ~ Poisson(m)) iff measurable(g)
               and any(tends((sum(abs(g(k))*m^k/factorial(k) for k in 0..floor(t)) for t in Real), L) for L in Real))
           and (integrable(g(x) for x ~ Poisson(m)) implies
               tends((sum(g(k)*m^k/factorial(k) for k in 0..floor(t)) for t in Real),
                     exp(m)*E[g(x) for x ~ Poisson(m)]))""",
    ),
    ("law.normal", _REAL, _density("Normal(m, s)", "s > 0", "(exp(-(x - m)^2/(2*s^2))/(s*sqrt(2*pi)))", "")),
    ("law.uniform", _REAL, _density("Uniform(a, b)", "a < b", "(1/(b - a))", " if a < x < b")),
    ("law.exponential", _REAL, _density("Exponential(r)", "r > 0", "(r*exp(-r*x))", " if 0 < x")),
]

_AXIOMS = [
    ("choice", "p in S -> Bool; x in S; p(x)", "p(some(p))"),
    (
        "induction",
        "p in Int -> Bool; a, n in Int; p[a]; all(k >= a and p[k] implies p[k + 1] for k in Int); n >= a",
        "p[n]",
    ),
    (
        "completeness",
        "f in S -> Real; A in Set(S); x in S; A(x); all(f(y) <= M for y in A)",
        "f(x) <= sup(f, A) <= M",
    ),
    (
        "mean-value",
        f"{_REAL}; a < b; all(slope(f, x, g(x)) for x in [a, b])",
        "any(f(b) - f(a) = g(c)*(b - a) for c in (a, b))",
    ),
    (
        "extreme-value",
        f"{_REAL}; a <= b; all(slope(f, x, g(x)) for x in [a, b])",
        "any(all(f(c) <= f(x) for x in [a, b]) for c in [a, b])",
    ),
    (
        "lhopital",
        f"""{_REAL}; df, dg in Real -> Real; tends(f, 0) and tends(g, 0) or grows(g);
            eventually(slope(f, t, df(t)) and slope(g, t, dg(t)) and dg(t) != 0 for t in Real);
            tends((df(t)/dg(t) for t in Real), L)""",
        "tends((f(t)/g(t) for t in Real), L)",
    ),
    (
        "area.linear",
        f"{_REAL}; A in Set(Real); has_area(f, A); has_area(g, A)",
        "has_area(c*f(x) + g(x) for x in A) and area(c*f(x) + g(x) for x in A) = c*area(f, A) + area(g, A)",
    ),
    ("area.positive", f"{_REAL}; A in Set(Real); has_area(f, A); all(f(x) >= 0 for x in A)", "area(f, A) >= 0"),
    (
        "area.point",
        f"{_REAL}; all(x != c implies f(x) = 0 for x in Real)",
        "has_area(f(x) for x in Real) and area(f(x) for x in Real) = 0",
    ),
    (
        "area.part",
        f"{_REAL}; A in Set(Real); has_area(f, A)",
        "has_area(f(x) for x in A if x < c) and has_area(f(x) for x in A if c < x)",
    ),
    (
        "area.dominated",
        f"{_REAL}; A, B in Set(Real); measurable(f); measurable(A); has_area(g, B); all(g(x) >= 0 for x in B);"
        "all(B(x) and abs(f(x)) <= g(x) for x in A)",
        "has_area(f, A)",
    ),
    (
        "area.affine",
        f"{_REAL}; c > 0; has_area(f(x) for x in Real)",
        "has_area(f(c*x + d) for x in Real) and c*area(f(c*x + d) for x in Real) = area(f(x) for x in Real)",
    ),
    ("fundamental.between", f"{_REAL}; a < b", _fundamental("a < x < b", "a + 1/t", "b - 1/t")),
    ("fundamental.above", _REAL, _fundamental("a < x", "a + 1/t", "t")),
    ("fundamental.below", _REAL, _fundamental("x < b", "-t", "b - 1/t")),
    ("fundamental.line", _REAL, _fundamental("", "-t", "t")),
    (
        "almost.filter",
        """mu in Law(S); p, q, r in S -> Bool; almost(mu, p) or all(p(x) for x in S);
           almost(mu, q) or all(q(x) for x in S); all(p(x) and q(x) implies r(x) for x in S)""",
        "almost(mu, r)",
    ),
    (
        "almost.countable",
        "mu in Law(S); p in Int -> S -> Bool; all(almost(mu, p[i]) for i in Int)",
        "almost(all(p[i](x) for i in Int) for x ~ mu)",
    ),
    ("expect.constant", "mu in Law(S)", "integrable(c for x ~ mu) and E[c for x ~ mu] = c"),
    (
        "expect.linear",
        f"{_LAW}; integrable(mu, f); integrable(mu, g)",
        "integrable(c*f(x) + g(x) for x ~ mu) and E[c*f(x) + g(x) for x ~ mu] = c*expect(mu, f) + expect(mu, g)",
    ),
    (
        "expect.positive",
        f"{_LAW}; integrable(mu, f); almost(f(x) >= 0 for x ~ mu)",
        "expect(mu, f) >= 0 and (expect(mu, f) = 0 implies almost(f(x) = 0 for x ~ mu))",
    ),
    ("expect.absolute", f"{_LAW}; integrable(mu, f)", "measurable(f) and integrable(abs(f(x)) for x ~ mu)"),
    (
        "expect.dominated",
        f"{_LAW}; measurable(f); integrable(mu, g); almost(abs(f(x)) <= g(x) for x ~ mu)",
        "integrable(mu, f)",
    ),
]

AXIOMS = {
    row[0]: Axiom(kind, *row)
    for kind, rows in (("definition", _DEFINITIONS), ("axiom", _AXIOMS), ("cited", CITED))
    for row in rows
}


def total_formula(given: str, claim: str) -> Term:
    """A statement in the total logic: its hypotheses imply its claim, and definedness is not asked for."""
    scope = generic_scope()
    hypotheses = scope.hypotheses(text for text in given.split(";") if text.strip())
    return plain(implies(conj(hypotheses), scope.formula(claim)))


@cache
def axiom_formula(name: str) -> Term:
    if name not in AXIOMS:
        raise Rejected(f"there is no axiom `{name}`")
    return total_formula(AXIOMS[name].given, AXIOMS[name].claim)
