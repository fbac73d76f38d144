"""Expands the author's macros and follows `\\input`.

Macros hide delimiters and whole environments, so this works on tokens, before anything is parsed.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from lemmacheck.audit.text.tokens import Stream, Token, joined, spelled
from lemmacheck.errors import InputError

MAX_EXPANSION = 100_000
"""Tokens that one use of a macro may produce."""
MAX_GROWTH = 50
"""All uses together may produce this many tokens for each one that was read, on top of `MAX_EXPANSION`."""

Opener = Callable[[Token, str, str], Sequence[Token]]
"""Gives the tokens of the file that a command names, with this default suffix."""

_COMMANDS = ("\\newcommand", "\\renewcommand", "\\providecommand", "\\DeclareRobustCommand")
_DOCUMENT_COMMANDS = ("\\NewDocumentCommand", "\\RenewDocumentCommand", "\\DeclareDocumentCommand")
_INPUTS = ("\\input", "\\include", "\\subfile", "\\import", "\\subimport")
_PROGRAMMING = ("\\if", "\\@", "\\expandafter", "\\csname", "\\futurelet", "\\mathchoice", "\\mathpalette", "\\If")
_STRUCTURE = (
    *("\\begin", "\\end", "\\par", "\\item", "\\label", "\\[", "\\]", "\\(", "\\)", "\\\\", "\\left", "\\right"),
    *("\\chapter", "\\section", "\\subsection", "\\subsubsection", "\\paragraph", "\\footnote", "\\qed", "\\ref"),
    *("\\eqref", "\\frac", "\\sqrt", "\\text", "\\emph", "\\cite", "\\maketitle", *_INPUTS, *_COMMANDS, "\\def"),
)
_FROZEN = "\0"
"""Marks a command that stands for LaTeX's own meaning, whatever it has been redefined to."""


class Macro(NamedTuple):
    body: Sequence[Token]
    delimiters: Sequence[str] = ()
    """For each parameter, the token that ends it, or nothing."""
    default: Sequence[Token] | None = None
    starred: bool = False


