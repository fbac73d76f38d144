import pytest

from benchmarks.records import read_cases
from lemmacheck import InputError, prove
from lemmacheck.kernel.definedness import plain
from lemmacheck.syntax.printer import show
from lemmacheck.syntax.scope import Scope
from lemmacheck.syntax.statement import read_statement


def read(claim, *given):
    return read_statement(claim, given).claim


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("x**2 == 2x", "x^2 = 2*x"),
        ("−x² ≤ a · b × c", "-(x^2) <= a*b*c"),
        ("ln(x) ≠ |y|", "log(x) != abs(y)"),
        ("\ufeffx\r\n  ≥ 0", "x >= 0"),
        ("2^3^x > n^-2", "2^(3^x) > n^(-2)"),
        ("x < 1e-3", "x < 0.001"),
    ],
)
def test_what_people_type(typed, meant):
    assert read(typed) is read(meant)


def test_a_printed_claim_reads_back_as_itself():
    for case in read_cases():
        scope = Scope()
        claim = read_statement(case.claim, case.given, scope).claim
        assert plain(scope.formula(show(claim))) is plain(claim), case.id


@pytest.mark.parametrize(
    ("claim", "words"),
    [
        ("sine(x) <= 1", "did you mean `sin`"),
        ("x + 1", "compare it"),
        ("(x <= 1", r"\)"),
        ("x > 0 & y > 0", "write `and`"),
        ("x < oo", "only a bound"),
        ("__import__('os') > 0", "cannot read|unknown function"),
        ("(" * 20_000 + "x" + ")" * 20_000 + " > 0", "nest"),
        ("x + " * 30_000 + "1 > 0", "100,000"),
    ],
    ids=lambda text: text[:20],
)
def test_an_error_names_its_cause(claim, words):
    with pytest.raises(InputError, match=words):
        read(claim)


@pytest.mark.parametrize("claim", ["9^9^9^9 > 0", "(x + y + z + 1)^100000 >= 0"])
def test_huge_terms_get_an_answer(claim):
    assert prove(claim, timeout=1).verdict in ("proved", "unknown")
