"""TeX's tokens, each of which remembers where it was written."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

PARAGRAPH = "\\par"
DIRECTIVE = re.compile(r"(?:%+|<!--)\s*lemmacheck\s*:\s*(.*?)\s*(?:-->)?", re.DOTALL | re.IGNORECASE)


class Source:
    """The text of a file or of a notebook's cell. `pieces` pairs each stretch of it with its line in the file."""

    def __init__(self, file: str, pieces: Iterable[tuple[int, str]], cell: int | None = None) -> None:
        self.file, self.cell = file, cell
        self._starts, self._lines, texts = [0], [], []
        for line, text in pieces:
            self._starts.append(self._starts[-1] + len(text))
            self._lines.append(line)
            texts.append(text)
        self._starts.pop()
        self.text = "".join(texts)

    @classmethod
    def of(cls, file: str, text: str) -> Source:
        return cls(file, enumerate((line + "\n" for line in text.split("\n")), 1))

    def line(self, at: int) -> int:
        return self._lines[bisect_right(self._starts, at) - 1]

    def row(self, at: int) -> tuple[str, int]:
        """The line of text that holds this position, and the position within it."""
        start, end = self.text.rfind("\n", 0, at) + 1, self.text.find("\n", at)
        return self.text[start : end if end >= 0 else None], at - start


class Token(NamedTuple):
    """A command, a run of letters, a space or one other character."""

    text: str
    source: Source
    start: int
    end: int

    @property
    def line(self) -> int:
        return self.source.line(self.start)

    @property
    def place(self) -> str:
        return f"{self.source.file}:{self.line}"

    def saying(self, text: str) -> Token:
        return Token(text, self.source, self.start, self.end)


_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵏᵗˣᵀᵈᵐ", "₀₁₂₃₄₅₆₇₈₉₊₋ₐₑₓₕₖₗₘₙₚₛₜᵢⱼᵣ"
_CODE = r"[vV]erbatim\*?|lstlisting|minted|comment|alltt|filecontents\*?|tikzpicture|tikzcd|algorithmic|algorithm\*?"
_TOKEN = re.compile(
    rf"""(?P<code>\\begin\{{(?P<name>{_CODE})\}}(?s:.*?)(?:\\end\{{(?P=name)\}}|\Z)
               | \\(?:verb\*?|lstinline)(?P<fence>[^a-zA-Z\s{{\[]).{{0,200}}?(?P=fence)
               | \\(?:url|href)\{{[^}}\n]{{0,500}}\}})
      | (?P<plain>\\[A-Za-z@]+ | \\[!-~] | [A-Za-zÀ-ÖØ-öø-ɏ]+ | [!-$&-\[\]-~])
      | (?P<space>\\?\s+)
      | (?P<comment>%)
      | (?P<other>[{_RAISED}]+ | [{_LOWERED}]+ | (?s:.))""",
    re.VERBOSE,
)
_PASTED = {
    **dict.fromkeys("−–‐‑", "-"),
    **dict.fromkeys("·⋅∙×∗", "\\cdot"),
    **dict.fromkeys("⁄∕÷", "/"),
    **dict.fromkeys("’′", "'"),
    **dict.fromkeys("\u200b\u200c\u200d\u2060\u2061\u2062\ufeff\u00ad", ""),
    **{"≔": ":=", "≜": ":=", "≝": ":=", "√": "\\surd", "‖": "\\|", "∣": "|", "…": "\\dots", "—": "—", "∆": "\\Delta"},
    **{"𝔼": "\\mathbb{E}", "ℙ": "\\mathbb{P}", "𝟙": "\\mathbb{1}", "ε": "\\epsilon", "ϵ": "\\epsilon", "µ": "\\mu"},
    **{"φ": "\\phi", "ϕ": "\\phi", "⟹": "\\implies", "⟺": "\\iff", "⟶": "\\to", "∎": "\\qed", "□": "\\qed"},
    **{"⌊": "\\lfloor", "⌋": "\\rfloor", "⌈": "\\lceil", "⌉": "\\rceil", "⟨": "\\langle", "⟩": "\\rangle"},
    **{"\u0302": "\\hatted", "\u0304": "\\barred", "\u0305": "\\barred", "“": '"', "”": '"', "‘": "'"},
}


