"""Exponentials, logarithms and powers."""

from lemmacheck.outline import cases, have, induction, lemma, use

lemma(
    "exp.positive",
    "exp(x) > 0",
    using=[use("exp.add", x="x/2", y="x/2"), use("exp.add", x="x", y="-x")],
    title="The exponential is positive",
)
lemma(
    "exp.increasing",
    "(x < y iff exp(x) < exp(y)) and (y < x iff exp(y) < exp(x))",
    proof=[
        have(
            "u < v implies exp(u) < exp(v)",
            using=[use("exp.add", x="u", y="v - u"), use("exp.tangent", x="v - u"), use("exp.positive", x="u")],
        ),
        have("x < y implies exp(x) < exp(y)"),
        have("y < x implies exp(y) < exp(x)"),
    ],
    title="The exponential is strictly increasing",
)
lemma(
    "exp.sign",
    "exp(x) > 0 and (x > 0 iff exp(x) > 1) and (x < 0 iff exp(x) < 1)",
    using=["exp.positive", use("exp.increasing", y="0")],
)
lemma(
    "exp.above-tangent",
    "1 + x < exp(x)",
    given="x != 0",
    using=[use("exp.add", x="x/2", y="x/2"), use("exp.tangent", x="x/2")],
    title="The exponential lies above its tangent at 0",
)
lemma(
    "exp.bounds",
    "x = 0 or 1 + x < exp(x) and (1 - x)*exp(x) < 1",
    proof=[
        have("x != 0 implies 1 + x < exp(x)", using=["exp.above-tangent"]),
        have("x != 0 implies 1 - x < exp(-x)", using=["exp.above-tangent"]),
    ],
    using=[use("exp.add", x="x", y="-x")],
)
lemma(
    "log.exp", "log(exp(x)) = x", using=[use("log.inverse", x="exp(x)")], title="The logarithm undoes the exponential"
)
lemma(
    "exp.against-log",
    "y > 0 implies (x < log(y) iff exp(x) < y) and (log(y) < x iff y < exp(x))",
    using=["log.inverse"],
)
lemma(
    "log.increasing",
    "x > 0 and y > 0 implies (x < y iff log(x) < log(y)) and (y < x iff log(y) < log(x))",
    using=["log.inverse"],
    title="The logarithm is strictly increasing",
)
lemma("log.sign", "x > 0 implies (x > 1 iff log(x) > 0) and (x < 1 iff log(x) < 0)", using=["log.inverse"])
lemma("log.bounds", "x > 0 and x != 1 implies log(x) < x - 1 < x*log(x)", using=["log.inverse"])
lemma("log.tangent", "log(x) <= x - 1", given="x > 0", title="The logarithm lies below its tangent at 1")
lemma(
    "log.product",
    "log(x*y) = log(x) + log(y)",
    given="x > 0; y > 0",
    using=[use("exp.add", x="log(x)", y="log(y)"), "log.inverse"],
    title="The logarithm of a product",
)
lemma(
    "exp.factor",
    "exp(k*x + rest) = exp(x)^k*exp(rest)",
    using=[use("power.positive", x="exp(x)", y="k"), use("log.exp", x="x"), use("exp.add", x="k*x", y="rest")],
)
lemma(
    "log.factor",
    "log(x^k*rest) = k*log(x) + log(rest) and x^k*rest > 0",
    given="x > 0; rest > 0",
    proof=[use("power.positive", x="x", y="k"), have("log(x^k) = k*log(x)", using=[use("log.exp", x="k*log(x)")])],
    using=[use("log.product", x="x^k", y="rest")],
)
lemma(
    "sqrt.exp",
    "sqrt(x) = exp(log(x)/2)",
    given="x > 0",
    using=[use("exp.add", x="log(x)/2", y="log(x)/2"), use("log.inverse", x="x")],
)
lemma(
    "power.raised",
    "(x^y)^z = x^(y*z)",
    given="x > 0 or x = 0 and y > 0 and z > 0",
    title="A power of a power",
)
lemma(
    "power.sign",
    """(x > 0 implies x^y > 0 and (x^y > 1 iff (x - 1)*y > 0) and (x^y < 1 iff (x - 1)*y < 0))
       and (x = 0 and y > 0 implies x^y = 0) and (y = 0 implies x^y = 1)""",
    proof=[
        have(
            "x > 0 implies x^y > 0 and (x^y > 1 iff (x - 1)*y > 0) and (x^y < 1 iff (x - 1)*y < 0)",
            using=["power.positive"],
        ),
        use("power.zero", x="x", y="y"),
    ],
)
lemma(
    "power.root",
    "(x > 0 or x = 0 and y > 0) and q > 0 and p = y*q implies x^y >= 0 and (x^y)^q = x^p",
)
lemma(
    "power.by-exponent",
    "x > 0 implies (x^y < x^z iff (x - 1)*(z - y) > 0) and (x^z < x^y iff (x - 1)*(z - y) < 0)",
    using=["power.positive"],
)
lemma(
    "power.by-base",
    """x > 0 and u > 0 or x >= 0 and u >= 0 and y > 0
       implies (x^y < u^y iff (u - x)*y > 0) and (u^y < x^y iff (u - x)*y < 0)""",
    proof=[cases("x > 0 and u > 0")],
    using=["power.positive"],
)
lemma(
    "power.add",
    "x^(j + d) = x^j*x^d",
    given="j in Int; d in Nat; x != 0 or j >= 0",
    proof=[induction("d"), use("power.step", x="x", k="j + d"), use("power.step", x="x", k="d")],
    title="The sum of two integer exponents",
)
lemma(
    "power.shift",
    "(x != 0 or j >= 0) and d >= 0 and k = j + d implies x^k = x^j*x^d",
    given="j, k, d in Int",
    proof=[have("(x != 0 or j >= 0) and d >= 0 implies x^(j + d) = x^j*x^d", using=["power.add"])],
)
lemma(
    "power.product",
    "(x*u)^n = x^n*u^n",
    given="n in Nat",
    proof=[induction("n"), *(use("power.step", x=base, k="n") for base in ("x", "u", "x*u"))],
    title="A natural power of a product",
)
lemma(
    "power.inverse",
    "x^(-n)*x^n = 1",
    given="n in Int; x != 0",
    proof=[
        have("n >= 0 implies x^(-n + n) = x^(-n)*x^n", using=["power.add"]),
        have("n < 0 implies x^(n + -n) = x^n*x^(-n)", using=["power.add"]),
    ],
)
lemma(
    "power.negative",
    "x^k = (-1)^k*(-x)^k",
    given="k in Int; x < 0",
    proof=[
        have("x^n = (-1)^n*(-x)^n", given="n in Nat", using=[use("power.product", x="-1", u="-x", n="n")]),
        cases("k >= 0"),
        have("k < 0 implies x^(-k) = (-1)^(-k)*(-x)^(-k)"),
        *(use("power.inverse", x=base, n="k") for base in ("x", "-1", "-x")),
    ],
)
lemma(
    "power.alternating",
    "(-1)^k = ite(2*floor(k/2) = k, 1, -1)",
    given="k in Int",
    proof=[
        have(
            "(-1)^n = ite(2*floor(n/2) = n, 1, -1)",
            given="n in Nat",
            proof=[induction("n"), use("power.step", x="-1", k="n")],
        ),
        have("k >= 0 implies (-1)^k = ite(2*floor(k/2) = k, 1, -1)"),
        have("k < 0 implies (-1)^(-k) = ite(2*floor(-k/2) = -k, 1, -1)"),
        use("power.inverse", x="-1", n="k"),
    ],
)
lemma(
    "power.whole-sign",
    "x < 0 implies ite(2*floor(k/2) = k, x^k > 0, x^k < 0)",
    given="k in Int",
    proof=[
        have("x < 0 implies x^k = (-1)^k*(-x)^k", using=["power.negative"]),
        have("x < 0 implies (-x)^k > 0"),
        use("power.alternating", k="k"),
    ],
)
lemma("rate.step", "0 <= w*(log(b) - log(a))", given="a <= b; w >= 0; a > 0")
lemma(
    "rate.conclude",
    "a <= C*b",
    given="0 <= error + (log(b) - log(a)); a > 0; b > 0; exp(error) <= C",
    proof=[have("log(exp(error)*b) = error + log(b)"), use("log.increasing", x="a", y="exp(error)*b")],
)
lemma(
    "rate.logarithms",
    "log(u) <= k*log(v) + abs(log(c))",
    given="u <= c*v^k; u > 0; v > 0; c > 0",
    proof=[have("log(c*v^k) = log(c) + k*log(v)"), use("log.increasing", x="u", y="c*v^k")],
)
