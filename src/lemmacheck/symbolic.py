"""SymPy relations as statement text. SymPy decides nothing here: what it prints is parsed as any text is."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import sympy
from sympy.core.function import AppliedUndef
from sympy.printing.str import StrPrinter

from lemmacheck.errors import InputError
from lemmacheck.syntax.scope import Scope

_CALLS = {
    **{name: name for name in ("exp", "log", "sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh")},
    **{name: name for name in ("erf", "floor", "factorial", "binomial")},
    **{"Abs": "abs", "Min": "min", "Max": "max", "ceiling": "ceil"},
}
_FORMS = {
    "Exp1": "e",
    "Pi": "pi",
    "Infinity": "oo",
    "NegativeInfinity": "-oo",
    "BooleanTrue": "true",
    "BooleanFalse": "false",
    "erfc": "(1 - erf({0}))",
    "cot": "(cos({0})/sin({0}))",
    "sign": "(ind({0} > 0) - ind({0} < 0))",
    "Heaviside": "ite({0} = 0, {1}, ind({0} > 0))",
    "KroneckerDelta": "ind({0} = {1})",
    "Mod": "({0} - ({1})*floor(({0})/({1})))",
    "UnevaluatedExpr": "({0})",
    "Not": "not ({0})",
    "Implies": "({0}) implies ({1})",
    "ITE": "ite({0}, {1}, {2})",
}
_SIGNS = {"zero": "= 0", "positive": "> 0", "negative": "< 0", "nonnegative": ">= 0", "nonpositive": "<= 0"}
_TAKEN = ("Real", "Int", "Nat", "Const", "Random", "Bool", "Space", "if", "iff", "given")


def _is_free_name(name: str) -> bool:
    try:
        return name not in _TAKEN and Scope().term(name).data == name
    except InputError:
        return False


class _Printer(StrPrinter):  # type: ignore[misc]
    """Prints what the language has a meaning for, and refuses the rest."""

    def __init__(self) -> None:
        super().__init__()
        self._owners: dict[str, Any] = {}
        self._names: dict[Any, str] = {}

    def name(self, owner: Any) -> str:
        """Of a symbol, an indexed base or a function: its own, changed if the language reads that as something else."""
        if owner not in self._names:
            written, is_dummy = str(owner.name), isinstance(owner, sympy.Dummy)
            if not is_dummy and self._owners.setdefault(written, owner) != owner:
                raise InputError(
                    f"two different SymPy objects are named `{written}`; make it once, with its assumptions"
                )
            name = re.sub(r"[^\w']", "", written)
            name = name if _is_free_name(name + "_") or _is_free_name(name) else "v"
            taken = [*self._names.values(), *["E", "Var"] * isinstance(owner, sympy.IndexedBase)]
            while name in taken or not _is_free_name(name):
                name += "'"
            self._names[owner] = name
        return self._names[owner]

    def _print(self, expr: Any, **_: Any) -> str:
        kind = type(expr).__name__
        if isinstance(expr, sympy.Symbol | sympy.Idx):
            return self.name(expr.label if isinstance(expr, sympy.Idx) else expr)
        if isinstance(expr, sympy.Float):
            return repr(float(expr)) if sympy.Float(float(expr)) == expr else str(expr)
        if isinstance(expr, sympy.Rational | sympy.Add | sympy.Mul | sympy.Pow | int) and not isinstance(expr, bool):
            return str(super()._print(expr))
        if isinstance(expr, sympy.Rel):
            return f"{self._print(expr.lhs)} {expr.rel_op.replace('==', '=')} {self._print(expr.rhs)}"
        if isinstance(expr, sympy.Indexed):
            return f"{self.name(expr.base)}[{self.stringify(expr.indices, ', ', -1)}]"
        if isinstance(expr, AppliedUndef):
            return f"{self.name(expr.func)}({', '.join(map(self._print, expr.args))})"
        if type(expr).__module__.startswith("sympy."):
            if kind == "log" and len(expr.args) == 2:
                return "(log({})/log({}))".format(*map(self._print, expr.args))
            if kind in _CALLS:
                return f"{_CALLS[kind]}({', '.join(map(self._print, expr.args))})"
            if kind in _FORMS:
                return _FORMS[kind].format(*map(self._print, expr.args))
            if kind in ("And", "Or"):
                return f" {kind.lower()} ".join(
                    self._print(a) if isinstance(a, sympy.Rel) else f"({self._print(a)})" for a in expr.args
                )
            if text := self._compound(kind, expr):
                return text
        raise InputError(f"the statement language has no form for SymPy's `{expr}` ({kind}); write this one as text")

    def _compound(self, kind: str, expr: Any) -> str | None:
        if kind == "Equivalent":
            pairs = zip(expr.args, expr.args[1:])
            return " and ".join(f"(({self._print(a)}) iff ({self._print(b)}))" for a, b in pairs)
        if kind == "Piecewise":
            *cases, (text, last) = [(self._print(value), self._print(where)) for value, where in expr.args]
            text = text if last == "true" else f"ite({last}, {text}, 0/0)"
            for value, where in reversed(cases):
                text = f"ite({where}, {value}, {text})"
            return text
        if kind == "Limit":
            body, (x, at, side) = map(self._print, expr.args[:3]), expr.args[1:]
            name = "limit" if at.is_infinite else {"+": "limit_right", "-": "limit_left"}.get(str(side), "limit")
            if x.is_integer:
                return f"limit({next(body)} for {next(body)} in Nat)" if at is sympy.oo else None
            return f"{name}({', '.join(body)})"
        if kind == "Derivative":
            text = self._print(expr.expr)
            for x in expr.variables:
                text = f"diff({text}, {self._print(x)})"
            return text
        if kind in ("Sum", "Product", "Integral") and all(len(limits) == 3 for limits in expr.limits):
            forms = {"Sum": "sum({} for {} in {}..{})", "Product": "prod({} for {} in {}..{})"}
            text = self._print(expr.function)
            for limits in expr.limits:
                text = forms.get(kind, "integral({}, {}, {}, {})").format(text, *map(self._print, limits))
            return text
        return None


def _conditions(name: str, assumed: dict[str, bool]) -> tuple[bool, list[str]]:
    """Whether the values are integers, and the other assumptions, as formulas with `{0}` for a value."""
    try:
        if assumed.get("complex") and not assumed.get("real") or assumed.get("real") is False:
            raise ValueError
        facts = sympy.Symbol("x", **{**assumed, "real": True}).assumptions0
    except ValueError:
        raise InputError(f"`{name}` is not assumed real, and statements are about real numbers") from None
    kept = {"real": True}
    conditions = []
    for fact, formula in (
        *((sign, "{0} " + relation) for sign, relation in _SIGNS.items()),
        ("integer", ""),
        ("even", "floor({0}/2) = {0}/2"),
        ("odd", "floor({0}/2) != {0}/2"),
        ("noninteger", "floor({0}) != {0}"),
        ("nonzero", "{0} != 0"),
    ):
        if facts.get(fact) and not sympy.Symbol("x", **kept).assumptions0.get(fact):
            kept[fact] = True
            conditions += [formula] * bool(formula)
    if lost := sorted(facts.items() - sympy.Symbol("x", **kept).assumptions0.items(), key=lambda pair: not pair[1]):
        words = ", ".join(f"{fact}={value}" for fact, value in lost)
        raise InputError(f"the statement language cannot say what is assumed of `{name}`: {words}")
    return bool(facts.get("integer")), conditions


def _declarations(printer: _Printer, formulas: Sequence[Any]) -> Iterator[str]:
    indexed = {entry.base: len(entry.indices) for formula in formulas for entry in formula.atoms(sympy.Indexed)}
    applied = {call.func: len(call.args) for formula in formulas for call in formula.atoms(AppliedUndef)}
    free = {x for formula in formulas for x in formula.free_symbols if isinstance(x, sympy.Symbol | sympy.Idx)}
    for x in sorted(free - {base.label for base in indexed}, key=str):
        if isinstance(x, sympy.Idx) and x.lower is not None:
            raise InputError(f"the index `{x}` has a range of its own; use an integer symbol, and give the range")
        name = printer.doprint(x)
        whole, conditions = (True, []) if isinstance(x, sympy.Idx) else _conditions(name, x.assumptions0)
        yield from [f"{name} in Int"] * whole + [condition.format(name) for condition in conditions]
    for owner, arity in sorted((indexed | applied).items(), key=str):
        name, source = printer.name(owner), "Int" if owner in indexed else "Real"
        whole, conditions = _conditions(name, owner.assumptions0 if owner in indexed else owner.default_assumptions)
        if whole or owner in applied:
            yield f"{name} in {' -> '.join([source] * arity)} -> {'Int' if whole else 'Real'}"
        inputs = ", ".join(f"{name.rstrip(chr(39))}_{k}" for k in range(arity))
        value = f"{name}[{inputs}]" if owner in indexed else f"{name}({inputs})"
        yield from (f"all({condition.format(value)} for {inputs} in {source})" for condition in conditions)


def statement_texts(claim: object, given: Sequence[object]) -> tuple[str, list[str]]:
    """The claim and the hypotheses as text, after those that the symbols' assumptions make. Text stays as it is."""
    # `x > 0` is True for a positive `x`, and the assumption says as much; but an `x` in text has no assumptions.
    all_sympy = not any(isinstance(part, str) for part in (claim, *given))
    parts = [claim, *(h for h in given if not (all_sympy and h is sympy.true))]
    if any(isinstance(part, bool | sympy.logic.boolalg.BooleanAtom) for part in parts):
        raise InputError(
            "SymPy or Python turned a relation into True or False before lemmacheck saw it; "
            "keep it whole with `Le(a, b, evaluate=False)` or `Eq(a, b, evaluate=False)`, or write it as text"
        )
    for part in parts:
        if not isinstance(part, str | sympy.Basic):
            raise InputError(f"a claim or a hypothesis is a string or a SymPy relation, not {part!r}")
    printer, formulas = _Printer(), [part for part in parts if not isinstance(part, str)]
    texts = [part if isinstance(part, str) else printer.doprint(part).replace("**", "^") for part in parts]
    return texts[0], [*_declarations(printer, formulas), *texts[1:]]