@cache
def _spelled(pasted: str) -> tuple[str, ...]:
    """The tokens that a Unicode character, or a run of raised or lowered ones, stands for."""
    from pylatexenc.latexencode import get_builtin_uni2latex_dict

    plain = unicodedata.normalize("NFKC", pasted).replace("−", "-")
    if pasted[0] in _RAISED + _LOWERED:
        text = ("^" if pasted[0] in _RAISED else "_") + "{" + plain + "}"
    elif len(fraction := plain.split("⁄")) == 2 and all(fraction):
        text = "\\frac{" + "}{".join(fraction) + "}"
    elif pasted in _PASTED:
        text = _PASTED[pasted]
    elif plain != pasted and len(plain) == 1 and re.match("MATHEMATICAL ITALIC|FULLW|PLANCK", unicodedata.name(pasted)):
        return (plain,) if plain.isascii() else _spelled(plain)
    elif unicodedata.combining(pasted):
        text = ""
    else:
        text = re.sub(r"^\\ensuremath\{(.*)\}$", r"\1", get_builtin_uni2latex_dict().get(ord(pasted), pasted))
    return tuple(re.findall(r"(?s)\\[A-Za-z]+|\\.|.", text))


def tokenize(source: Source, start: int = 0, end: int | None = None, comments: bool = True) -> Iterator[Token]:
    """Code is left out, and so are comments, except those addressed to lemmacheck."""
    text, at = source.text, start
    end = len(text) if end is None else end
    while match := _TOKEN.match(text, at, end):
        kind, word, start, at = match.lastgroup, match.group(), at, match.end()
        if kind == "plain":
            yield Token(word, source, start, at)
        elif kind == "space":
            yield Token(PARAGRAPH if word.count("\n") > 1 else " ", source, start, at)
        elif kind == "other":
            yield from (Token(part, source, start, at) for part in _spelled(word))
        elif kind == "comment" and not comments:
            yield Token("\\%", source, start, at)
        elif kind == "comment":
            at = end if (at := text.find("\n", start, end)) < 0 else at
            if DIRECTIVE.match(text, start, at):
                yield Token(text[start:at], source, start, at)


def spelled(text: str, place: Token) -> list[Token]:
    """The tokens of `text`, as if written at `place`."""
    return [place.saying(token.text) for token in tokenize(Source("", [(1, text)]))]


def is_directive(token: Token) -> bool:
    return token.text.startswith(("%", "<!--"))


def closing(tokens: Sequence[Token], at: int, opens: Sequence[str] = ("{",), closes: Sequence[str] = ("}",)) -> int:
    """The position of the bracket that closes the one at `at`, or the length of `tokens`."""
    depth = 0
    for k in range(at, len(tokens)):
        depth += (tokens[k].text in opens) - (tokens[k].text in closes)
        if depth <= 0:
            return k
    return len(tokens)


class Stream:
    """Tokens that are read once, from the front, and may be put back."""

    def __init__(self, tokens: Iterable[Token]) -> None:
        self.rest = list(tokens)[::-1]

    def __bool__(self) -> bool:
        return bool(self.rest)

    def pop(self) -> Token:
        return self.rest.pop()

    def push(self, tokens: Sequence[Token]) -> None:
        self.rest.extend(reversed(tokens))

    def peek(self) -> str:
        """The next text after any spaces, which stay."""
        return next((token.text for token in reversed(self.rest) if token.text != " "), "")

    def skip_spaces(self) -> None:
        while self.rest and self.rest[-1].text == " ":
            self.rest.pop()

    def accept(self, *texts: str) -> Token | None:
        if self.peek() not in texts:
            return None
        self.skip_spaces()
        return self.pop()

    def until(self, *closers: str) -> tuple[list[Token], Token | None]:
        """The tokens before the first closer outside braces, and that closer."""
        taken: list[Token] = []
        depth = 0
        while self.rest:
            token = self.rest.pop()
            if depth <= 0 and token.text in closers:
                return taken, token
            depth += (token.text == "{") - (token.text == "}")
            taken.append(token)
        return taken, None

    def spanned_argument(self) -> tuple[list[Token], Token | None]:
        """A group's content or a single character or command, and the last token that it took."""
        self.skip_spaces()
        if not self.rest or self.rest[-1].text == "}":
            return [], None
        token = self.pop()
        if token.text == "{":
            return self.until("}")
        if len(token.text) > 1 and token.text.isalpha():
            split = token.start + 1 if token.end - token.start == len(token.text) else None
            self.rest.append(Token(token.text[1:], token.source, split or token.start, token.end))
            token = Token(token.text[0], token.source, token.start, split or token.end)
        return [token], token

    def argument(self) -> list[Token]:
        return self.spanned_argument()[0]

    def optional(self) -> list[Token] | None:
        return self.until("]")[0] if self.accept("[") else None

    def name(self) -> str:
        return joined(self.argument()).strip()


def joined(tokens: Iterable[Token]) -> str:
    return "".join(token.text for token in tokens)


def as_written(tokens: Sequence[Token]) -> str:
    """The stretch of the source that these tokens came from, on one line."""
    own = [token for token in tokens if token.source is tokens[0].source]
    if not own:
        return ""
    text = own[0].source.text[min(token.start for token in own) : max(token.end for token in own)]
    return " ".join(text.split())
