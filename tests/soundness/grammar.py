"""Random statements from the whole language.

Most random claims are plainly false, and say little about the prover. So most claims here are laws, or near misses of
laws, with random terms put in; or bounds placed at the largest value that sampling finds.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from random import Random

from tests.soundness.oracle.evaluate import Evaluation
from tests.soundness.oracle.numbers import Undefined, Unsure, nearest
from tests.soundness.oracle.sampling import Problem, Sampler
from tests.soundness.oracle.trees import Statement, names, parse


def _rows(text: str) -> list[str]:
    return [row.strip() for row in re.split(r"[;\n]", text) if row.strip()]


# In a pattern, a capital letter stands for a random term, the same one each time, and `REL` for a random relation.
# `A`, `B` and `C` mention the area's own variables (`x` in calculus, `i` in a sum, random variables). `S` and `T`
# mention parameters only. `K` and `L` are integers, `Q` is a numeral, and `F` and `G` are formulas.
_NUMERALS = _rows("0; 1; 1; 1; 2; 2; 2; 3; 4; 1/2; 1/2; 1/3; 3/2; -1; -1; -2; -1/2; 0.1; 0.25; 10; 1e-3; pi; e")
_TERMS = _rows("""
    A + B; A + B; A + Q; A - B; A - B; Q - A; A*B; A*B; Q*A; Q*A; A/B; A/Q; 1/A; -A; A^2; A^2; A^3; A^-1; A^-2; A^0
    A^(1/2); A^(1/3); A^(-1/2); A^B; A^K; 2^A; (-1)^K; exp(A); exp(A); exp(-A); log(A); log(1 + A); log(1 + A^2)
    log2(A); sqrt(A); sqrt(A); abs(A); abs(A); min(A, B); max(A, B); max(A, B, Q); floor(A); ceil(A); sin(A); cos(A)
    tan(A); asin(A); acos(A); atan(A); sinh(A); cosh(A); tanh(A); erf(A); Phi(A); factorial(K); binomial(K, L)
    xlogy(A, B); kl(A, B); kl(A, 1/2); ind(F); ite(F, A, B); 1/(1 + A^2); A/(1 + A)
""")
_FORMULAS = _rows("""
    A REL B; A REL B; A REL B; A REL Q; A REL Q; A REL 0; A REL 0; Q REL A REL B
    F and G; F or G; not F; F implies G
""")
_RANGES = _rows("""
    A > 0; A > 0; A > 0; A >= 0; A >= 0; A >= 1; A > 1; A < 0; A <= 0; A != 0; 0 < A < 1; 0 <= A <= 1; 0 <= A <= 1
    0 < A <= 1; -1 <= A <= 1; 1 <= A <= 2; abs(A) <= 1/2; A > -1; A = 0 or A = 1; A REL Q; 0 < A <= B; A REL B
