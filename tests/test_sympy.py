import pytest
import sympy as s

from lemmacheck import InputError, prove
from lemmacheck.symbolic import statement_texts

x, y = s.symbols("x y")
p, n, i = s.Symbol("p", positive=True), s.Symbol("n", integer=True, nonnegative=True), s.Symbol("i", integer=True)


@pytest.mark.parametrize(
    ("claim", "given", "verdict"),
    [
        (s.log(p) <= p - 1, (), "proved"),
        (s.log(x) <= x - 1, (), "undefined"),
        (s.log(x) <= x - 1, x > 0, "proved"),
        (n**2 >= n, (), "proved"),
        (p**2 >= p, [p > 0], "refuted"),
        (x**2 >= 0.1 * x, ["x >= 1/10"], "proved"),
        (s.Ne(s.Symbol("k", odd=True), 2, evaluate=False), (), "proved"),
        (s.Symbol("e") > 2, (), "refuted"),
        (s.Symbol(r"\alpha_{1}") * y <= s.Symbol(r"\alpha_{1}") ** 2 + y**2, (), "proved"),
        (s.Le(0, s.IndexedBase("E", positive=True)[n], evaluate=False), (), "proved"),
        (s.Piecewise((x, x > 0), (-x, True)) >= s.Abs(x), (), "proved"),
        (s.Piecewise((x, x > 0)) >= 0, (), "undefined"),
        (s.Implies((x > 1) & (y > 1), x * y > 1), (), "proved"),
    ],
)
def test_relations_and_assumptions(claim, given, verdict):
    assert prove(claim, given).verdict == verdict


@pytest.mark.parametrize(
    ("claim", "text"),
    [
        (s.Eq(s.Sum(i**2, (i, 1, n)), x), "sum(i^2 for i in 1..n) = x"),
        (s.Eq(s.Limit(s.sin(x) / x, x, 0), 1), "limit_right(sin(x)/x, x, 0) = 1"),
        (s.Eq(s.Integral(s.exp(-x), (x, 0, s.oo)), s.E, evaluate=False), "integral(exp(-x), x, 0, oo) = e"),
        (s.Eq(s.Derivative(x**3, x, 2), 6 * x), "diff(diff(x^3, x), x) = 6*x"),
    ],
)
def test_binders_are_printed(claim, text):
    assert statement_texts(claim, [])[0] == text


@pytest.mark.parametrize(
    ("claim", "given", "words"),
    [
        (p > 0, (), "True or False"),
        (x > 0, [x != y], "True or False"),
        ("p^3 > 0", [p > 0], "True or False"),
        (x > s.Symbol("x", real=True), (), "two different"),
        (s.gamma(p) > x, (), "no form"),
        (s.Symbol("q", prime=True) > x, (), "prime=True"),
        (s.Symbol("z", complex=True) > x, (), "not assumed real"),
        (3, (), "string or a SymPy relation"),
    ],
)
def test_what_would_change_its_meaning_is_refused(claim, given, words):
    with pytest.raises(InputError, match=words):
        prove(claim, given)
