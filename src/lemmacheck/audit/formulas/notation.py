"""A formula's tokens with the typography taken out, and one spelling for each sign.

In the result `@name` is a symbol, `"word` is a word of text, and a comparison is spelled as in the statement language.
"""

import re
from collections.abc import Sequence

from lemmacheck.audit.text.tokens import PARAGRAPH, Stream, Token, joined, spelled

MAX_NESTING = 60
GREEK = re.findall(
    r"\w+",
    """alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi varpi rho varrho
    sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega
    ell""",
)
FUNCTIONS = {
    **{name: name for name in ("exp", "log", "ln", "lg", "sqrt", "erf", "max", "min", "abs")},
    **{name: name for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh", "sec", "csc", "cot")},
    **{"arcsin": "asin", "arccos": "acos", "arctan": "atan", "Var": "Var", "var": "Var", "Cov": "Cov", "cov": "Cov"},
    **{"Pr": "P", "Prob": "P", "prob": "P", "lim": "lim", "sup": "sup", "inf": "inf"},
}
COMPARISONS = ("=", "<", "<=", ">", ">=", "~=", "~~", "<~", ">~", "->")
UNCHECKED = ("\\ll", "\\gg", "\\propto", "\\equiv", "\\cong", "\\preceq", "\\succeq", "\\prec", "\\succ", "\\marked")
"""Relations that make a step which cannot be checked."""
RELATIONS = (
    *(*COMPARISONS, *UNCHECKED, "!=", ":=", "=:", "?=", "in", "~", "\\not"),
    *("\\subset", "\\subseteq", "\\supset", "\\supseteq", "\\notin", "\\gets", "\\mapsto", "\\perp"),
)
CONNECTIVES = ("\\iff", "\\implies")
OPENERS = ("(", "[", "{", "\\{", "\\lvert", "\\lVert", "\\lfloor", "\\lceil", "\\langle", "\\begin")
CLOSERS = (")", "]", "}", "\\}", "\\rvert", "\\rVert", "\\rfloor", "\\rceil", "\\rangle", "\\end")
_SPELLINGS = (
    {
        "\\" + spelling: meaning
        for meaning, spellings in {
            "<=": "le leq leqslant leqq",
            ">=": "ge geq geqslant geqq",
            "<": "lt",
            ">": "gt",
            "!=": "ne neq",
            "~=": "approx simeq approxeq thickapprox",
            "~~": "asymp",
            "<~": "lesssim",
            ">~": "gtrsim",
            "->": "to rightarrow longrightarrow downarrow uparrow searrow nearrow",
            ":=": "coloneqq coloneq triangleq defeq eqdef",
            "=:": "eqqcolon",
            "in": "in",
            "~": "sim",
            ":": "colon",
            "/": "div slash",
            "[": "lbrack",
            "]": "rbrack",
            "\\{": "lbrace",
            "\\}": "rbrace",
            "|": "vert mid",
            "\\|": "Vert parallel",
            "*": "ast star",
            "'": "prime",
            "\\cdot": "times cdotp",
            "\\frac": "dfrac tfrac cfrac nicefrac sfrac",
            "\\binom": "dbinom tbinom",
            "\\dots": "ldots cdots dotsc dotsb dotsm vdots textellipsis",
            "\\quad": "qquad",
            "\\\\": "cr newline",
            "\\gets": "leftarrow longleftarrow",
            "\\iff": "Leftrightarrow Longleftrightarrow leftrightarrow Leftarrow Longleftarrow impliedby",
            "\\implies": "Rightarrow Longrightarrow therefore",
            "\\not": "nleq ngeq nless ngtr",
            '"for': "forall",
            '"some': "exists",
            '"since': "because",
            '"mod': "pmod bmod mod",
            "@epsilon": "eps",
            "@d": "d dd",
            "\\Real": "R",
            "\\Nat": "N",
            "\\Int": "Z",
        }.items()
        for spelling in spellings.split()
    }
    | {"\\" + name: "@" + name for name in GREEK}
    | {"\\" + name: "\\" + meaning for name, meaning in FUNCTIONS.items()}
)
_IGNORED = re.compile(
    r"[ ~]|\\(?:[,;:!>/-]|par|(?:display|text|script|scriptscript)style|(?:no)?limits|nonumber|notag|qedhere"
    r"|qed|allowbreak"
    r"|(?:neg)?(?:thin|med|thick|en)space|hfill|small|footnotesize|large|Large|normalsize|rm|it|strut"
    r"|mathstrut|relax|xspace"
    r"|displaybreak|protect|square|blacksquare|Box|checkmark)"
)
_SIZES = re.compile(r"\\(?:left|right|middle|[bB]igg?[lrm]?)")
_DROPPED = re.compile(r"\\(?:label|tag|[hv]?phantom|[hv]space|color|footnote|cite\w*|mspace|index)")
_TRANSPARENT = re.compile(
    r"\\(?:boxed|ensuremath|math(?:op|rel|bin|ord|clap|rlap|llap|normal)|smash|lefteqn|underline)"
)
_TEXTS = re.compile(r"\\(?:text(?:rm|it|bf|sf|tt|sc|normal|up)?|[mh]box|emph|(?:short)?intertext)")
_UPRIGHT = ("\\mathrm", "\\operatorname", "\\mathsf", "\\mathit", "\\mathtt")
_BOLD = ("\\mathbf", "\\boldsymbol", "\\bm", "\\vec", "\\pmb", "\\overrightarrow", "\\bf")
_BLACKBOARD = ("\\mathbb", "\\mathds", "\\mathbbm", "\\Bbb")
_ACCENTS = {
    **{"\\hat": "hat", "\\widehat": "hat", "\\bar": "bar", "\\overline": "bar", "\\tilde": "tilde"},
    **{"\\widetilde": "tilde", "\\dot": "dot", "\\ddot": "ddot", "\\check": "check", "\\mathcal": "cal"},
    **{"\\mathscr": "scr", "\\mathfrak": "frak", "\\cal": "cal"},
}
_SPECIAL_LETTERS = {
    "E": "\\E",
    "P": "\\P",
    "V": "\\Var",
    "1": "\\ind",
    "I": "\\ind",
    "R": "\\Real",
    "N": "\\Nat",
    "Z": "\\Int",
}
_ROWS = re.compile(
    r"(?:aligned|align|alignat|alignedat|split|gathered|gather|equation|eqnarray|multline|multlined|flalign)\*?"
)
_WORDS = re.compile(
    r"and|or|if|for|where|with|when|since|because|as|so|then|hence|thus|otherwise|else|by|all|iff|given|while|but|is"
    r"|whenever|provided|gives|yields|implies|using|from|to|at|in|on|of|mod|bits?|nats?"
)
_FUNCTION_NAME = re.compile("(" + "|".join(sorted(FUNCTIONS, key=len, reverse=True)) + ")$")


def _named(name: str) -> str:
    """What a name set in upright letters stands for."""
    if name in FUNCTIONS:
        return "\\" + FUNCTIONS[name]
    return _SPECIAL_LETTERS[name] if name in ("E", "P", "1") else "@" + name


class _Normaliser:
    def __init__(self, tokens: Sequence[Token], depth: int) -> None:
        self.stream, self.depth = Stream(tokens), depth
        self.out: list[Token] = []

    def inner(self, tokens: Sequence[Token]) -> list[Token]:
        return normalised(tokens, self.depth + 1)

    def argument(self, command: Token) -> tuple[list[Token], Token]:
        """A command's argument, and a token that spans both."""
        argument, last = self.stream.spanned_argument()
        return argument, command._replace(end=max(last.end, command.end)) if last else command

    def add(self, token: Token, text: str | None = None) -> None:
        text = token.text if text is None else text
        last = self.out[-1] if self.out else token.saying(" ")
        merged = {"<=": "<=", ">=": ">=", ":=": ":=", "=:": "=:", "==": "=", "=>": "\\implies", "..": "\\dots"}.get(
            last.text + text
        )
        if last.text == "\\dots" and text == "." and token.start == last.end and last.end - last.start == 2:
            merged = last.text
        if merged:
            self.out[-1] = Token(merged, last.source, last.start, token.end)
        elif last.text == "\\not" and text in RELATIONS:
            self.out[-1] = last.saying("!=" if text == "=" else "\\not")
        else:
            self.out.append(token.saying(text))
        if self.out[-1].text in RELATIONS:
            while self.stream.accept("^", "_"):
                self.annotate(self.inner(self.stream.argument()))

    def annotate(self, label: list[Token]) -> None:
        """What is written over or under a relation either names the step or changes its meaning."""
        words, sign = re.sub(r"[^\w?!>-]", "", joined(label)).lower(), self.out[-1].text
        if sign == "=" and re.fullmatch("defn?|triangle|delta|vartriangle", words):
            sign = ":="
        elif words in ("?", "!", "set", "want"):
            sign = "?="
        elif sign == "->" and "->" in words:
            self.out[-1:] = [self.out[-1], *(label[0].saying(t) for t in ("\\as", "{")), *label, label[-1].saying("}")]
            return
        elif sign == "~" and re.match("iid|ind", words):
            self.out.append(self.out[-1].saying("\\iid"))
            return
        elif (sign == "->" and words) or (
            re.fullmatch("[dp]|as|law|dist|d_cal|approx", words) and label[0].text != "("
        ):
            sign = "\\marked"
        self.out[-1] = self.out[-1].saying(sign)

    def letters(self, token: Token) -> None:
        word = token.text
        known = _FUNCTION_NAME.search(word)
        if known and (known.start() == 0 or known[1] in ("log", "ln", "exp", "sin", "cos")):
            parts = [*word[: known.start()], known[1]]
        else:
            parts = (
                [word]
                if len(word) > 3
                and re.search("[aeiou]", word[1:])
                and word[1:].islower()
                and len(set(word) - set("abcde"))
                else list(word)
            )
        at = token.start
        for part in parts:
            own = token.end - token.start == len(word)
            text = _named(part) if len(part) > 1 else "@" + part
            self.add(Token(text, token.source, at, at + len(part)) if own else token.saying(text))
            at += len(part)

    def text(self, tokens: list[Token], whole: Token) -> None:
        """Words, and the formulas among them. One word with no space around it is a name."""
        content = joined(tokens)
        if re.fullmatch(r"[A-Za-z]+(?:-[A-Za-z]+)?", content) and not _WORDS.fullmatch(content):
            return self.add(whole, _named(content.replace("-", "_")))
        stream = Stream(tokens)
        while stream:
            token = stream.pop()
            if token.text in ("$", "\\("):
                self.out += [token.saying('"'), *self.inner(stream.until("$", "\\)")[0]), token.saying('"')]
            elif token.text in (".", ",", ";") and not content.strip(" .,;"):
                self.add(token)
            elif token.text == "\\%" or not (token.text[0] == "\\" or token.text in (" ", "{", "}", "~", PARAGRAPH)):
                self.add(token, '"' + token.text.lower())

    def lettered(self, command: Token) -> None:
        """A font or an accent."""
        self.stream.accept("*") if command.text == "\\operatorname" else None
        argument, whole = self.argument(command)
        content = re.sub(r"\\[,!;]|[ {}]", "", joined(argument))
        if command.text in _UPRIGHT and re.fullmatch("[A-Za-z]+", content) and not _WORDS.fullmatch(content):
            self.add(whole, _named(content))
        elif command.text in _UPRIGHT:
            self.text(argument, whole) if content.isalpha() else self.stream.push(argument)
        elif command.text in _BLACKBOARD:
            self.add(whole, _SPECIAL_LETTERS.get(content, f"\\mathbb{{{content}}}"))
        elif command.text in _BOLD:
            special = content in ("1", "E", "P", *FUNCTIONS) and command.text != "\\vec"
            self.add(whole, _named(content) if special else f"\\bold {content}")
        elif content.isdigit() and command.text in ("\\overline", "\\bar", "\\dot"):
            self.add(whole, f"\\repeating {content}")
        elif (inner := self.inner(argument)) and inner[0].text[0] == "@" and joined(inner[1:2]) in ("", "_"):
            self.add(whole, f"{inner[0].text}_{_ACCENTS[command.text]}")
            self.out += inner[1:]
        else:
            self.out += [whole, whole.saying("{"), *inner, whole.saying("}")]

    def sized(self, size: Token) -> None:
        self.stream.skip_spaces()
        if not self.stream or self.stream.accept("."):
            return
        token = self.stream.pop()
        text, side = _SPELLINGS.get(token.text, token.text), size.text[-1].replace("t", size.text[1])
        if side in "lr" and text in ("|", "\\|") and not (side == "r" and self.stream.peek() == "_" and text == "|"):
            text = f"\\{side}{'vert' if text == '|' else 'Vert'}"
        elif side in "lr" and text in "<>":
            text = f"\\{side}angle"
        self.add(token._replace(start=min(size.start, token.start)) if size.source is token.source else token, text)

    def environment(self, token: Token) -> None:
        side, _, name = token.text.partition(":")
        if side == "\\begin" and name.startswith(("array", "alignat", "alignedat")):
            self.stream.argument()
        if not _ROWS.fullmatch(name) and not (name == "array" and (not self.out or not self.stream.peek().strip(".,"))):
            self.out += [token.saying(side), *([token.saying(f"\\{name}")] if side == "\\begin" else [])]

    def stacked(self, command: Token) -> None:
        self.stream.optional()
        label = self.inner(self.stream.argument())
        if command.text == "\\xrightarrow" and label and label[-1].source is command.source:
            command = command._replace(end=max(command.end, label[-1].end + 1))
        base = [command.saying("->")] if command.text == "\\xrightarrow" else self.inner(self.stream.argument())
        self.out += base
        if len(base) == 1 and base[0].text in RELATIONS:
            self.annotate(label)
        elif len(base) == 1 and base[0].text[0] == "\\":
            self.out += [*spelled("_{", command), *label, command.saying("}")]

    def command(self, token: Token) -> None:
        stream, text = self.stream, token.text
        if _SIZES.fullmatch(text):
            self.sized(token)
        elif _DROPPED.fullmatch(text):
            stream.accept("*")
            stream.argument()
        elif text in ("\\textcolor", "\\cancelto"):
            stream.argument()
        elif _TRANSPARENT.fullmatch(text):
            stream.push(stream.argument())
        elif text in ("\\underbrace", "\\overbrace"):
            inner, whole = self.argument(token)
            while stream.accept("_", "^"):
                stream.argument()
            stream.push([whole.saying("("), *inner, whole.saying(")")])
        elif text in ("\\stackrel", "\\overset", "\\underset", "\\xrightarrow"):
            self.stacked(token)
        elif _TEXTS.fullmatch(text):
            self.text(*self.argument(token))
        elif text in (*_UPRIGHT, *_BOLD, *_BLACKBOARD, *_ACCENTS):
            self.lettered(token)
        elif text in ("\\abs", "\\norm") and stream.peek() == "{":
            inner, whole = self.argument(token)
            bars = "vert" if text == "\\abs" else "Vert"
            stream.push([whole.saying(f"\\l{bars}"), *inner, whole.saying(f"\\r{bars}")])
        elif text in ("\\hatted", "\\barred") and self.out and self.out[-1].text[0] == "@":
            self.out[-1] = self.out[-1].saying(f"{self.out[-1].text}_{text[1:4]}")
        elif text.startswith(("\\begin:", "\\end:")):
            self.environment(token)
        else:
            self.add(token, _SPELLINGS.get(text, text))
            if text == "\\\\" and re.match(r"\[-?[0-9. ]+(?:pt|ex|em|mm|cm|in)\]", joined(stream.rest[:-12:-1])):
                stream.optional()

    def run(self) -> list[Token]:
        stream = self.stream
        while stream:
            token = stream.pop()
            thin = token.text == "\\," and self.out and self.out[-1].text.isdigit()
            if thin and re.match(r"[0-9]{3}(?![0-9])", joined(stream.rest[:-5:-1])):
                self.add(token, "\\thousands")
            elif _IGNORED.fullmatch(token.text):
                continue
            elif token.text[0] == "\\":
                self.command(token)
            elif token.text.isascii() and token.text.isalpha():
                self.letters(token)
            elif token.text == "{" and joined(stream.rest[:-3:-1]) == ",}":
                del stream.rest[-2:]
                self.add(token, "\\thousands" if re.match(r"[0-9]{3}(?![0-9])", joined(stream.rest[:-5:-1])) else ".")
            elif token.text == "{" and stream.peek() == "}" and not (self.out and self.out[-1].text in ("^", "_")):
                stream.accept("}")
            elif token.text == "," and re.fullmatch(r"(?:.*[^0-9.])?[0-9]{1,3}", joined(self.out[-4:])):
                grouped = re.match(r"[0-9]{3}(?![0-9])", joined(stream.rest[:-5:-1])) and not self.in_list()
                self.add(token, "\\thousands" if grouped else ",")
            else:
                self.add(token, "\\" + token.text if token.text in ('"', "@") else token.text)
        return self.out

    def in_list(self) -> bool:
        """Whether the number so far follows a bracket or a comma, so that the next comma may separate two."""
        before = next((t.text for t in reversed(self.out) if not t.text.isdigit() and t.text != "-"), "")
        return before in ("(", "[", "\\{", ",")


def normalised(tokens: Sequence[Token], depth: int = 0) -> list[Token]:
    return [tokens[0].saying("\\nested")] if tokens and depth > MAX_NESTING else _Normaliser(tokens, depth).run()


def outside_brackets(tokens: Sequence[Token], *texts: str) -> list[int]:
    """The positions of these tokens, where no bracket is open."""
    depth, found = 0, []
    for k, token in enumerate(tokens):
        depth -= token.text in CLOSERS
        if depth <= 0 and token.text in texts:
            found.append(k)
        depth += token.text in OPENERS
    return found


def split(tokens: Sequence[Token], *texts: str) -> list[list[Token]]:
    cuts = [-1, *outside_brackets(tokens, *texts), len(tokens)]
    return [list(tokens[start + 1 : end]) for start, end in zip(cuts, cuts[1:])]
