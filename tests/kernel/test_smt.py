import pytest
import z3

from lemmacheck.kernel import smt
from lemmacheck.kernel.smt import MODES, Query, check_smt
from lemmacheck.syntax.terms import make
from tests.kernel.language import refused, rows, term, terms

FOLLOW = rows("""
    x < y; y <= z | x < z
    p implies q; not q | not p or false
    p iff q; q | p and true
    s = w; not (w = s) | false
    x = -3/2 | 2*x + 3 = 0 and -x = 3/2 and x + 2 > 0
    x = 1e-3 | 1000*x = 1
    x = -2 | abs(x) = 2 and abs(-x) = 2 and abs(x/4) = 1/2 and abs(-x/4) = 1/2
    x < y | min(x, y) = x and min(y, x) = x and max(x, y) = y and max(y, x) = y
    x = 2 | x^3 = 8 and x^1 = 2 and x^-2 = 1/4 and x^-1 = 1/2
    x = 0 | x^0 = 1
    x != 0 | x/x = 1 and (1/x)*x = 1
    x >= 0 | sqrt(x)^2 = x and sqrt(x) >= 0
    x < y | floor(x) <= x < floor(x) + 1
    x = 3 | ite(x > 0, 1, 0)/2 = 1/2
    m < n | m + 1 <= n
    n > 0 | n >= 1
    m <= n; m != n | m + 1/2 <= n
    x = n | floor(n) = x
    n <= m; n != m | n + 1 <= m
    n = 1 | n/2 = 1/2 and floor(n) = 1
    n >= 2 | n^-2 > 0
    x = 1 | min(min(x, 3), abs(max(x, 2)^2)) = 1
""")
DO_NOT = rows("""
    x <= y | x < y
    p or q | p
    p implies q; q | p
    x = -3/2 | x = 3/2
    x = 0 | x/x = 1
    x = 0 | x/x = 0
    x = 0 | 1/x = 0
    x = 0 | false or 1/x != 1/x
    x = 1 | x/0 = 0
    x = 1 | (x + 0)/0 != x/0 or false
    x = 0 | x^-2 >= 0
    x = 0 | x^-1 != x^-1
    x = -1 | sqrt(x)^2 = x
    x = -1 | sqrt(x) != sqrt(x)
    x = 0 | sqrt(x) > 0
    x = -8 | x^(1/3) = -2
    x = 1/2 | floor(x) = x
    x = 1 | floor(x) < x
    x < n | x + 1 <= n
    n < x | n + 1 <= x
    m < n | m + 2 <= n
    n < m | n + 2 <= m
    m = n | m < n
    m = n + 1 | m <= n
    m = n - 1 | m >= n
    n >= 2 | n^-2 <= 0
    0 <= n <= 1 | n/2 = 0
    x = 2 | x^2 = 2
    x > 1 | exp(x) > 0
    x = y | f(x) = g(y)
    all(x > 0 for x in Real) | x > 0
    x = 1 | pi < 3
""")


@pytest.fixture(autouse=True)
def forgetful():
    smt._refuted.clear()


@pytest.mark.parametrize(("facts", "goal"), FOLLOW)
def test_what_follows(facts, goal):
    check_smt(term(goal), terms(facts), (), "nlsat")


@pytest.mark.parametrize(("facts", "goal"), DO_NOT)
def test_what_does_not_follow(facts, goal):
    for _ in range(2):
        with refused("does not follow"):
            check_smt(term(goal), terms(facts), (), "nlsat")


@pytest.mark.parametrize("mode", MODES)
def test_only_integers_are_whole(mode):
    check_smt(term("n/2 > 0 and (p or not p)"), terms("n = 1"), (), mode)
    with refused():
        check_smt(term("2*x != 1"), [], (), mode)
    assert (Query(term("2*n != y"), terms("y = 1"), (), mode).run()[0] == z3.unsat) == (mode == "integer")


def test_an_opaque_term_is_any_number():
    check_smt(term("x*x < 2"), terms("x*x < 1"), terms("x*x"), "core")
    with refused():
        check_smt(term("x*x >= 0"), [], terms("x*x"), "core")


def test_a_name_with_two_sorts_is_two_variables():
    from lemmacheck.syntax.terms import var

    with refused():
        check_smt(make("eq", var("n"), term("n")), [], (), "integer")


def test_z3_gets_no_partial_operation():
    text = Query(term("x/y + x/2 + sqrt(x) + x^-2 + x^y + n/m + 0.001 > pi"), [], mode="integer").text
    assert text.count("(/") == 2 and not any(word in text for word in ("^", "div", "pi", "e-3"))


def test_giving_up_is_not_a_proof(monkeypatch):
    goal = term("a^4 + b^4 + c^4 + x^4 >= 4*a*b*c*x")
    assert Query(goal, []).run(1, 60_000)[0] == z3.unknown and not smt._refuted
    monkeypatch.setattr(Query, "run", lambda _: (z3.unknown, None))
    with refused():
        check_smt(goal, [], (), "nlsat")


def test_a_refuted_query_is_remembered_for_a_while(monkeypatch):
    smt._refuted.update(map(str, range(20_001)))
    for text in ("x*x >= 0", "x*x >= -1"):
        check_smt(term(text), [], (), "nlsat")
    assert len(smt._refuted) == 2
    monkeypatch.delattr(Query, "run")
    check_smt(term("x*x >= 0"), [], (), "nlsat")


def test_limits():
    large = term("x")
    for _ in range(20):
        large = large + large
    with refused("too large"):
        Query(term("p"), [make("lt", large, large)])
    with refused("unknown solver"):
        Query(term("p"), [], mode="trust me")
    assert len(Query(term("(((x^200)^200)^200)^200 >= x"), []).text) < 2000


def test_a_quotient_by_zero_is_an_unknown():
    assert term("x/0") in Query(term("x/0 = 0"), []).names
