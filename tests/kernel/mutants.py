"""Small faults to plant in a module: a comparison flipped, a condition or a statement dropped, a name swapped."""

import ast
import copy
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

_OPERATORS = [
    *[(ast.Lt, ast.LtE), (ast.Gt, ast.GtE), (ast.Eq, ast.NotEq), (ast.Is, ast.IsNot), (ast.In, ast.NotIn)],
    *[(ast.Add, ast.Sub), (ast.Mult, ast.Div)],
]
_NAMES = [("lt", "le"), ("eq", "ne"), ("conj", "disj"), ("all", "any"), ("forall", "exists"), ("min", "max")]
_SWAPS = {a: b for pair in (*_OPERATORS, *_NAMES) for a, b in (pair, pair[::-1])}
_SMT_WORDS = {"(<= ": "(< ", "(< ": "(<= ", "(>= ": "(> ", "(or ": "(and ", "(and ": "(or ", "(= ": "(<= "}


class Mutant(NamedTuple):
    name: str
    """The module, the function, the old code and the new: what an edit elsewhere does not change."""
    tree: ast.Module


def _with(node: ast.AST, **fields: object) -> ast.AST:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _without_each(parts: list[ast.expr]) -> Iterator[list[ast.expr]]:
    return (parts[:k] + parts[k + 1 :] for k in range(len(parts)))


def _variants(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.Compare(ops=ops):
            yield from (_with(node, ops=[*ops[:k], _SWAPS[type(op)](), *ops[k + 1 :]]) for k, op in enumerate(ops))
        case ast.BoolOp(values=values):
            yield from (_with(node, values=rest) if len(rest) > 1 else rest[0] for rest in _without_each(values))
        case ast.BinOp(op=op) if type(op) in _SWAPS:
            yield _with(node, op=_SWAPS[type(op)]())
        case ast.BinOp(op=ast.BitOr(), left=left, right=right):
            yield from (left, right)
        case ast.UnaryOp(op=ast.Not() | ast.USub(), operand=operand) if not isinstance(operand, ast.Constant):
            yield operand
        case ast.IfExp(body=body, orelse=orelse):
            yield from (body, orelse)
        case ast.If():
            yield _with(node, test=ast.Constant(False))
        case ast.Expr(value=ast.Call()) | ast.AugAssign():
            yield ast.Pass()
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=str(text)):
            for found in re.finditer("|".join(map(re.escape, _SMT_WORDS)), text):
                yield ast.Constant(text[: found.start()] + _SMT_WORDS[found[0]] + text[found.end() :])
        case ast.Call(func=ast.Name(id=name), args=args):
            if name in _SWAPS:
                yield _with(node, func=ast.Name(_SWAPS[name], ast.Load()))
            if name in ("conj", "disj", "total", "product") and isinstance(args[0], ast.List):
                yield from (_with(node, args=[_with(args[0], elts=rest)]) for rest in _without_each(args[0].elts))
            if name == "implies" and len(args) == 2:
                yield args[1]


def _slots(node: ast.AST, place: str) -> Iterator[tuple[str, list[ast.AST] | dict[str, ast.AST], int | str]]:
    """Where each node is held, but for annotations, messages and aliases of types."""
    place = f"{place}.{node.name}" if isinstance(node, ast.FunctionDef | ast.ClassDef) else place
    alias = isinstance(node, ast.Assign) and re.match(r"[A-Z][a-z]", ast.unparse(node.targets[0]))
    for field, value in ast.iter_fields(node):
        holder, keys = (value, range(len(value))) if isinstance(value, list) else (vars(node), [field])
        for key in keys if field not in ("annotation", "returns", "exc", "decorator_list") and not alias else ():
            if isinstance(holder[key], ast.AST):
                yield place, holder, key
                yield from _slots(holder[key], place)


def _text(node: ast.AST) -> str:
    return ast.unparse(node).partition("\n")[0]


def mutants(module: str, source: str) -> Iterator[Mutant]:
    """The tree of a mutant is valid until the next one is asked for."""
    tree, seen = ast.parse(source), Counter[str]()
    for place, holder, key in list(_slots(tree, module)):
        old = holder[key]
        for new in _variants(old):
            holder[key] = new
            seen[name := f"{place}: {_text(old)} => {_text(new)}"] += 1
            yield Mutant(name + f" #{seen[name]}" * (seen[name] > 1), ast.fix_missing_locations(tree))
        holder[key] = old
