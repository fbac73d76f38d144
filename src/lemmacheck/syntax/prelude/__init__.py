"""The notions of the language that are not core operators, each defined in the language itself.

`S` and `T` are any spaces. `where` is the domain on which a notion has a value, and `defined(t)` in it stands for the
domain of `t`. A notion without a body is a primitive: the kernel's axioms say what it means.
"""

from functools import cache

from lemmacheck.syntax.prelude import conditioning, convergence, core, geometry, information, metric
from lemmacheck.syntax.terms import Definition, Term

ENTRIES = {
    entry.head.partition("(")[0]: entry
    for subject in (core, metric, geometry, conditioning, convergence, information)
    for entry in subject.NOTIONS
}
_READ: dict[str, Definition] = {}


def notion(name: str) -> Definition:
    """The definition of a notion, read on first use."""
    if name not in _READ:
        from lemmacheck.syntax.scope import read_notion

        _READ.setdefault(name, read_notion(ENTRIES[name]))
    return _READ[name]


@cache
def domain_of(name: str) -> Term | None:
    """The `where` of a notion, as a formula in its parameters."""
    from lemmacheck.syntax.scope import read_domain

    return read_domain(ENTRIES[name]) if name in ENTRIES and ENTRIES[name].where else None
