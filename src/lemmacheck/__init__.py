"""A proof checker and property-test harness for the inequalities of statistics and learning theory."""

from importlib import import_module
from typing import TYPE_CHECKING

from lemmacheck.errors import InputError, LemmacheckError
from lemmacheck.outline import (
    Lemma,
    cases,
    for_large,
    have,
    induction,
    keep,
    lemma,
    let,
    obtain,
    pointwise,
    suppose_not,
    take,
    unfold,
    use,
)

# Workers and every pytest session import this package, so the rest loads on first use.
_LAZY = {
    **dict.fromkeys(("Result", "Sharpened", "prove", "sharpen"), "lemmacheck.api"),
    **dict.fromkeys(("checks", "control"), "lemmacheck.marks"),
}

if TYPE_CHECKING:
    from lemmacheck.api import Result, Sharpened, prove, sharpen
    from lemmacheck.marks import checks, control
else:

    def __getattr__(name):
        if name not in _LAZY:
            raise AttributeError(f"module 'lemmacheck' has no attribute {name!r}")
        return globals().setdefault(name, getattr(import_module(_LAZY[name]), name))

    def __dir__():
        return __all__


__all__ = [
    "InputError",
    "Lemma",
    "LemmacheckError",
    "Result",
    "Sharpened",
    "cases",
    "checks",
    "control",
    "for_large",
    "have",
    "induction",
    "keep",
    "lemma",
    "let",
    "obtain",
    "pointwise",
    "prove",
    "sharpen",
    "suppose_not",
    "take",
    "unfold",
    "use",
]
