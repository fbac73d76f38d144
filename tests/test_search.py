"""One statement for each method of the search. The whole corpus is run in `benchmarks/`."""

import pytest

from lemmacheck import prove

STATEMENTS = """
proved    | (a + b + c)^2 <= 3*(a^2 + b^2 + c^2)
proved    | 2*(p - r)^2 <= kl(p, r) | 0 <= p <= 1; 0 < r < 1
proved    | 1 - p + p*exp(u) <= exp(p*u + u^2/8) | 0 <= p <= 1
proved    | (1 + x)*log(1 + x) - x >= x^2/(2 + 2*x/3) | x >= 0
proved    | 1 - Phi(x) >= x/(1 + x^2)*exp(-x^2/2)/sqrt(2*pi) | x > 0
proved    | (a + b)^p <= a^p + b^p | a >= 0; b >= 0; 0 < p <= 1
proved    | sin(x) >= 2*x/pi | 0 <= x <= pi/2
proved    | n^(3/7) <= n^(4/9) | n >= 1
refuted   | x^2 != 2
refuted   | log(x) <= x^(1/100) | x > 100000
undefined | x/x = 1
proved    | c*x^2 >= 0 | c := 2
undefined | 0*c = 0 | c := 1/0
vacuous   | x = 1 | exp(x) < x
proved    | sum(1/sqrt(k) for k in 1..n) <= 2*sqrt(n) | n in Nat
proved    | sum(k*r^k for k in 1..oo) = r/(1 - r)^2 | 0 <= r < 1
proved    | sum(abs(x[i]) for i in 1..n)^2 <= n*sum(x[i]^2 for i in 1..n) | n in Nat
proved    | abs(sum(g^t*r[t] for t in 0..T)) <= 1/(1 - g) | T in Nat; 0 <= g < 1; all(abs(r[t]) <= 1 for t in 0..T)
proved    | prod(1 - x[i] for i in 1..n) >= 1 - sum(x[i] for i in 1..n) | n in Nat; all(0 <= x[i] <= 1 for i in 1..n)
proved    | f[k] >= 1 - 1/e | k in 1..oo; f[0] = 0; all(f[i + 1] - f[i] >= (1 - f[i])/k for i in 0..k - 1)
proved    | sum(binomial(n, k) for k in 0..d) <= (e*n/d)^d | n, d in Nat; 1 <= d <= n
refuted   | binomial(n, k) <= (2*n/k)^k | n, k in Nat; 1 <= k <= n
refuted   | sum(x[i] for i in 1..n)^2 <= sum(x[i]^2 for i in 1..n) | n in Nat
proved    | P(X - E[X] >= t) <= Var[X]/(Var[X] + t^2) | X in Random; t > 0
proved    | E[exp(s*X)] <= exp(s^2*(b - a)^2/8) | X in Random; a <= X <= b; E[X] = 0
proved    | E[exp(-X)] <= exp(-E[X] + E[X^2]/2) | X in Random; X >= 0
proved    | E[X^2]^3 <= E[abs(X)]^2*E[X^4] | X in Random
proved    | P(X <= a and Y <= b) >= 1 - d | X, Y in Random; P(X > a) <= d/2; P(Y > b) <= d/2
proved    | E[X] <= eps + B*d | X in Random; X <= B; 0 <= eps <= B; P(X > eps) <= d
proved    | E[abs(X - m)] = s*sqrt(2/pi) | X ~ Normal(m, s)
proved    | P(min(X, Y) > t) = exp(-2*t) | X ~ Exponential(1); Y ~ Exponential(1); independent(X, Y); t >= 0
proved    | P(X = 0) <= exp(-n*p) | n in Nat; X ~ Binomial(n, p)
refuted   | E[X*Y] = E[X]*E[Y] | X, Y in Random
refuted   | Var[X + Y] = 4 | X ~ Normal(0, 1); Y ~ Normal(0, 1); independent(X, Y)
undefined | E[exp(t*X)] > 0 | X ~ Exponential(1)
proved    | limit((x^a - 1)/a, a, 0) = log(x) | x > 0
proved    | integral(t*exp(-t^2/(2*s^2)), t, 0, oo) = s^2 | s > 0
undefined | integral(1/x^2, x, -1, 1) = -2
proved    | exp(-c*T) + 1/T <~ 1/T | c in Const; c > 0; T >= 1
proved    | a*b + 1/sqrt(n) <~ 1/sqrt(n) | n >= 1; a <~ n^(-1/4); b <~ n^(-1/4)
refuted   | exp(a) <~ exp(b) | a >= 1; b >= 1; a <~ b
refuted   | log(1 + s) ~~ s | s > 0
"""


@pytest.mark.parametrize("row", STATEMENTS.strip().splitlines())
def test_the_verdict(row):
    verdict, claim, *given = map(str.strip, row.split("|"))
    assert prove(claim, given, timeout=60).verdict == verdict
