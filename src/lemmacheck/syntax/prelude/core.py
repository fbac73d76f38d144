"""Logic, elementary functions, sums, limits, integrals and probability."""

from lemmacheck.syntax.prelude.entry import Entry, short

_TERMS = "all(defined(f[i]) for i in a..b)"
_TAIL = "all(defined(f[i]) for i in a..oo)"
_FINITE = "almost(defined(f(x)) for x ~ mu) and integrable(f(x) for x ~ mu)"
_INTEGRAND = "all(defined(A(x)) for x in Real) and finitely_many(A(x) and not defined(f(x)) for x in Real)"


def _over(interval: str) -> str:
    """The domain of an integral over an interval whose ends have values."""
    holes = f"finitely_many({interval} and not defined(f(x)) for x in Real)"
    return f"{holes} and has_area(f(x) for x in Real if {interval})"


NOTIONS = [
    # Logic
    Entry("forall(p in S -> Bool) in Bool"),
    Entry("exists(p in S -> Bool)", "not all(not p(x) for x in S)", "all(defined(p(x)) for x in S)"),
    Entry("some(p in S -> Bool) in S", where="all(defined(p(x)) for x in S) and any(p(x) for x in S)"),
    Entry("defined(x in S) in Bool"),
    # Functions of real numbers
    short("ind(c in Bool)", "ite(c, 1, 0)"),
    short("whole(x)", "floor(x)", "floor(x) = x"),
    short("ceil(x)", "-floor(-x)"),
    short("log2(x)", "log(x)/log(2)", "x > 0"),
    short("log10(x)", "log(x)/log(10)", "x > 0"),
    short("tan(x)", "sin(x)/cos(x)"),
    short("acos(x)", "pi/2 - asin(x)"),
    short("sinh(x)", "(exp(x) - exp(-x))/2"),
    short("cosh(x)", "(exp(x) + exp(-x))/2"),
    short("tanh(x)", "(exp(2*x) - 1)/(exp(2*x) + 1)", "true"),
    short("erf(x)", "2*Phi(sqrt(2)*x) - 1", "true"),
    short("xlogy(x, y)", "x*log(y)", "x = 0 or y > 0"),
    short("kl(p, r)", "xlogy(p, p/r) + xlogy(1 - p, (1 - p)/(1 - r))", "0 <= p <= 1 and 0 < r < 1"),
    short("about(x, c, unit)", "abs(x - c) < unit and (c = 0 or 2*abs(x - c) <= abs(c))"),
    Entry("lesssim(a, b) in Bool", where="a >= 0 and b >= 0"),
    Entry("gtrsim(a, b) in Bool", where="a >= 0 and b >= 0"),
    Entry("asymp(a, b) in Bool", where="a >= 0 and b >= 0"),
    # Finite ranges and suprema
    Entry("sum(f in Int -> Real, a in Int, b in Int) in Real", where=_TERMS),
    Entry("prod(f in Int -> Real, a in Int, b in Int) in Real", where=_TERMS),
    Entry("maximum(f in Int -> Real, a in Int, b in Int) in Real", where=f"a <= b and {_TERMS}"),
    short("minimum(f in Int -> Real, a in Int, b in Int)", "-max(-f[i] for i in a..b)"),
    Entry(
        "sup(f in S -> Real, A in S -> Bool) in Real",
        where="""all(defined(A(x)) and (A(x) implies defined(f(x))) for x in S) and any(A(x) for x in S)
                     and any(all(f(x) <= M for x in A) for M in Real)""",
    ),
    short("inf(f in S -> Real, A in S -> Bool)", "-sup(-f(x) for x in A)"),
    # Limits. Every limit is one as a real variable tends to +oo.
    Entry(
        "eventually(p in Real -> Bool)",
        "any(all(t >= start implies p(t) for t in Real) for start in Real)",
        "eventually(defined(p(t)) for t in Real)",
    ),
    Entry(
        "tends(f in Real -> Real, L)",
        "all(eps > 0 implies eventually(abs(f(t) - L) < eps for t in Real) for eps in Real)",
        "eventually(defined(f(t)) for t in Real)",
    ),
    Entry(
        "grows(f in Real -> Real)",
        "all(eventually(f(t) > M for t in Real) for M in Real)",
        "eventually(defined(f(t)) for t in Real)",
    ),
    Entry(
        "lim(f in Real -> Real)",
        "some(tends(f, L) for L in Real)",
        "eventually(defined(f(t)) for t in Real) and tends(f, lim(f))",
    ),
    short("limit_below(f in Real -> Real)", "lim(f(-t) for t in Real)"),
    short("limit_right(f in Real -> Real, a)", "lim(f(a + 1/t) for t in Real)"),
    short("limit_left(f in Real -> Real, a)", "lim(f(a - 1/t) for t in Real)"),
    short(
        "limit_at(f in Real -> Real, a)",
        "limit_right(f, a)",
        """defined(limit_right(f, a)) and eventually(defined(f(a - 1/t)) for t in Real)
               and tends((f(a - 1/t) for t in Real), limit_right(f, a))""",
    ),
    short("limit_sequence(f in Int -> Real)", "lim(f[floor(t)] for t in Real)"),
    short("diverges(f in Int -> Real)", "grows(f[floor(t)] for t in Real)"),
    short(
        "series(f in Int -> Real, a in Int)",
        "limit(sum(f[i] for i in a..n) for n in Nat)",
        f"{_TAIL} and tends((sum(f[i] for i in a..floor(t)) for t in Real), series(f, a))",
    ),
    short(
        "infinite_product(f in Int -> Real, a in Int)",
        "limit(prod(f[i] for i in a..n) for n in Nat)",
        f"{_TAIL} and tends((prod(f[i] for i in a..floor(t)) for t in Real), infinite_product(f, a))",
    ),
    # Derivatives and integrals
    Entry(
        "slope(f in Real -> Real, x, d)",
        """tends(((f(x + 1/t) - f(x))*t for t in Real), d) and tends(((f(x) - f(x - 1/t))*t for t in Real), d)""",
        "defined(f(x)) and eventually(defined(f(x + 1/t)) and defined(f(x - 1/t)) for t in Real)",
    ),
    Entry(
        "derivative(f in Real -> Real, x)",
        "some(slope(f, x, d) for d in Real)",
        "defined(slope(f, x, 0)) and slope(f, x, derivative(f, x))",
    ),
    Entry(
        "finitely_many(A in Real -> Bool)",
        "any(any(all(any(x = z[i] for i in 1..n) for x in A) for z in Int -> Real) for n in Int)",
    ),
    Entry("area(f in Real -> Real, A in Real -> Bool) in Real", where=f"{_INTEGRAND} and has_area(f, A)"),
    Entry("has_area(f in Real -> Real, A in Real -> Bool) in Bool", where=_INTEGRAND),
    short(
        "integral_between(f in Real -> Real, a, b)",
        "ite(a <= b, area(f(x) for x in Real if a < x < b), -area(f(x) for x in Real if b < x < a))",
        f"(a <= b implies {_over('a < x < b')}) and (not a <= b implies {_over('b < x < a')})",
    ),
    short("integral_above(f in Real -> Real, a)", "area(f(x) for x in Real if a < x)", _over("a < x")),
    short("integral_below(f in Real -> Real, b)", "area(f(x) for x in Real if x < b)", _over("x < b")),
    short("integral_line(f in Real -> Real)", "area(f(x) for x in Real)"),
    # Probability
    Entry("measurable(f in S -> T) in Bool"),
    Entry("integrable(mu in Law(S), f in S -> Real) in Bool", where="almost(defined(f(x)) for x ~ mu)"),
    Entry("almost(mu in Law(S), p in S -> Bool) in Bool", where="almost(defined(p(x)) for x ~ mu)"),
    Entry("expect(mu in Law(S), f in S -> Real) in Real", where=_FINITE),
    short("probability(mu in Law(S), p in S -> Bool)", "E[ind(p(x)) for x ~ mu]"),
    short("variance(mu in Law(S), f in S -> Real)", "E[(f(x) - E[f(y) for y ~ mu])^2 for x ~ mu]"),
    short(
        "covariance(mu in Law(S), f in S -> Real, g in S -> Real)",
        "E[(f(x) - E[f(y) for y ~ mu])*(g(x) - E[g(y) for y ~ mu]) for x ~ mu]",
    ),
    Entry(
        "follows(mu in Law(S), X in S -> T, nu in Law(T))",
        """measurable(X) and all(measurable(g) implies
                   (integrable(g(X(x)) for x ~ mu) iff integrable(g(y) for y ~ nu))
                   and (integrable(g(y) for y ~ nu) implies E[g(X(x)) for x ~ mu] = E[g(y) for y ~ nu])
               for g in T -> Real)""",
        "almost(defined(X(x)) for x ~ mu)",
    ),
    Entry(
        "independent(mu in Law(S), X in Int -> S -> T, a in Int, b in Int)",
        """all(all(measurable(g[i]) and integrable(g[i](X[i](x)) for x ~ mu) for i in a..b) implies
                   integrable(prod(g[i](X[i](x)) for i in a..b) for x ~ mu)
                   and E[prod(g[i](X[i](x)) for i in a..b) for x ~ mu]
                       = prod(E[g[i](X[i](x)) for x ~ mu] for i in a..b)
               for g in Int -> T -> Real) and all(measurable(X[i]) for i in a..b)""",
        "all(almost(defined(X[i](x)) for x ~ mu) for i in a..b)",
    ),
    Entry(
        "Finite(p in Int -> Real, z in Int -> S, n in Int) in Law(S)",
        where="all(defined(p[i]) and defined(z[i]) and p[i] >= 0 for i in 1..n) and sum(p[i] for i in 1..n) = 1",
    ),
    Entry("Product(mu in Int -> Law(S)) in Law(Int -> S)"),
    Entry("Normal(mu, sigma) in Law(Real)", where="sigma > 0"),
    Entry("Uniform(a, b) in Law(Real)", where="a < b"),
    Entry("Exponential(rate) in Law(Real)", where="rate > 0"),
    Entry("Poisson(mean) in Law(Real)", where="mean > 0"),
    Entry("Binomial(n in Int, p) in Law(Real)", where="n >= 0 and 0 <= p <= 1"),
    short("Bernoulli(p)", "Binomial(1, p)"),
]
