"""A proof checker and property-test harness for the inequalities of statistics and learning theory."""

from lemmacheck.api import prove
from lemmacheck.errors import InputError, LemmacheckError
from lemmacheck.outline import Lemma, cases, have, induction, lemma, let, obtain, suppose_not, take, unfold, use
from lemmacheck.run.result import Result

__all__ = [
    "InputError",
    "Lemma",
    "LemmacheckError",
    "Result",
    "cases",
    "have",
    "induction",
    "lemma",
    "let",
    "obtain",
    "prove",
    "suppose_not",
    "take",
    "unfold",
    "use",
]
