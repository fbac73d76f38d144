"""Markdown, notebook cells and plain text as the tokens that the same document would have in LaTeX."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from markdown_it import MarkdownIt

from lemmacheck.audit.text.tokens import DIRECTIVE, PARAGRAPH, Source, Token, spelled, tokenize

_BLOCKS = MarkdownIt("commonmark").disable(["inline", "html_block", "reference"])
_HEADINGS = ("\\chapter", "\\section", "\\subsection", "\\subsubsection", "\\paragraph", "\\paragraph")
_PROSE_FENCE = re.compile(
    r"\{\s*(?:prf:)?(theorem|lemma|corollary|proposition|conjecture|definition|example|exercise|proof|remark|solution"
    r"|hypothesis|assumption|note|admonition|warning|tip|important|block2?|=latex|=tex)\b"
)
_DIVISIONS = {
    **{"thm": "theorem", "lem": "lemma", "cor": "corollary", "prp": "proposition", "cnj": "conjecture"},
    **{"def": "definition", "exm": "example", "exr": "exercise", "sol": "solution", "rem": "remark"},
}
_SHORT = r"(?:(?!\n[ \t>]*\n)(?s:.)){1,4000}?"
_LONG = r"(?s:.){1,20000}?"
_INLINE = re.compile(
    rf"""(?P<comment><!--(?s:.*?)(?:-->|\Z))
      | (?P<script><(?P<tag>pre|code|script|style)\b(?s:.*?)(?:</(?P=tag)>|\Z))
      | \$`(?P<quoted>[^`]+)`\$
      | (?P<code>(?<!`)(?P<ticks>`+)(?!`){_SHORT}(?<!`)(?P=ticks)(?!`))
      | \$\$(?P<display>{_LONG})\$\$
      | \\?\\\[(?P<bracket>{_LONG})\\?\\\]
      | \\?\\\((?P<paren>{_SHORT})\\?\\\)
      | (?P<environment>\\begin\{{(?P<name>(?:equation|align|alignat|flalign|gather|multline|eqnarray|aligned)\*?)\}}
                        {_LONG}\\end\{{(?P=name)\}})
      | (?P<money>\\\$ | \$(?=[0-9][0-9.,]*[kKM]?[.,;:)]?\s+[A-Za-z]{{2}}[a-z]*\s))
      | \$(?P<inline>{_SHORT})(?<!\\)\$(?![0-9])
      | (?P<dropped>\$ | </?[a-zA-Z][a-z0-9]*(?:\s[^<>$\n]*)?/?> | \]\([^()\s]*\) | \{{[#.][^{{}}\n]*\}} | [*_]+)""",
    re.VERBOSE,
)
_MATH_WORDS = r"\\[A-Za-z]+(?:\{[A-Za-z. ]*\})?|\b(?:a?(?:sin|cos|tan)h?|log|exp|max|min|sqrt|Var|Cov)\b"


class _Block(NamedTuple):
    """A stretch that the block structure gives a meaning: `kind` is `skip`, `math`, `heading` or `mark`."""

    start: int
    end: int
    kind: str
    tex: str = ""


def _markdown_blocks(text: str) -> Iterator[_Block]:
    starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    if front := re.match(r"(---|\+\+\+)[ \t]*\n(?=\w+\s*[:=])(?s:.*?)\n(?:\1|\.\.\.)[ \t]*\n", text):
        yield _Block(0, front.end(), "skip")
    for token in _BLOCKS.parse(text):
        if not token.map:
            continue
        start, second, last, end = (starts[k] for k in (token.map[0], token.map[0] + 1, token.map[1] - 1, token.map[1]))
        if token.type == "fence":
            last = last if last >= second and token.markup in text[last:end] else end
            if token.info.strip() in ("math", "{math}"):
                options = re.compile(r"(?:[ \t]*:\w+:.*\n)*").match(text, second)
                yield _Block(start, body := options.end() if options else second, "skip")
                yield from (_Block(body, last, "math"), _Block(last, end, "skip"))
            elif prose := _PROSE_FENCE.match(token.info.strip()):
                yield _Block(start, second, "skip", f"\\par\\begin{{{prose[1]}}}")
                yield _Block(last, end, "skip", f"\\end{{{prose[1]}}}\\par")
            else:
                yield _Block(start, end, "skip", PARAGRAPH)
        elif token.type == "code_block" and not re.search(r"\$\$|\$[^$\n]*[\\^][^$\n]*\$|\\[(\[]", token.content):
            yield _Block(start, end, "skip")
        elif token.type == "heading_open" and (token.markup[0] == "#" or "$$" not in text[start:end]):
            yield _Block(start, end, "heading", _HEADINGS[int(token.tag[1]) - 1])
        elif token.type == "list_item_open":
            yield _Block(start, start, "mark", "\\item")
    open_divisions = []
    for line in re.finditer(r"(?m)^:::+[ \t]*\{?[ \t]*[#.]?(?:prf:)?([a-z]*).*", text):
        if line[1]:
            open_divisions.append(_DIVISIONS.get(line[1], line[1]))
            yield _Block(*line.span(), "skip", f"\\par\\begin{{{open_divisions[-1]}}}")
        elif open_divisions:
            yield _Block(*line.span(), "skip", f"\\end{{{open_divisions.pop()}}}\\par")


def _plain_blocks(text: str) -> Iterator[_Block]:
    """A paragraph with no words is a formula, and a short line of words with no full stop is a heading."""
    for paragraph in re.finditer(r"(?m)^[ \t]*\S.*(?:\n[ \t]*\S.*)*", text):
        words = paragraph.group().strip()
        if re.search(r"\$|(?<!\\)\\[(\[]|\\begin\{(?:align\*?|equation\*?)\}|lemmacheck\s*:", words):
            continue
        prose = re.findall(
            r"\b(?:[A-Za-z][a-z]{3,}|[Ll]et|[Ff]or|[Ii][fs]|and|the|we)\b", re.sub(_MATH_WORDS, " ", words)
        )
        if not prose and re.search(r"[=<>≤≥≈]|\\[a-z]", words):
            yield _Block(*paragraph.span(), "math")
        elif re.fullmatch(r"#*\s*[A-Z0-9][^\n]{0,90}[^\s.,:;!]", words) and not re.search(
            r"[=<>≤≥]|\. [A-Z].* ", words
        ):
            yield _Block(*paragraph.span(), "heading", "\\section")
    for comment in re.finditer(r"(?m)%\s*lemmacheck\s*:.*", text):
        yield _Block(*comment.span(), "skip", comment.group())


def _math(source: Source, start: int, end: int) -> Iterator[Token]:
    """A formula's tokens, without the quotation marks of its later lines or the escapes that Markdown needs."""
    row, column = source.row(start)
    depth = re.split(r"[^>\s]", row[:column] if column else row)[0].count(">")
    marks = re.compile(rf"(?m)^(?:[ \t]*>){{1,{depth}}}|<!--.*?-->" if depth else "<!--.*?-->")
    for mark in [*marks.finditer(source.text, start, end), None]:
        for token in tokenize(source, start, mark.start() if mark else end):
            yield token.saying({"\\_": "_", "\\*": "*", PARAGRAPH: " "}.get(token.text, token.text))
        if mark:
            start = mark.end()
            yield from [Token(mark.group(), source, *mark.span())] if DIRECTIVE.match(mark.group()) else []


def _formula(source: Source, start: int, end: int, brackets: str) -> Iterator[Token]:
    yield Token("\\" + brackets[0], source, start, start)
    yield from _math(source, start, end)
    yield Token("\\" + brackets[1], source, end, end)


def _prose(source: Source, start: int, end: int) -> Iterator[Token]:
    for mark in re.compile(r"(?P<blank>\n(?:[ \t>]*\n)+(?:[ \t]*>)*|\n(?=\|))|(?m:^(?:[ \t]*>)+)|\Z").finditer(
        source.text, start, end
    ):
        yield from tokenize(source, start, mark.start(), comments=False)
        yield from [Token(PARAGRAPH, source, *mark.span())] if mark["blank"] else []
        start = mark.end()


def _inline(source: Source, match: re.Match[str]) -> Iterator[Token]:
    kind = match.lastgroup or ""
    if kind == "comment" and DIRECTIVE.match(match.group()):
        yield Token(match.group(), source, *match.span())
    elif kind == "environment":
        yield from _formula(source, *match.span(), "[]")
    elif kind in ("display", "bracket", "quoted", "paren", "inline"):
        yield from _formula(source, *match.span(kind), "[]" if kind in ("display", "bracket") else "()")
    elif kind == "code":
        yield Token("code", source, *match.span())


def _title(source: Source, place: Token) -> Iterator[Token]:
    def words(start: int, end: int) -> list[Token]:
        return spelled(" ".join(re.findall("[A-Za-z]+", source.text[start:end])) + " ", place)

    at = place.start
    yield place.saying("{")
    for match in _INLINE.finditer(source.text, place.start, place.end):
        if match.lastgroup in ("inline", "paren") and match[0].count("{") == match[0].count("}"):
            yield from (*words(at, match.start()), *_inline(source, match))
            at = match.end()
    yield from (*words(at, place.end), place.saying("}"))


def markup_tokens(source: Source, markdown: bool) -> Iterator[Token]:
    """A formula may span what looks like a list or a heading, so blocks count only where no formula is open."""
    text = source.text
    blocks = sorted(_markdown_blocks(text) if markdown else _plain_blocks(text), key=lambda block: block[:2])
    starts = [block.start for block in blocks]
    at, k, match = 0, 0, _INLINE.search(text)
    while True:
        if match and match.start() < at:
            match = _INLINE.search(text, at)
        k = max(k, bisect_right(starts, at - 1))
        if k < len(blocks) and (not match or starts[k] <= match.start()):
            block, k = blocks[k], k + 1
            yield from _prose(source, at, block.start)
            place = Token("", source, block.start, block.end)
            yield from spelled(block.tex, place)
            if block.kind == "math":
                yield from _formula(source, block.start, block.end, "[]")
            elif block.kind == "heading":
                yield from _title(source, place)
            at = block.end
        elif match:
            yield from _prose(source, at, match.start())
            yield from _inline(source, match)
            at = match.end()
        else:
            yield from _prose(source, min(at, len(text)), len(text))
            return