""")
_SCALAR = _rows("""
    A/A = 1; A*(1/A) REL 1; 0*A = 0; A - A = 0; A^0 = 1; 0^A REL 0; 1^A = 1; A^2 REL 0; sqrt(A)^2 = A; sqrt(A^2) REL A
    sqrt(A*B) = sqrt(A)*sqrt(B); sqrt(A + B) REL sqrt(A) + sqrt(B); (A^B)^C = A^(B*C); A^B*A^C = A^(B + C); A^B REL 0
    (A*B)^C = A^C*B^C; A^K*A^L = A^(K + L); (A^2)^(1/2) = abs(A); (A^3)^(1/3) = A; (1 + A)^K REL 1 + K*A; A^K REL 1
    exp(log(A)) = A; log(exp(A)) = A; log(A*B) = log(A) + log(B); log(A^2) = 2*log(A); log(A/B) = log(A) - log(B)
    exp(A) REL 1 + A; log(A) REL A - 1; log(1 + A) REL A/(1 + A); exp(A) REL 0; exp(A) REL 1 + A + A^2/2; 2^log2(A) = A
    abs(A + B) REL abs(A) + abs(B); abs(A*B) = abs(A)*abs(B); A^2 + B^2 REL 2*A*B; A + 1/A REL 2; 1/(1/A) = A
    A/B + C/B = (A + C)/B; A < B implies 1/B < 1/A; A <= B implies A^2 <= B^2; A <= B implies A^C <= B^C
    A*C <= B*C implies A <= B; min(A, B) + max(A, B) = A + B; min(A, B) REL A; floor(A) REL A; ceil(A) REL A + 1
    floor(A + B) REL floor(A) + floor(B); floor(A + K) = floor(A) + K; ceil(A) REL floor(A) + 1; K^2 REL K; K/2 != 1/2
    sin(A)^2 + cos(A)^2 = 1; sin(A) REL A; abs(sin(A)) REL 1; cos(A) REL 1 - A^2/2; tan(A)*cos(A) = sin(A); tan(A) REL A
    asin(sin(A)) = A; sin(asin(A)) = A; atan(tan(A)) = A; acos(A) REL 0; asin(A) + acos(A) = pi/2; abs(atan(A)) REL pi/2
    cosh(A)^2 - sinh(A)^2 = 1; cosh(A) REL exp(A^2/2); tanh(A) REL 1; abs(erf(A)) REL 1; Phi(A) + Phi(-A) = 1
    1 - Phi(A) REL exp(-A^2/2)/2; kl(A, B) REL 0; kl(A, A) = 0; kl(A, B) REL 2*(A - B)^2; xlogy(A, B) = A*log(B)
    xlogy(A, A) REL A - 1; xlogy(0, A) = 0; factorial(K + 1) = (K + 1)*factorial(K); factorial(K) REL 2^(K - 1)
    binomial(K, L) REL 1; binomial(K, L) REL 2^K; binomial(K, L) = binomial(K, K - L); (-1)^(2*K) = 1
    binomial(K, L)*factorial(L)*factorial(K - L) = factorial(K); A = 0 or A/A = 1; A/A = 1 or A = 0; F or not F
    A > 0 implies log(A) REL A; ite(A > 0, log(A), 0) REL abs(A); ind(F)*A REL abs(A); ind(F) + ind(not F) = 1
    ite(F, A, A) = A; F and G implies F; F implies F or G; not (F and not F); F; F
""")
_SUMS = _rows("""
    SUM(A + B) = SUM(A) + SUM(B); SUM(S*A) = S*SUM(A); SUM(S) = S*(L - K + 1); SUM(A^2) REL 0; SUM(A) REL 0
    abs(SUM(A)) REL SUM(abs(A)); SUM(A*B)^2 REL SUM(A^2)*SUM(B^2); SUM(A)^2 REL n*SUM(A^2); SUM(A) REL SUM(B)
    SUM(A^2) REL SUM(A)^2; SUM(A*B) = SUM(A)*SUM(B); SUM(A/S) = SUM(A)/S; SUM(A - A) = 0; SUM(ind(F)) REL n
    SUM(u[i + 1] - u[i]) = u[L + 1] - u[K]; SUM(i) = (L - K + 1)*(K + L)/2; SUM(S^i) = (S^K - S^(L + 1))/(1 - S)
    SUM(1/i^2) REL 2; SUM(1/i) REL 1 + log(n); SUM(1/(i*(i + 1))) REL 1; SUM(1/sqrt(i)) REL 2*sqrt(n); SUM(2^-i) REL 2
    SUM(binomial(n, i)*S^i) REL (1 + S)^n; SUM(u[i]) = SUM(u[K + L - i]); SUM(u[i]) REL u[K]; SUM(u[i]) REL u[L]
    sum(A for i in K..L + 1) = SUM(A) + sum(A for i in L + 1..L + 1); SUM(u[i]) = sum(u[i + 1] for i in K - 1..L - 1)
    sum(A for i in K..m) + sum(A for i in m + 1..L) = SUM(A)
    SUM(sum(u[i]*v[j] for j in 1..m)) = SUM(u[i])*sum(v[j] for j in 1..m)
    SUM(sum(A for i in 1..i)) REL 0; SUM(sum(u[j] for j in K..i)) = SUM((L - i + 1)*u[i]); PROD(A*B) = PROD(A)*PROD(B)
    PROD(S) = S^(L - K + 1); PROD(A^2) REL 0; PROD(A) REL 1; PROD(exp(A)) = exp(SUM(A)); log(PROD(A)) = SUM(log(A))
    PROD(1 + A) REL exp(SUM(A)); PROD(1 - A) REL 1 - SUM(A); PROD(i) = factorial(L); PROD(u[i + 1]/u[i]) = u[L + 1]/u[K]
    MAX(A) REL MIN(A); MAX(A + B) REL MAX(A) + MAX(B); MAX(S*A) = S*MAX(A); MAX(A) REL SUM(A); n*MIN(A) REL SUM(A)
    MAX(u[i]) REL u[K]; MAX(-A) = -MIN(A); MAX(abs(A)) REL 0; ALL(F); ANY(F); ALL(F) implies ANY(F); ALL(F or not F)
    ALL(F) or ANY(not F); ANY(A >= SUM(A)/n); ALL(A <= MAX(A)); ALL(A <= SUM(A)); u[n] REL u[0]; u[n] REL S^n*u[0]
    sum(S^i for i in K..oo) = S^K/(1 - S); sum(S^i for i in 0..oo) REL 0; sum(1/i^S for i in 1..oo) REL 1
    sum(S^i/factorial(i) for i in 0..oo) REL exp(S); sum(A for i in K..oo) REL 0; sum(A^2/2^i for i in 1..oo) >= 0
