"""Vectors of any dimension, and smooth functions of them.

A `Vector` is an `Int -> Real`. Each notion takes the dimension `d` last, and reads the coordinates `1..d`.
"""

from lemmacheck.syntax.prelude.entry import Entry, short

_FIELD = "Vector -> Real"
_DISTANCE = "(norm(u - v, d) for u, v in Vector)"
_LINE = "(f((ite(i = j, t, z[i]) for i in Int)) for t in Real)"
_PARTIAL = "(partial(f, j, y) for y in Vector)"
_WHOLE = "all(defined(f(x)) for x in Vector)"
_CELLS = "all(defined(C[j](x)) for j in 1..J for x in {})"
_CLASS = "m in S -> Real, F in Set(S -> Real), mu in Law(S)"
_MEMBERS = "all(defined(m(x)) for x in S) and all(defined(F(f)) for f in S -> Real)"
_LOSS = "(m(x) - f(x))^2 for x ~ mu"


def _values(*vectors: str) -> str:
    return " and ".join(f"all(defined({vector}[j]) for j in Int)" for vector in vectors)


NOTIONS = [
    # Lengths and sets
    short("norm(x in Vector, d in Int)", "sqrt(sum(x[j]^2 for j in 1..d))", "all(defined(x[j]) for j in 1..d)"),
    short("dot(x in Vector, y in Vector, d in Int)", "sum(x[j]*y[j] for j in 1..d)"),
    short("bounded(C in Set(Vector), d in Int)", f"has_diameter({_DISTANCE}, C)"),
    short("diam(C in Set(Vector), d in Int)", f"diameter({_DISTANCE}, C)"),
    short(
        "box(corner in Vector, sides in Vector, d in Int)",
        "{all(corner[j] <= x[j] <= corner[j] + sides[j] for j in 1..d) for x in Vector}",
    ),
    Entry("convex(C in Set(Vector))", "all(C(x + t*(y - x)) for x, y in C for t in [0, 1])"),
    # Functions of one real variable
    Entry(
        "continuous_on(f in Real -> Real, a, b)",
        """all(tends((f(x + 1/t) for t in Real), f(x)) for x in [a, b))
           and all(tends((f(x - 1/t) for t in Real), f(x)) for x in (a, b])""",
        "all(defined(f(x)) for x in [a, b])",
    ),
    Entry(
        "derivative_on(f in Real -> Real, g in Real -> Real, a, b)",
        """all(tends(((f(x + 1/t) - f(x))*t for t in Real), g(x)) for x in [a, b))
           and all(tends(((f(x) - f(x - 1/t))*t for t in Real), g(x)) for x in (a, b])""",
        "all(defined(f(x)) and defined(g(x)) for x in [a, b])",
    ),
    # Functions of a vector
    Entry(
        "near(p in Set(Vector), z in Vector, d in Int)",
        "any(all(all(abs(y[j] - z[j]) < r for j in 1..d) implies p(y) for y in Vector) for r in (0, oo))",
    ),
    Entry(
        f"continuous_at(f in {_FIELD}, z in Vector, d in Int)",
        """all(all(tends(x[j], z[j]) for j in 1..d) implies tends((f((x[j](t) for j in Int)) for t in Real), f(z))
               for x in Int -> Real -> Real)""",
    ),
    Entry(f"partial(f in {_FIELD}, j in Int, z in Vector)", f"derivative({_LINE}, z[j])"),
    Entry(
        f"has_partials(f in {_FIELD}, z in Vector, d in Int)",
        f"all(slope({_LINE}, z[j], partial(f, j, z)) for j in 1..d)",
        f"{_WHOLE} and {_values('z')}",
    ),
    # F[k] is a class of functions that are continuous near z, and whose partial derivatives are in F[k - 1].
    Entry(
        f"smooth_classes(F in Int -> Set({_FIELD}), z in Vector, d in Int)",
        f"""all(F[k](f) implies near({{continuous_at(f, y, d) for y in Vector}}, z, d)
                   and (k > 0 implies near({{has_partials(f, y, d) for y in Vector}}, z, d)
                        and all(F[k - 1]({_PARTIAL}) for j in 1..d))
               for k in Nat for f in {_FIELD})""",
        f"{_values('z')} and all(defined(F[k](f)) for k in Int for f in {_FIELD})",
    ),
    Entry(
        f"smooth(f in {_FIELD}, k in Int, z in Vector, d in Int)",
        f"any(smooth_classes(F, z, d) and F[k](f) for F in Int -> Set({_FIELD}))",
        f"k >= 0 and {_WHOLE} and {_values('z')}",
    ),
    # D[k](f) is the k-th differential of f at z in the direction v, for each k up to n.
    Entry(
        f"differentials(D in Int -> ({_FIELD}) -> Real, n in Int, z in Vector, v in Vector, d in Int)",
        f"""all(D[0](f) = f(z) for f in {_FIELD})
            and all(D[k + 1](f) = sum(v[j]*D[k]({_PARTIAL}) for j in 1..d) for k in 0..n - 1 for f in {_FIELD})""",
        f"{_values('z', 'v')} and all(defined(D[k](f)) for k in Int for f in {_FIELD})",
    ),
    Entry(
        f"differential(f in {_FIELD}, k in Int, z in Vector, v in Vector, d in Int)",
        f"some(any(differentials(D, k, z, v, d) and D[k](f) = y for D in Int -> ({_FIELD}) -> Real) for y in Real)",
        f"k >= 0 and {_WHOLE} and {_values('z', 'v')} and smooth(f, k, z, d)",
    ),
    Entry(
        f"bounded_differential(f in {_FIELD}, k in Int, M, C in Set(Vector), d in Int)",
        """all(smooth(f, k, z, d) for z in C)
           and all(abs(differential(f, k, z, v, d)) <= M*norm(v, d)^k for z in C for v in Vector)""",
        f"k >= 0 and {_WHOLE} and all(defined(C(x)) for x in Vector)",
    ),
    Entry(
        f"taylor(f in {_FIELD}, q in Int, a in Vector, x in Vector, d in Int)",
        "sum(differential(f, k, a, x - a, d)/factorial(k) for k in 0..q)",
        f"q >= 0 and {_WHOLE} and {_values('a', 'x')} and smooth(f, q, a, d)",
    ),
    # Approximation
    Entry(
        f"polynomial(f in {_FIELD}, q in Int, d in Int)",
        """any(n >= 0 and all(all(power[i, j] >= 0 for j in 1..d) and sum(power[i, j] for j in 1..d) <= q for i in 1..n)
                   and all(f(x) = sum(c[i]*prod(x[j]^power[i, j] for j in 1..d) for i in 1..n) for x in Vector)
               for n in Int for c in Vector for power in Int -> Int -> Int)""",
        _WHOLE,
    ),
    Entry(
        "partition(C in Int -> Set(S), J in Int, mu in Law(S))",
        """all(measurable(C[j]) for j in 1..J)
           and all(C[i](x) and C[j](x) implies i = j for i, j in 1..J for x in S)
           and almost(any(C[j](x) for j in 1..J) for x ~ mu)""",
        _CELLS.format("S"),
    ),
    Entry(
        f"piecewise(f in {_FIELD}, q in Int, C in Int -> Set(Vector), J in Int, d in Int)",
        f"all(any(polynomial(p, q, d) and all(f(x) = p(x) for x in C[j]) for p in {_FIELD}) for j in 1..J)",
        f"{_WHOLE} and {_CELLS.format('Vector')}",
    ),
    Entry(f"has_least_error({_CLASS})", f"any(F(f) and integrable({_LOSS}) for f in S -> Real)", _MEMBERS),
    Entry(
        f"least_error({_CLASS})",
        f"inf(E[{_LOSS}] for f in S -> Real if F(f) and integrable({_LOSS}))",
        f"{_MEMBERS} and has_least_error(m, F, mu)",
    ),
]
