"""One formula in LaTeX as a text of the statement language."""

from lemmacheck.audit.formulas.chains import Chain, pieces_of
from lemmacheck.audit.formulas.links import letters_in_use, read_links
from lemmacheck.audit.formulas.parser import Lexicon
from lemmacheck.audit.text.layout import Formula
from lemmacheck.audit.text.macros import Expander
from lemmacheck.audit.text.tokens import Source, tokenize
from lemmacheck.audit.trees import Tree, choices, chosen, show
from lemmacheck.audit.verdicts.variables import indexed_families
from lemmacheck.errors import InputError

_DELIMITERS = ("$", "\\(", "\\)", "\\[", "\\]")


def _literal(tree: Tree, sequences: set[str]) -> Tree:
    """Names keep their spelling, since the other hypotheses of the statement are read apart from this one."""
    if tree.op == "opaque":
        raise InputError(f"cannot read `{show(tree)}`")
    tree = tree.map(lambda arg: _literal(arg, sequences))
    if tree.op != "member":
        return tree
    if tree.text.endswith("()"):
        return Tree("function", tree.text[:-2].rstrip("_"), tree.args)
    simple = len(tree.args) == 1 and not tree.args[0].args and tree.text not in sequences
    return Tree("symbol", show(tree)) if simple else Tree("entry", tree.text[:-1], tree.args)


def statement_text(latex: str) -> str:
    """`\\log u \\le u - 1` as `log(u) <= u - 1`. Raises `InputError` if it cannot be read, or has two readings."""
    tokens = Expander(lambda *_: []).expand(tokenize(Source.of("the formula", latex), comments=False))
    pieces = pieces_of(Formula([token for token in tokens if token.text not in _DELIMITERS], True))
    chains = [piece for piece in pieces if isinstance(piece, Chain)]
    if words := [piece for piece in pieces if isinstance(piece, str) and piece not in (",", ";", ".", "and")]:
        raise InputError(f"cannot read `{words[0]}` in `{latex}`; give each hypothesis on its own")
    if not chains or not all(chain.relations for chain in chains):
        raise InputError(f"`{latex}` needs a relation such as `=` or `\\le`")
    alone, applied = letters_in_use(chains)
    lexicon, texts = Lexicon(applied, alone, log_base="e"), list[str]()
    for chain in chains:
        links = list(read_links(chain, [], lexicon))
        sequences = {name for link in links for tree in link.trees for name in indexed_families(tree)}
        last = None
        for link in links:
            if not link.trees:
                raise InputError(f"cannot read `{latex}`: {link.reason}")
            for tree in link.trees:
                for choice in sorted(choices(tree) - {"law"}):
                    one, other = (show(chosen(tree, way)) for way in ("", choice))
                    raise InputError(f"`{latex}` may mean `{one}` or `{other}`; add brackets")
                tree = _literal(chosen(tree), sequences)
                left, right = map(show, tree.args)
                sign = ":=" if link.sign.text in (":=", "=:") else tree.text
                texts.append(f"{texts.pop() if left == last else left} {sign} {right}")
                last = right if sign not in ("in", "~", ":=") else None
    return " and ".join(texts)