""")
_ON_SEQUENCES = _rows("""
    ALL(u[i] REL 0); ALL(u[i] > 0); ALL(u[i] >= 0); ALL(0 <= u[i] <= 1); ALL(A REL B); ALL(A > 0); ALL(A >= 0)
    all(u[i] >= 0 for i in 1..n); SUM(u[i]) = 1; SUM(A) REL Q; ANY(F); K <= L; K <= L; u[0] REL Q
    all(u[i + 1] <= S*u[i] for i in 0..n - 1); all(u[i] <= u[i - 1] for i in 1..n); all(u[i + 1] REL A for i in 0..n)
""")
_PROBABILITY = _rows("""
    E[A + B] = E[A] + E[B]; E[S*A + T] = S*E[A] + T; E[A*B] = E[A]*E[B]; E[X*Y] REL E[X]*E[Y]; E[A^2] REL E[A]^2
    E[A^2] REL 0; E[A] REL 0; E[A] REL E[B]; E[S] = S; abs(E[A]) REL E[abs(A)]; E[A*B]^2 REL E[A^2]*E[B^2]; E[A/A] = 1
    E[exp(A)] REL exp(E[A]); E[log(A)] REL log(E[A]); E[1/A] REL 1/E[A]; E[sqrt(A)] REL sqrt(E[A]); E[A - E[A]] = 0
    E[max(A, B)] REL max(E[A], E[B]); Var[A] REL 0; Var[A] = E[A^2] - E[A]^2; Var[S*A + T] = S^2*Var[A]; Var[A] REL 1/4
    Var[X + Y] REL Var[X] + Var[Y]; Var[A + B] REL 2*Var[A] + 2*Var[B]; Var[A] REL E[(A - S)^2]; P(F) REL 1; P(F) REL 0
    P(F) + P(not F) = 1; P(F or G) REL P(F) + P(G); P(F and G) REL P(F)*P(G); P(F) = E[ind(F)]; P(A = S) = 0
    P(A >= S) REL E[A]/S; P(A > S) REL P(A >= S); P(abs(A - E[A]) >= S) REL Var[A]/S^2; P(A >= E[A]) REL 0
    P(A >= S) REL exp(-T*S)*E[exp(T*A)]; E[exp(S*X)] REL 1; E[exp(S*X)] REL exp(S^2/2); E[X] REL S; E[X^2] REL S
    E[1/X] REL 0; E[X^K] REL 0; Var[X] REL S; A REL E[A]; X REL 0; F; F or not F; X >= 0 or X <= 0
    sum(P(X >= i) for i in 1..n) REL E[abs(X)]; E[sum(i*A for i in 1..n)] = sum(i*E[A] for i in 1..n)
