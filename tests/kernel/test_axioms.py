"""Each axiom holds on concrete models, edge cases included, and its hypotheses are met on some of them."""

import math
from random import Random

import pytest

from lemmacheck.kernel.axioms import AXIOMS, axiom_formula, total_formula
from lemmacheck.syntax.sorts import BOOL, INT, REAL
from lemmacheck.syntax.terms import ordered
from tests.kernel.language import refused, rows, term
from tests.kernel.models import CUTS, POINTS, World, finite_law

INTEGRANDS = "exp(-x^2); x*exp(-x^2); 1/(1 + x^2); -exp(-abs(x)); 0; ind(x = 1); 2/(1 + x^2); x; 1; 1/x"
MOMENTS = "x + 1/3; x^2; 1; 1/(9 + x^2); -exp(-x^2/9)"
SETS = "true; false; x > 0; 0 < x < 1; x <= 1/2; -1 <= x <= 2; abs(x) > 1"
SLOPES = rows("""
    x^2 | 2*x
    x^3 - x | 3*x^2 - 1
    atan(x) | 1/(1 + x^2)
    exp(-x^2) | -2*x*exp(-x^2)
    5 | 0
    abs(x) | ite(x < 0, -1, 1)
    1/x | -1/x^2
    ind(x > 0) | 0
""")
QUOTIENTS = rows("""
    3*x + 1 | 3 | x | 1
    1/x^2 | -2/x^3 | 1/x | -1/x^2
    2/x | -2/x^2 | 1/x | -1/x^2
    1 + 2/x | -2/x^2 | 1 + 1/x | -1/x^2
    1 + 2/x | -2/x^2 | 1/x | -1/x^2
    log(x) | 1/x | x | 1
""")
LIMITS = ("u", "v", "L")
EVALUATED = [name for name, row in AXIOMS.items() if row.kind != "cited"] + ["basel", "product-law"]


def function(text):
    return World({}).value(term(f"({text} for x in Real)"))


def drawn(sort, random):
    if sort.name == "Law":
        weights = random.choice([(1, 0, 0), (1, 1, 0), (1, 2, 1), (0, 1, 3)])
        return finite_law((w / sum(weights), x) for w, x in zip(weights, POINTS))
    if not sort.is_function:
        return random.choice({REAL: CUTS, INT: (-2, -1, 0, 0, 1, 1, 2, 3), BOOL: (False, True)}.get(sort, POINTS))
    if sort.args == (REAL, BOOL):
        return function(random.choice(SETS.split(";")))
    if sort.args == (INT, BOOL):
        start, end = random.randint(-3, 2), random.choice((2, math.inf, math.inf))
        return lambda i: start <= i <= end
    table = [drawn(sort.args[1], random) for _ in range(random.choice((1, 2, 3)))]
    return lambda x: table[int(x) % len(table)]


def world_for(name, formula, random):
    values = {v: drawn(v.sort, random) for v in ordered(formula.free)}
    named = {v.data: v for v in values}
    pool = (MOMENTS if name.startswith("law.") else INTEGRANDS).split(";")
    texts = {key: random.choice(pool) for key in "fg" if key in named and named[key].sort.args == (REAL, REAL)}
    if name in ("mean-value", "extreme-value") or name.startswith("fundamental"):
        texts = dict(zip("fg", random.choice(SLOPES)))
    if name == "area.point":
        texts = {"f": random.choice(("0", "ind(x = 1)", "ind(x = 1/2)", "ind(x >= 1)"))}
    if name == "lhopital":
        texts = dict(zip(("f", "df", "g", "dg"), random.choice(QUOTIENTS)))
    values |= {named[key]: function(text) for key, text in texts.items()}
    if name == "law.finite":
        masses = random.choice([(1, 0, 0), (0.5, 0.5, 0), (0.25, 0.25, 0.5), (2, -1, 0)])
        values[named["p"]] = lambda i: masses[i - 1]
    if name == "product-law":
        values |= {named[key]: random.choice((1, 2)) for key in "abj"}
    if limits := World(values).limits_in(formula):
        values |= {named[key]: random.choice(limits) for key in LIMITS if key in named}
    return World(values, members=lambda sort: [drawn(sort, random) for _ in range(3)])


def outcomes(name, formula, count):
    """For each world: None if it does not meet the hypotheses, and else whether the claim holds there."""
    random = Random(name)
    for _ in range(count):
        world = world_for(name, formula, random)
        met = formula.op != "implies" or world.value(formula.args[0])
        yield world.value(formula) if met else None


def trials(name):
    return 24 if name.startswith(("law.", "area", "fundamental", "basel")) else 150


@pytest.mark.parametrize("name", EVALUATED)
def test_an_axiom_holds(name):
    found = list(outcomes(name, axiom_formula(name), trials(name)))
    assert False not in found and True in found


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    rows("""
        log.inverse | x > 0 | x >= 0
        power.step | x != 0 or k >= 0 | true
        power.zero | y > 0 | y >= 0
        pi | 0 < x < pi | 0 <= x < pi
        sum.last | a <= b | a <= b + 1
        max.attained | a <= b | true
        law.binomial | k in 0..n | k in 1..n
        law.poisson | exp(m) | exp(-m)
        law.normal | 2*s^2 | s^2
        law.exponential | r*exp | exp
        induction | n >= a | true
        completeness | ; A(x); | ;
        mean-value | x in [a, b] | x in (a, b)
        lhopital | tends(f, 0) and tends(g, 0) or grows(g) | true
        area.linear | ; has_area(g, A) | ; true
        area.affine | c > 0 | c != 0
        area.dominated | has_area(g, B) | true
        fundamental.between | v - u | u - v
        fundamental.above | v - u | v
        almost.filter | p(x) and q(x) | p(x) and not q(x)
        expect.positive | almost(f(x) = 0 for x ~ mu) | all(f(x) = 0 for x in S)
        product-law | mu[j] | mu[1]
    """),
)
def test_the_models_expose_a_corrupted_axiom(name, right, wrong):
    given, claim = (text.replace(right, wrong) for text in AXIOMS[name][2:4])
    assert False in outcomes(name, total_formula(given, claim), 20 * trials(name))


def test_only_listed_axioms_exist():
    with refused("no axiom"):
        axiom_formula("false")
