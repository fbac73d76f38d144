"""Formulas as trees, and their text in the statement language."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple


class Tree(NamedTuple):
    """`op` says what `text` and `args` are:

    number, symbol   the numeral or the name
    member           `text` is a name that ends in `_`, `()` or `_()`: x_i, f(x) or f_i(x), whose meaning is not known
    opaque           a quantity that is not looked into; each `#` of `text` stands for one of `args`
    entry            a member of a sequence, as the statement language has it
    function         a function of the statement language
    add, mul, neg, div, pow, infinity
    sum, prod, max, min, all, integral, limit, diff   these bind `text` in their first argument
    E, P, Var, Cov   `text` is the whole as written, for when it is not looked into
    relation         `text` is a comparison, `in` or `~`
    set              a name such as `Nat`, the brackets of an interval, or `{}`
    and, or, given
    either           two readings; the second holds if the choice named by `text` goes the other way
    """

    op: str
    text: str = ""
    args: tuple[Tree, ...] = ()

    def walk(self) -> Iterator[Tree]:
        stack = [self]
        while stack:
            tree = stack.pop()
            stack += reversed(tree.args)
            yield tree

    def map(self, change: Callable[[Tree], Tree]) -> Tree:
        return Tree(self.op, self.text, tuple(map(change, self.args))) if self.args else self


BINDERS = ("sum", "prod", "max", "min", "all", "integral", "limit", "diff")
OVER_INTEGERS = BINDERS[:5]
AVERAGES = ("E", "P", "Var", "Cov")
UNKNOWNS = ("symbol", "member", "opaque")
ORDERS = ("<", "<=", ">", ">=")
RATES = ("<~", ">~", "~~")
INFINITY = Tree("infinity")


def number(text: object) -> Tree:
    return Tree("number", str(text))


def symbol(name: str) -> Tree:
    return Tree("symbol", name)


def node(op: str, *args: Tree) -> Tree:
    return Tree(op, "", args)


def function(name: str, *args: Tree) -> Tree:
    return Tree("function", name, args)


def relation(left: Tree, sign: str, right: Tree) -> Tree:
    return Tree("relation", sign, (left, right))


def among(subject: Tree, name: str) -> Tree:
    return relation(subject, "in", Tree("set", name))


ZERO, ONE, TWO = number(0), number(1), number(2)


def squared(tree: Tree) -> Tree:
    return node("pow", tree, TWO)


def is_name(tree: Tree) -> bool:
    return tree.op in ("symbol", "member")


def is_numeral(tree: Tree) -> bool:
    return tree.op == "number" or (tree.op == "neg" and tree.args[0].op == "number")


def free(tree: Tree) -> set[str]:
    """The free symbols, those in subscripts and opaque parts included."""
    if tree.op == "symbol":
        return {tree.text}
    parts = [free(arg) for arg in tree.args]
    if tree.op in BINDERS:
        parts[0].discard(tree.text)
    return set().union(*parts)


def names(tree: Tree) -> set[str]:
    """The free symbols, and the names of the families and opaque parts."""
    return free(tree) | {part.text for part in tree.walk() if part.op in ("member", "opaque", "entry")}


def size(tree: Tree) -> int:
    return sum(1 for _ in tree.walk())


def substitute(tree: Tree, values: Mapping[str, Tree]) -> Tree:
    if tree.op == "symbol":
        return values.get(tree.text, tree)
    if tree.op not in BINDERS:
        return tree.map(lambda arg: substitute(arg, values))
    inner, name = {key: value for key, value in values.items() if key != tree.text}, tree.text
    taken = set().union(*(free(value) for key, value in inner.items() if key in free(tree.args[0])))
    while name in taken:
        name += "_"
        inner[tree.text] = symbol(name)
    return Tree(tree.op, name, (substitute(tree.args[0], inner), *(substitute(arg, values) for arg in tree.args[1:])))


def chosen(tree: Tree, choice: str = "") -> Tree:
    """The reading in which `choice` goes the other way, and every other choice the usual way."""
    if tree.op == "either":
        return chosen(tree.args[tree.text == choice], choice)
    return tree.map(lambda arg: chosen(arg, choice))


def choices(tree: Tree) -> set[str]:
    return {part.text for part in tree.walk() if part.op == "either"}


_LEVELS = {"or": 0, "and": 1, "given": 1, "relation": 2, "add": 3, "neg": 4, "mul": 4, "div": 4, "pow": 5}


def _operand(tree: Tree, level: int) -> str:
    text = show(tree)
    return f"({text})" if _LEVELS.get(tree.op, 6) < level else text


def _binder(tree: Tree) -> str:
    name, (body, *ends) = tree.text, map(show, tree.args)
    if tree.op in OVER_INTEGERS:
        return f"{tree.op}({body} for {name} in {ends[0]}..{ends[1]})"
    if tree.op == "diff":
        return f"diff({body}, {name})" if ends[0] == name else f"derivative(({body} for {name} in Real), {ends[0]})"
    if tree.op == "integral":
        return f"integral({body}, {name}, {ends[0]}, {ends[1]})"
    return f"limit({body} for {name} in Nat)" if ends[1] == "Nat" else f"limit{ends[1]}({body}, {name}, {ends[0]})"


def _member(tree: Tree) -> str:
    name, parts = tree.text.removesuffix("()"), [show(arg) for arg in tree.args]
    count = len(parts) if name == tree.text else int(name.endswith("_"))
    index = ",".join(parts[:count]).replace(" ", "")
    name += index if not index or index.isalnum() else "{" + index + "}"
    return name + (f"({', '.join(parts[count:])})" if tree.text.endswith("()") else "")


def show(tree: Tree) -> str:
    op, text, args = tree
    if op in ("number", "symbol") or (op in ("set", "function") and not args):
        return text
    if op == "add":
        terms = [f"- {_operand(a.args[0], 4)}" if a.op == "neg" else f"+ {_operand(a, 4)}" for a in args[1:]]
        return " ".join([_operand(args[0], 3), *terms])
    if op == "mul":
        return "*".join(
            _operand(arg, 5 if arg.op == "neg" or (k and arg.op == "div") else 4) for k, arg in enumerate(args)
        )
    if op == "neg":
        return "-" + _operand(args[0], 5 if args[0].op == "neg" else 4)
    if op == "div":
        return f"{_operand(args[0], 4)}/{_operand(args[1], 5)}"
    if op == "pow":
        return f"{_operand(args[0], 6)}^{_operand(args[1], 6)}"
    if op in ("relation", "and", "or", "given"):
        return f" {text or op} ".join(_operand(arg, _LEVELS[op] + 1) for arg in args)
    if op in BINDERS:
        return _binder(tree)
    if op == "member":
        return _member(tree)
    if op == "opaque":
        fillers = iter(_operand(arg, 6) for arg in args)
        return re.sub("#", lambda _: next(fillers, "#"), text)
    if op in ("either", "infinity"):
        return show(args[0]) if args else "oo"
    listed = ", ".join(map(show, args))
    if op == "set":
        return text[0] + listed + text[1]
    return f"{text if op in ('function', 'entry') else op}" + (
        f"[{listed}]" if op in ("entry", "E", "Var") else f"({listed})"
    )