""")
_LAWS = _rows("""
    Normal(0, 1); Normal(S, T); Normal(0, a); Uniform(0, 1); Uniform(S, T); Uniform(-1, 1); Bernoulli(1/2); Bernoulli(a)
    Bernoulli(S); Binomial(n, a); Binomial(K, S); Binomial(3, 1/2); Poisson(1); Poisson(S); Exponential(1)
    Exponential(S)
""")
_ON_VARIABLES = _rows("""
    X REL 0; X >= 0; X > 0; 0 <= X <= 1; A REL B; A > 0; A >= 0; E[X] = 0; E[A] REL Q; Var[X] REL Q; P(F) REL 1/2
    independent(X, Y); independent(X, Y); X = 0 or X = 1; X REL Y; X = Y
""")
_CALCULUS = _rows("""
    INT(A + B) = INT(A) + INT(B); INT(a*A) = a*INT(A); INT(A^2) REL 0; INT(A) REL 0; abs(INT(A)) REL INT(abs(A))
    INT(A) = -integral(A, x, T, S); INT(A) = integral(A, x, S, 1) + integral(A, x, 1, T); INT(A) REL INT(B)
    INT(a) = a*(T - S); INT(1/x) = log(T/S); INT(1/x^2) = 1/S - 1/T; INT(x^a) = (T^(a + 1) - S^(a + 1))/(a + 1)
    INT(x^K) = (T^(K + 1) - S^(K + 1))/(K + 1); INT(abs(x)) REL (T^2 - S^2)/2; INT(A/A) = T - S; INT(ind(F)) REL T - S
    INT(A*B)^2 REL INT(A^2)*INT(B^2); integral(A, x, S, S) = 0; integral(A - A, x, 0, oo) = 0; INT(diff(A, x)) REL 0
    integral(exp(-S*x), x, 0, oo) = 1/S; integral(x^S, x, 1, oo) REL 0; integral(x^S, x, 0, 1) = 1/(S + 1)
    integral(A*exp(-x^2), x, -oo, oo) REL 0; integral(A, x, -oo, S) REL 0; integral(A, x, oo, S) REL 0
    integral(x*A^2, x, -1, 1) REL 0; integral(x/(1 + x^2)^S, x, -oo, oo) = 0; LIM(A + B) = LIM(A) + LIM(B); LIM(A) REL 0
    LIM(A*B) = LIM(A)*LIM(B); LIM(A/A) = 1; LIM(A^2) REL 0; LIM(A - A) = 0; LIM(0*A) = 0; LIM(sin(A)/A) REL 1
    LIM(ind(F)) REL 1; limit(x^S, x, oo) = 0; limit(S^x, x, oo) = 0; limit((1 + S/x)^x, x, oo) = exp(S)
    limit(S*x/(S*x + T), x, oo) = 1; limit(A/x, x, oo) = 0; limit(x*A, x, 0) = 0; limit(A*exp(-x), x, oo) = 0
    limit(abs(x)^S, x, 0) = 0; diff(A + B, x) = diff(A, x) + diff(B, x); diff(A*B, x) = A*diff(B, x) + B*diff(A, x)
    diff(A, x) REL 0; diff(A - A, x) = 0; diff(log(A), x) = diff(A, x)/A; diff(abs(A), x)^2 = diff(A, x)^2
    diff(x^S, x) = S*x^(S - 1); diff(ite(F, A, B), x) = ite(F, diff(A, x), diff(B, x)); diff(floor(A), x) = 0
    diff(diff(A, x), x) REL 0; diff(max(A, 0)^2, x) = 2*max(A, 0)*diff(A, x); diff(integral(exp(y), y, 0, x), x) REL 0
""")
_ORDERS = _rows("""
    A + B; A + B; A*B; A*B; A/B; 1/A; A^2; sqrt(A); A^(1/3); A^(-1/2); A^c; 2*A; 1 + A; max(A, B); min(A, B); log(A)
    log(1 + A); exp(A); A - B; A - 1; floor(A); ceil(A); c*A; abs(A - B)
