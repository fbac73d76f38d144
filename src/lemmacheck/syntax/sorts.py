"""Simple types. `Int` is a subsort of `Real`; an abstract sort is any nonempty measurable space."""

from collections.abc import Mapping


class Sort:
    """Interned, so `is` is equality. Function sorts are named `->`, sorts of probability laws `Law`."""

    __slots__ = ("args", "name", "variables")
    name: str
    args: tuple[Sort, ...]
    variables: frozenset[Sort]

    def __new__(cls, name: str, *args: Sort) -> Sort:
        known = _SORTS.get((name, args))
        if known is not None:
            return known
        if len(args) != {"->": 2, "Law": 1}.get(name, 0):
            raise ValueError(f"no such sort: {name}")
        self = object.__new__(cls)
        self.name, self.args = name, args
        abstract = not args and name not in ("Real", "Int", "Bool")
        self.variables = frozenset([self] if abstract else [v for a in args for v in a.variables])
        return _SORTS.setdefault((name, args), self)

    @property
    def is_function(self) -> bool:
        return self.name == "->"

    @property
    def is_number(self) -> bool:
        return self is REAL or self is INT

    def fits(self, other: Sort) -> bool:
        """Whether every value of this sort is a value of `other`."""
        if self.is_function and other.is_function:
            return self.args[0] is other.args[0] and self.args[1].fits(other.args[1])
        return self is other or (self is INT and other is REAL)

    def widened(self) -> Sort:
        """The largest sort that this one fits."""
        if self.is_function:
            return arrow(self.args[0], self.args[1].widened())
        return REAL if self is INT else self

    def substituted(self, sorts: Mapping[Sort, Sort]) -> Sort:
        if not self.variables:
            return self
        return Sort(self.name, *(a.substituted(sorts) for a in self.args)) if self.args else sorts.get(self, self)

    def __repr__(self) -> str:
        if self.is_function:
            source, target = self.args
            return f"({source}) -> {target}" if source.is_function else f"{source} -> {target}"
        return f"Law({self.args[0]})" if self.args else self.name


_SORTS: dict[tuple[str, tuple[Sort, ...]], Sort] = {}
REAL, INT, BOOL = Sort("Real"), Sort("Int"), Sort("Bool")
OMEGA = Sort("Omega")
"""The sample space of the variables declared `in Random`."""


def arrow(*sorts: Sort) -> Sort:
    return sorts[0] if len(sorts) == 1 else Sort("->", sorts[0], arrow(*sorts[1:]))


def law(space: Sort) -> Sort:
    return Sort("Law", space)


def match_sorts(pairs: list[tuple[Sort, Sort]]) -> dict[Sort, Sort]:
    """Values of the abstract sorts under which each second sort may fit the first. The caller checks the fit."""
    exact: dict[Sort, Sort] = {}
    loose: dict[Sort, Sort] = {}

    def visit(pattern: Sort, actual: Sort, covariant: bool) -> None:
        if pattern.variables and not pattern.args:
            (loose if covariant else exact).setdefault(pattern, actual.widened() if covariant else actual)
        elif pattern.name == actual.name:
            for k, (p, a) in enumerate(zip(pattern.args, actual.args)):
                visit(p, a, covariant and k == 1)

    for pattern, actual in pairs:
        visit(pattern, actual, True)
    return loose | exact
