"""A document's tokens as headings, blocks and sentences of words and formulas."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lemmacheck.audit.text.tokens import PARAGRAPH, Stream, Token, is_directive, joined, spelled


class Formula(NamedTuple):
    tokens: list[Token]
    display: bool


class Sentence(NamedTuple):
    items: list[str | Formula]
    """Words in lower case, punctuation and formulas."""
    comments: list[Token]
    """Comments addressed to lemmacheck that stand in it or before it."""


class Mark(NamedTuple):
    """`kind` is `paragraph`, `item`, `heading`, `begin`, `end` or `label`."""

    kind: str
    name: str = ""
    level: int = 0
    refers: str = ""
    """For a proof with a title: the label that the title refers to, or `?`."""


_LEVELS = {"\\part": 0, "\\chapter": 1, "\\section": 2, "\\subsection": 3, "\\subsubsection": 4, "\\paragraph": 5}
_DISPLAYS = re.compile(
    r"\\begin:((?:equation|align|alignat|flalign|gather|multline|eqnarray|IEEEeqnarray|displaymath|dmath|math)\*?)"
)
_CLOSERS = {"\\[": "\\]", "\\(": "\\)"}
_SILENT = re.compile(
    r"\\(?:cite\w*|index|[vh]space|includegraphics|bibliography\w*|title|author|date|documentclass|setlength"
    r"|setcounter|pagestyle|color|textcolor|todo|marginpar|texttt|sout|st)"
)
_REFERENCE = re.compile(r"\\(?:eq|auto|c|C|page|name)?ref")
_BLOCKS = {
    "theorem": r"theorem|thm|theo|lemma|lem|prop|proposition|cor|corollary|coro|claim|fact|result|observation",
    "proof": r"proof|pf|prf|proofof|solution|soln?|answer",
    "example": r"example|eg|ex|exmp|examples|worked example",
    "definition": r"definition|defn?|defi|assumptions?|hypothesis|notation",
    "exercise": r"exercise|exer|problem|question|quiz|conjecture",
    "remark": r"remark|rem|rmk|note|aside|warning|callout",
    "table": r"tabular|tabularx|longtable",
}
_CASE_TITLE = re.compile(r"\b(?:case|when|if|for|with|regime|example)\b")
_ABBREVIATION = re.compile(r"(?:^| )(?:[a-z] \. [a-z]|eqs?|eqn|fig|sec|thm|resp|cf|vs|al|approx|ch|lem|prop|def)$")


def block_kind(name: str) -> str | None:
    return next((kind for kind, names in _BLOCKS.items() if re.fullmatch(f"(?:{names})\\*?", name)), None)


def ends_sentence(formula: Formula) -> bool:
    """Whether a full stop is the last thing printed."""
    tail = joined(token for token in formula.tokens[-60:] if not is_directive(token))
    tail = re.sub(
        r"\\(?:label|tag\*?)\{[^}]*\}|\\end:[a-zA-Z*]+|\\(?:nonumber|notag|qedhere|q?quad)|\\[\\,;]|[ }&]", "", tail
    )
    return tail.endswith(".") and not tail.endswith(("\\right.", "..", "a.s."))


class _Layout:
    def __init__(self, tokens: Iterable[Token]) -> None:
        self.stream = Stream(tokens)
        self.parts: list[Sentence | Mark] = []
        self.items: list[str | Formula] = []
        self.comments: list[Token] = []
        self.notes: list[list[Token]] = []
        """Footnotes, which are read after the sentence that they hang from."""

    def end_sentence(self) -> None:
        if self.items:
            self.parts.append(Sentence(self.items, self.comments))
            self.items, self.comments = [], []
        while self.notes:
            self.stream.push(self.notes.pop())

    def mark(self, mark: Mark) -> None:
        self.end_sentence()
        self.parts.append(mark)

    def after_display(self) -> bool:
        return bool(self.items) and isinstance(self.items[-1], Formula) and self.items[-1].display

    def formula(self, opener: Token) -> None:
        stream, text = self.stream, opener.text
        double = text == "$" and bool(stream.rest) and stream.rest[-1].text == "$" and bool(stream.pop())
        closer = "$" if text == "$" else _CLOSERS.get(text) or text.replace("begin", "end", 1)
        if "alignat" in text or "IEEE" in text:
            stream.argument()
        tokens: list[Token] = []
        depth = 0
        while stream and (token := stream.pop()).text != PARAGRAPH or stream and text.startswith("\\begin"):
            if token.text == closer and (depth <= 0 or closer != "$"):
                break
            depth += (token.text == "{") - (token.text == "}")
            tokens.append(token)
        if double:
            stream.accept("$")
        self.comments += filter(is_directive, tokens)
        formula = Formula(
            [t for t in tokens if not is_directive(t)], double or text not in ("$", "\\(", "\\begin:math")
        )
        if re.fullmatch(r"\s*\\(?:square|blacksquare|Box|qed)\s*", joined(formula.tokens[:5])):
            return self.mark(Mark("end", "proof"))
        self.items.append(formula)
        if ends_sentence(formula):
            self.stop()

    def stop(self) -> None:
        """Ends a sentence, which keeps a comment that trails its last line."""
        rest = self.stream.rest
        k = next((k for k in range(len(rest) - 1, -1, -1) if rest[k].text != " "), None)
        if k is not None and is_directive(rest[k]) and trails(rest[k]):
            self.comments.append(rest.pop(k))
        self.end_sentence()

    def opens_display(self) -> bool:
        texts = [token.text for token in self.stream.rest[:-12:-1] if token.text not in (" ", PARAGRAPH)]
        texts = [text for text in texts if not text.startswith(("%", "<!--"))]
        return texts[:1] == ["\\["] or texts[:2] == ["$", "$"] or bool(texts and _DISPLAYS.fullmatch(texts[0]))

    def environment(self, text: str) -> None:
        side, _, name = text[1:].partition(":")
        if (
            name == "document"
            and side == "begin"
            and not any(isinstance(p, Mark) and p.kind == "heading" for p in self.parts)
        ):
            self.parts, self.items = [], []
        elif kind := block_kind(name.lower()):
            title = Stream(self.stream.optional() or [] if side == "begin" else [])
            refers = "?" if re.search(r"ref|[0-9]|of ", joined(title.rest[::-1])) else ""
            while title:
                refers = title.name() if _REFERENCE.fullmatch(title.pop().text) else refers
            self.mark(Mark(side, kind, refers=refers))
        elif name in ("itemize", "enumerate", "description") and side == "end":
            self.mark(Mark("paragraph"))

    def titled(self, title: list[Token]) -> None:
        """A formula in a title may be the condition of all that follows, so it is read as a sentence."""
        start = next((k for k, token in enumerate(title) if token.text in ("$", "\\(")), None)
        if start is not None:
            is_case = _CASE_TITLE.search(joined(title[:start]).lower())
            lead = spelled("Suppose " if is_case else "We want ", title[start])
            self.stream.push([*lead, *title[start:], *spelled(" . ", title[-1])])

    def command(self, token: Token) -> None:
        stream, text = self.stream, token.text
        if text == PARAGRAPH:
            if not (self.items and self.opens_display()) and not (self.after_display() and stream.peek()[:1].islower()):
                self.mark(Mark("paragraph"))
        elif text.startswith(("\\begin:", "\\end:")):
            self.environment(text)
        elif text in _LEVELS:
            stream.accept("*")
            stream.optional()
            title = stream.argument()
            self.mark(Mark("heading", joined(title).lower(), _LEVELS[text]))
            self.titled(title)
        elif text == "\\item":
            self.mark(Mark("item"))
            self.titled(stream.optional() or [])
        elif text == "\\qed":
            self.mark(Mark("end", "proof"))
        elif text == "\\label":
            self.parts.append(Mark("label", stream.name()))
        elif text == "\\footnote":
            self.notes.append([*stream.argument(), token.saying("."), token.saying(" ")])
        elif text == "\\ensuremath":
            self.items.append(Formula(stream.argument(), False))
        elif _REFERENCE.fullmatch(text) or _SILENT.fullmatch(text):
            stream.accept("*")
            stream.optional()
            stream.argument()
            self.items += ["ref"] * bool(_REFERENCE.fullmatch(text))
        elif text == "\\%":
            self.items.append("percent")

    def word(self, token: Token) -> None:
        text, rest = token.text, self.stream.rest
        if text[0].isupper() and self.after_display():
            self.end_sentence()
        while text[0].isdigit() and rest:
            decimal = rest[-1].text == "." and len(rest) > 1 and rest[-2].text.isdigit()
            if not decimal and not rest[-1].text.isdigit():
                break
            text += rest.pop().text
        spaced = (
            not rest or rest[-1].text in (" ", PARAGRAPH, "}", ")", "'", '"', "\\footnote") or rest[-1].text[0] == "\\"
        )
        before = " ".join(item if isinstance(item, str) else "§" for item in self.items[-3:])
        abbreviated = text == "." and _ABBREVIATION.search(before) and not self.stream.peek()[:1].isupper()
        self.items.append(text.lower())
        if text in (".", "?", "!") and spaced and not abbreviated:
            self.stop()

    def read(self) -> list[Sentence | Mark]:
        while self.stream or self.notes:
            if not self.stream:
                self.end_sentence()
            token = self.stream.pop()
            if token.text in ("$", *_CLOSERS) or (token.text[0] == "\\" and _DISPLAYS.fullmatch(token.text)):
                self.formula(token)
            elif token.text[0] == "\\":
                self.command(token)
            elif is_directive(token):
                self.comments.append(token)
            elif token.text not in (" ", "{", "}", "~"):
                self.word(token)
        self.end_sentence()
        return [*self.parts, Sentence([], self.comments)]


def trails(comment: Token) -> bool:
    """Whether a comment follows other text on its line."""
    row, column = comment.source.row(comment.start)
    return bool(row[:column].strip(" \t>"))


def lay_out(tokens: Iterable[Token]) -> Iterator[Sentence | Mark]:
    """A label in running text, such as "Proof." or "Theorem 2:", opens a block as an environment does."""
    fresh = True
    for part in _Layout(tokens).read():
        if isinstance(part, Sentence) and fresh:
            lead = " ".join(item if isinstance(item, str) else "§" for item in part.items[:16])
            label = re.match(
                r"(worked example|[a-z]+)(?P<of> of [a-z]+)?(?: [0-9][0-9.]*| ref)?(?: \( [^)]*\))? [.:]", lead
            )
            if label and (kind := block_kind(label[1])):
                yield Mark("begin", kind, level=1, refers="?" if label["of"] else "")
        fresh = isinstance(part, Mark)
        yield part