""")
_RATES = _rows("""
    A RATE B; A RATE B; A RATE A + B; A + B RATE max(A, B); A*B RATE A^2 + B^2; (A + B)^c RATE A^c + B^c; A RATE 1
    log(A) RATE A^c; log(1 + A) RATE A; ceil(A) RATE A; floor(A) RATE A; min(A, B) RATE sqrt(A*B); A - B RATE A
    1 + A RATE A; c*A RATE A; A RATE A; exp(a) RATE exp(b); a^c RATE b^c; log(a) RATE log(b); 1/a RATE 1/b
    a + A RATE b + A; A RATE B RATE C; a*A RATE b*A; A <= B RATE C; A RATE B and C REL 1
""")
_ON_ORDERS = _rows("a RATE b; a RATE b; b ~~ a^Q; b ~~ a^c; b RATE A; a*b RATE 1; b = a^Q; A RATE B; b <= a")
_POSITIVE = _rows("A > 0; A > 0; A >= 1; A >= 1; A >= 2; 0 < A <= 1; A >= 0")
_SHORTHANDS = {"SUM": "sum({} for i in K..L)", "INT": "integral({}, x, S, T)", "LIM": "limit({}, x, W)"}
_SHORTHANDS |= {word.upper(): word + "({} for i in K..L)" for word in ("prod", "max", "min", "all", "any")}
_QUANTITIES = {
    "scalar": _rows("A"),
    "sums": _rows("SUM(A); SUM(A); PROD(A); MAX(A); MIN(A); sum(A/2^i for i in 1..oo)"),
    "probability": _rows("E[A]; E[A]; P(F); Var[A]"),
    "calculus": _rows("INT(A); INT(A); integral(A*exp(-x), x, 0, oo); LIM(A); diff(A, x)"),
}
_OWN = {
    "scalar": _rows("a; a; a; b; b; c; n"),
    "sums": _rows("u[i]; u[i]; u[i]; v[i]; i; i; u[i - 1]; a; n"),
    "probability": _rows("X; X; X; X; Y; Y; a"),
    "calculus": _rows("x; x; x; x; x; a"),
    "rates": _rows("a; a; b; b; n"),
}
AREAS = tuple(_OWN)


def _expanded(pattern: str) -> str:
    """Writes out `SUM(...)` and its like, innermost first."""
    while found := [*re.finditer(rf"\b({'|'.join(_SHORTHANDS)})\(", pattern)]:
        start = end = found[-1].end()
        while pattern.count(")", start, end + 1) <= pattern.count("(", start, end + 1):
            end += 1
        pattern = (
            pattern[: found[-1].start()] + _SHORTHANDS[found[-1][1]].format(pattern[start:end]) + pattern[end + 1 :]
        )
    return pattern


class Writer:
    """Fills in patterns. A letter keeps its term from the claim to the hypotheses."""

    def __init__(self, random: Random, area: str, leaves: list[str] | None = None) -> None:
        self.random, self.area, self.leaves = random, area, leaves or _OWN[area]
        self.chosen: dict[str, str] = {}

    def term(self, depth: int, leaves: list[str]) -> str:
        if depth <= 0:
            return self.random.choice(leaves)
        pattern = self.random.choice(_ORDERS if self.area == "rates" else _TERMS)
        return self._filled(pattern, {}, lambda: self.random.randrange(depth), leaves)

    def _filled(self, pattern: str, chosen: dict[str, str], depth: Callable[[], int], leaves: list[str]) -> str:
        choice = self.random.choice

        def part(letter: str) -> str:
            if letter in "FG":
                return self._filled(choice(_FORMULAS if depth() else _FORMULAS[:-4]), {}, lambda: 0, leaves)
            if letter in "ST":
                return choice(_NUMERALS) if self.random.random() < 0.5 else self.term(choice((0, 0, 1)), ["a", "b"])
            if letter in "ABC":
                return self.term(depth(), leaves)
            lists = {
                "K": "1; 1; 1; 0; 0; 2; m; n; -1",
                "L": "n; n; n; n; n - 1; n + 1; m; 3",
                "W": "0; 0; oo; oo; -oo; 1; a",
            }
            return choice(_NUMERALS if letter == "Q" else _rows(lists[letter]))

        def replaced(match: re.Match[str]) -> str:
            if match[0] in ("REL", "RATE"):
                return choice(_rows("<=; <=; <=; >=; >=; >=; <; >; =; !=" if match[0] == "REL" else "<~; <~; >~; ~~"))
            if match[0] not in chosen:
                chosen[match[0]] = f"({part(match[0])})"
            return chosen[match[0]]

        return re.sub(r"\b(REL|RATE|[ABCFGKLQSTW])\b", replaced, _expanded(pattern))

    def fill(self, patterns: list[str], **fixed: str) -> str:
        chosen = {letter: f"({text})" for letter, text in fixed.items()} or self.chosen
        return self._filled(
            self.random.choice(patterns), chosen, lambda: self.random.choice((0, 0, 1, 1, 2)), self.leaves
        )

    def hypotheses(self, claim: str) -> list[str]:
        random, area = self.random, self.area
        patterns = {"scalar": _RANGES, "sums": _ON_SEQUENCES, "probability": _ON_VARIABLES, "rates": _ON_ORDERS}
        given = [self.fill(patterns[area]) for _ in range(random.choice((0, 1, 1, 2)) if area in patterns else 0)]
        if area == "calculus" and "S" in self.chosen and "T" in self.chosen and random.random() < 0.4:
            given.append(self.fill(["S < T", "S <= T", "0 < S < T"]))
        for name in "XY":
            if name in names(*map(parse, [claim, *given])):
                given.append(f"{name} ~ {self.fill(_LAWS)}" if random.random() < 0.35 else f"{name} in Random")
        used = names(*map(parse, [claim, *given]))
        for name in (x for x in used if x in "abc" or (x == "x" and claim.startswith("diff"))):
            if area == "rates" or random.random() < 0.75:
                given.append(
                    self.fill(_POSITIVE if area == "rates" else _RANGES, A=name, B="b" if name == "a" else "a")
                )
        for name in (x for x in used if x in "mn"):
            given.append(f"{name} in {random.choice(('Nat', 'Nat', 'Nat', 'Int'))}")
            given += [f"{name} >= {random.choice((1, 1, 2))}"] * (random.random() < (0.9 if area == "rates" else 0.5))
        given += ["c in Const"] * (area == "rates" and "c" in used and random.random() < 0.8)
        return random.sample(given, len(given))


def _bound(quantity: str, given: list[str], random: Random) -> str:
    """A claim about `quantity` that is at, just inside or just outside the extreme value among a few samples."""
    problem, values = Problem(Statement(tuple(given), f"{quantity} >= 0"), steps=6000), []
    for world in islice(Sampler(problem, random).worlds(8), 16):
        with suppress(Undefined, Unsure):
            values.append(nearest(Evaluation(world, problem.budget).value(parse(quantity))))
    upper = random.random() < 0.5
    edge = (max if upper else min)(values or [Fraction(0)])
    margin = random.choice((0, 0, 1, 1, 1, -1)) * max(abs(edge), Fraction(1)) / 10 ** random.choice((0, 1, 2, 4, 8))
    edge += margin if upper else -margin
    decimal = f"{Decimal(edge.numerator) / edge.denominator:.{random.choice((2, 4, 10))}g}"
    if len(set(values)) == 1 and random.random() < 0.4:
        return f"{quantity} ~= {decimal}"
    sign = random.choice(("<=", "<=", "<") if upper else (">=", ">=", ">"))
    return f"{quantity} {sign} {edge if edge.denominator < 1000 and abs(edge) < 1e9 else decimal}"


def generated(area: str, random: Random) -> Statement:
    closed = area == "scalar" and random.random() < 0.12
    writer = Writer(random, area, [f"({q})" for q in _NUMERALS] if closed else None)
    if area != "rates" and random.random() < 0.3:
        quantity = writer.fill(_QUANTITIES[area]) if area != "scalar" else writer.term(3, writer.leaves)
        given = writer.hypotheses(quantity)
        claim = _bound(quantity, given, random)
    else:
        laws = {"scalar": _SCALAR, "sums": _SUMS, "probability": _PROBABILITY, "calculus": _CALCULUS, "rates": _RATES}
        claim = writer.fill(laws[area])
        given = writer.hypotheses(claim)
    return Statement.of(Statement(tuple(given), claim).trees)
