import pytest

from lemmacheck.kernel.definedness import defined, holds, plain
from lemmacheck.syntax import terms
from lemmacheck.syntax.prelude import ENTRIES, domain_of, notion
from lemmacheck.syntax.sorts import INT, REAL, arrow
from lemmacheck.syntax.terms import abstract_sorts, fresh, lam, make, num, subterms, var
from tests.kernel.language import rows, term, written

HOLES = "finitely_many({0} and not x > 0 for x in Real) and has_area(log(x) for x in Real if {0})".format
LOG = "(log(a + 1/t) for t in Real)"


@pytest.mark.parametrize(
    ("text", "domain"),
    rows(f"""
        x + exp(y)*abs(z) | true
        x/x | x != 0
        0*log(x) | x > 0
        sqrt(x)^2 | x >= 0
        exp(log(x)) | x > 0
        1/(1/x) | x != 0 and 1/x != 0
        sin(asin(x)) | -1 <= x and x <= 1
        log(2) + sqrt(0) + asin(-1) + x/-2 + 2^y + 0^0 + 2^n + e^x + factorial(0) | true
        log(0) | 0 < 0
        sqrt(-1) | 0 <= -1
        asin(2) | 2 <= 1
        x/0 | 0 != 0
        0^n | 0 != 0 or n >= 0
        (-8)^(1/3) | 0 <= -8
        x^-2 | x != 0
        e^log(x) | x > 0
        factorial(n) | n >= 0
        binomial(-1, k) | 0 <= -1 and k >= 0
        factorial(x) | floor(x) = x and floor(x) >= 0
        tan(x) | cos(x) != 0
        xlogy(x, y) | x = 0 or y > 0
        xlogy(0, 1/y) | y != 0
        kl(x, y) | 0 <= x and x <= 1 and 0 < y and y < 1
        inverse(log(x)) | x > 0 and log(x) != 0
        half(log(x)) | x > 0
        first(log(i) for i in Int) | true
        u[1/x] | x != 0 and floor(1/x) = 1/x
        ite(1/z > 0, log(x), log(y)) | z != 0 and (1/z > 0 implies x > 0) and (not 1/z > 0 implies y > 0)
        1/x > 0 and log(y) > 0 | x != 0 and (1/x > 0 implies y > 0)
        1/x > 0 implies log(y) > 0 | x != 0 and (1/x > 0 implies y > 0)
        p or q or log(y) > 0 | not p implies not q implies y > 0
        p iff log(y) > 0 | y > 0
        sum(log(i) for i in 1..n) | all(i > 0 for i in 1..n)
        sum(i for i in 1..n) | true
        max(i for i in m..n) | m <= n
        any(log(i) > 0 for i in floor(1/x)..n) | x != 0 and all(i > 0 for i in floor(1/x)..n)
        any(log(i) > 0 for i in n..floor(1/y)) | y != 0 and all(i > 0 for i in n..floor(1/y))
        all(log(t) > 0 for t in Real) | all(t > 0 for t in Real)
        any(log(t) > 0 for t in Real) | all(t > 0 for t in Real)
        any(t > 0 for t in Real) | true
        E[log(X(s)) for s ~ mu] | almost(X(s) > 0 for s ~ mu) and integrable(log(X(s)) for s ~ mu)
        E[X(s) for s ~ mu] | integrable(mu, X)
        E[t for t ~ Normal(0, y)] | y > 0 and integrable(t for t ~ Normal(0, y))
        integral(log(x), x, a, oo) | {HOLES("a < x")}
        eventually(t > 0 for t in Real) | true
        limit_right(log(x), x, a) | eventually(t != 0 and a + 1/t > 0 for t in Real) and tends({LOG}, lim({LOG}))
        Dirac(log(i) for i in Int) | all(i > 0 for i in Int)
    """),
)
def test_where_a_term_has_a_value(text, domain):
    assert plain(defined(written(text))) is term(domain)


def test_a_conjunction_holds_part_by_part():
    assert holds(written("log(x) > 0 and log(y) > 0")) is term("x > 0 and log(x) > 0 and y > 0 and log(y) > 0")


def test_plain_terms_keep_their_value():
    x, y = term("x"), term("y")
    for text, wanted in [
        ("x > y", make("lt", y, x)),
        ("x >= y", make("le", y, x)),
        ("x != y", make("not", make("eq", x, y))),
        ("e^x", make("exp", x)),
        ("2^x", num(2) ** x),
        ("e*x", make("exp", num(1)) * x),
        ("-(6/3)", num(-2)),
        ("1/0", num(1) / num(0)),
        ("x/x", x / x),
        ("acos(-1)", make("pi") / 2 - make("asin", num(-1))),
        ("half(x)", written("half(x)")),
    ]:
        assert plain(written(text)) is wanted


def test_no_notion_takes_the_name_of_an_operator():
    assert not ENTRIES.keys() & {*terms._SIGNATURES, "eq", "ne", "ite", "app", "lam", "call", "num", "var", "bound"}


def _partial(sort, mark):
    """A term of this sort that has a value only where `mark` is positive."""
    if sort.is_function:
        return lam(fresh("t", sort.args[0], []), _partial(sort.args[1], mark))
    return make("ite", make("lt", make("log", mark), mark), var("one", sort), var("other", sort))


@pytest.mark.parametrize("name", sorted(ENTRIES.keys() - {"defined"}))
def test_a_notion_asks_for_the_value_of_each_argument(name):
    """A `where` replaces the domain of the body, so it must not forget a parameter, or name anything else."""
    definition, domain = notion(name), domain_of(name)
    if domain is not None:
        assert domain.free <= set(definition.params) and abstract_sorts([domain]) <= set(definition.sorts)
    for sorts in ({}, dict.fromkeys(definition.sorts, arrow(INT, REAL))):
        marks = [var(f"mark{k}") for k in range(len(definition.params))]
        args = [_partial(p.sort.substituted(sorts), mark) for p, mark in zip(definition.params, marks)]
        asked = set(subterms(defined(definition(*args, sorts=sorts))))
        assert [p for p, mark in zip(definition.params, marks) if make("lt", num(0), mark) not in asked] == []
        assert not any(t.op == "defined" for t in asked)