class Expander:
    def __init__(self, opener: Opener) -> None:
        self.opener = opener
        self.macros: dict[str, Macro] = {}
        self.titles: dict[str, str] = {}
        """The printed name of each environment declared by `\\newtheorem`."""
        self.allowance = MAX_EXPANSION

    def expand(self, tokens: Iterable[Token]) -> Iterator[Token]:
        stream = Stream(tokens)
        self.allowance += MAX_GROWTH * len(stream.rest)
        floor, produced, outer = len(stream.rest), 0, None
        while stream:
            token = stream.pop()
            if len(stream.rest) < floor:
                floor, produced, outer = len(stream.rest), 0, token
            if token.text[0] != "\\":
                yield token.saying(token.text[1:]) if token.text[0] == _FROZEN else token
            elif token.text in _INPUTS or token.text in ("\\usepackage", "\\RequirePackage"):
                yield from self._included(token, stream)
            elif (replacement := self._replacement(token, stream)) is None:
                yield token
            else:
                floor = min(floor, len(stream.rest))
                produced += len(replacement) + 1
                self.allowance -= len(replacement) + 1
                if produced > MAX_EXPANSION or self.allowance < 0:
                    name = token.text if token.text in self.macros else (outer or token).text
                    raise InputError(f"{(outer or token).place}: the macro `{name}` expands without end, or too far")
                stream.push(replacement)

    def _included(self, token: Token, stream: Stream) -> Iterator[Token]:
        if token.text not in _INPUTS:
            stream.optional()
            for package in stream.name().split(","):
                list(self.expand(self.opener(token, package.strip(), ".sty")))
            return
        stream.skip_spaces()
        name = stream.argument() if stream.peek() == "{" else stream.until(" ", "\\par")[0]
        name += [token.saying("/"), *stream.argument()] if token.text.endswith("import") else []
        yield from self.expand(self.opener(token, joined(self.expand(name)).strip(), ".tex"))

    def _replacement(self, token: Token, stream: Stream) -> Sequence[Token] | None:
        """What stands in place of a command, whose arguments are taken; None if it stays."""
        if token.text in self.macros:
            return self._applied(token, self.macros[token.text], stream)
        if token.text in ("\\begin", "\\end"):
            name, last = stream.spanned_argument()
            if macro := self.macros.get(f"{token.text}:{joined(name)}"):
                return self._applied(token, macro, stream)
            title = self.titles.get(joined(name), joined(name).strip())
            return [Token(f"{_FROZEN}{token.text}:{title}", token.source, token.start, (last or token).end)]
        if token.text == "\\iffalse":
            depth = 1
            while stream and depth:
                text = stream.pop().text
                opens = text.startswith("\\if") and text not in ("\\iff", "\\ifthenelse")
                depth += opens - (text == "\\fi" or (text == "\\else" and depth == 1))
            return []
        return [] if self._defined(token, stream) else None

    def _applied(self, token: Token, macro: Macro, stream: Stream) -> list[Token]:
        arguments, last = [], None
        if macro.starred:
            stream.accept("*")
            stream.optional()
        for k, delimiter in enumerate(macro.delimiters):
            if k == 0 and macro.default is not None:
                default = [token.saying(part.text) for part in macro.default]
                argument, last = stream.until("]") if stream.accept("[") else (default, None)
            else:
                argument, last = stream.until(delimiter) if delimiter else stream.spanned_argument()
            arguments.append(argument)
        use = token._replace(end=max(token.end, last.end)) if last and last.source is token.source else token
        result: list[Token] = []
        body = iter(macro.body)
        for part in body:
            following = next(body, part).text if part.text == "#" else ""
            if following in tuple("123456789"[: len(arguments)]):
                result += arguments[int(following) - 1]
            else:
                result.append(use.saying(part.text))
            if len(result) > MAX_EXPANSION:
                break
        return result

    def _store(self, name: str, macro: Macro, place: Token) -> None:
        """A macro that programs TeX is given a meaning that no formula can be read with."""
        if name in _STRUCTURE:
            return
        if any(part.text.startswith(_PROGRAMMING) and part.text != "\\iff" for part in macro.body):
            macro = Macro([place.saying(f"{_FROZEN}{name} ")])
        self.macros[name] = macro

    def _defined(self, token: Token, stream: Stream) -> bool:
        """Takes a definition, if `token` begins one."""
        command = token.text
        if command in _COMMANDS or command in ("\\newenvironment", "\\renewenvironment"):
            stream.accept("*")
            name, count, default = stream.name(), joined(stream.optional() or []).strip(), stream.optional()
            macro = Macro(stream.argument(), [""] * int(count if count in tuple("123456789") else 0), default)
            if command.endswith("environment"):
                self._environment(name, macro, stream.argument(), token)
            elif command != "\\providecommand" or name not in self.macros:
                self._store(name, macro, token)
        elif command in ("\\def", "\\gdef", "\\edef", "\\xdef"):
            name, pattern = stream.name(), [t.text for t in stream.until("{")[0] if t.text != " "]
            ends = ["".join(pattern[k + 2 : k + 3]).strip("#") for k, text in enumerate(pattern) if text == "#"]
            self._store(name, Macro(stream.until("}")[0], ends), token)
        elif command in _DOCUMENT_COMMANDS:
            name, pattern = stream.name(), stream.name().split()
            body = stream.argument()
            simple = set("".join(pattern)) <= {"m"}
            self._store(name, Macro(body if simple else [token.saying("\\if")], [""] * len("".join(pattern))), token)
        elif command == "\\let":
            name = stream.name()
            stream.accept("=")
            other = stream.name()
            if other in ("\\relax", "\\undefined", ""):
                self.macros.pop(name, None)
            else:
                self._store(name, self.macros.get(other) or Macro([token.saying(_FROZEN + other)]), token)
        elif command == "\\DeclareMathOperator":
            stream.accept("*")
            name = stream.name()
            body = [*spelled("\\operatorname{", token), *stream.argument(), token.saying("}")]
            self._store(name, Macro(body), token)
        elif command == "\\DeclarePairedDelimiter":
            name, left, right = stream.name(), joined(stream.argument()), joined(stream.argument())
            self._store(name, Macro(spelled(f"\\left{left} #1\\right{right}", token), [""], starred=True), token)
        elif command == "\\newtheorem":
            stream.accept("*")
            name = stream.name()
            stream.optional()
            self.titles[name] = stream.name().lower() or name
            stream.optional()
        else:
            return False
        return True

    def _environment(self, name: str, begin: Macro, end: list[Token], place: Token) -> None:
        """Only an environment that wraps another, or a formula, is expanded; for the rest, the name says more."""
        if name != "proof" and any(part.text in ("\\begin", "\\[", "$") for part in begin.body):
            self._store(f"\\begin:{name}", begin, place)
            self._store(f"\\end:{name}", Macro(end), place)
