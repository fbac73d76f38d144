"""What the words around a formula say that it is: a claim, a hypothesis, a goal, or a quotation.

A sentence is matched as its words in lower case, with `§k` for its k-th formula.
"""

import re
from enum import Enum
from typing import NamedTuple


class Role(Enum):
    CLAIM = "a claim"
    REASON = "a reason"
    SETTING = "a hypothesis or a definition"
    CASE = "a condition"
    GOAL = "a goal"
    EQUATION = "an equation being solved"
    QUOTED = "quoted as false"


def any_of(*alternatives: str) -> re.Pattern[str]:
    return re.compile(r"(?<![\w§])(?:" + "|".join(alternatives) + r")(?!\w)")


_NOT = r"(?:not|\w+n ' t|cannot|never|no longer)"
FALSE = any_of(
    r"tempt\w+|incorrect\w*|erroneous\w*|fallac\w+|bogus|flawed|faulty|myth|misconception|naively|mistakenly|wrongly",
    r"false(?! (?:- )?(?:positive|negative|discover|alarm|reject|accept))\w*|untrue|typo|misprint\w*|nonsense|invalid",
    rf"{_NOT} (?:be |always |generally |necessarily |in general |quite )?(?:true|hold|valid|correct|follow"
    r"|the case|right)",
    r"(?:might|may|could|would) (?:\w+ )?(?:hope|think|guess|expect|believe|conjecture|suspect|imagine|wonder"
    r"|assume)|careless\w*|hast[iy]\w*|unwary",
    r"(?:common|frequent|typical|classic|popular|easy) (?:\w+ )?(?:error|mistake|slip|pitfall|trap|blunder|guess)s?",
    r"(?:mistake|error|wrong) (?:is )?to (?:write|think|say|claim|assume|conclude|use|believe|read|take|treat|replace)",
    r"(?:is|are|be|was|were|'s|plainly|simply|just) wrong(?! (?:with|on|about|in at|at most|for at))",
    r"wrong (?:reasoning|argument|answer|formula|claim|step|identity|proof|calculation|derivation|way|bound|version)",
    r"(?:this|that|it|which|inequality|identity|claim|guess|converse|§\d+) (?:\w+ly |already )?(?:fails"
    r"|breaks down)(?! with)",
    r"counter (?:- )?example|counterexample|disprov\w+|refut\w+|too good to be true|wishful|beware|paradox\w*",
    r"(?:students?|beginners?|people) (?:\w+ )?(?:write|writes|claim|claims|think|believe|assume|argue|argues)",
    r"would be (?:\w+ )?(?:nice|convenient|pleasant|wonderful)|(?:opposite|reverse)(?: \w+)? (?:holds|is true)",
    r"(?:wrong|other) way|is reversed|disappoint\w+|were it",
    r"(?:earlier|previous|first|old) (?:version|draft|printing|edition)",
)
_RESTORES = any_of(
    r"but|instead|actually|in fact|in truth|really|rather|whereas|correct\w*|truth|right \w+ is|true \w+ is"
)
_POINTS_BACK = re.compile(
    r"(?:\W |but |however |unfortunately |alas |sadly |of course |yet |no |well )*(?:this|that|it|they|these"
    r"|not so|wrong"
    r"|false|neither|both|the (?:\w+ )?(?:inequality|identity|claim|bound|formula|guess|argument|step|equation|rule))\b"
)
_DENIES = re.compile(
    rf"(?:\W |but |alas )*(?:no [.,:!]|or (?:do|does|is|can) \w+ \?|really \?|not so|not quite|wrong"
    rf"|(?:it|they|we|you) (?:\w+ )?{_NOT} (?:so "
    r"|always )?[.:;,!])"
)
_POINTS_ON = any_of(r"following|below|here is|here ' s|next|spot|find the|goes like|as follows|what is|true or false")
_NEGATED = any_of(
    rf"{_NOT}(?! (?:hard|difficult|only|surprising|too|know))(?: \w+){{0,4}}$",
    r"(?:rather than|instead of|in place of|unlike|violat\w+|neither|nor|whether|unless|versus|as if)(?: \w+){0,3}$",
)
_GOAL = any_of(
    r"(?<!we do )(?:wants?|wanted|wish|would like|'d like|d like|hope|aim|goal|seek|demand\w*|insist|ask|asks)",
    r"needs?|needed|requir\w+|suffices?|sufficient(?! stat)|enough (?:to|that|if)|it remains|have to|has to",
    r"(?:to|must|will|shall|ll|us|now|first|next) (?:show|prove|establish|verify|check|ensure|guarantee|make"
    r"|get|achieve)",
    r"^(?:\W |\w \) )*(?:show|prove|verify|check|find|determine|decide)|must (?:satisfy|obey|have|be|hold|solve|meet)",
    r"(?:condition|requirement|constraint|criterion|target|assumption|hypothesis|event|region|set of|test|rule)s?",
    r"only (?:if|when|while|for|where)|if and only if|iff|exactly (?:when|if)|precisely (?:when|if)|equivalent\w*",
    r"subject to|s \. t \.|until|amounts to|boils down|reduces to showing|is the same as|(?:happens|occurs"
    r"|holds) (?:when|if|once)",
    r"conjectur\w+|in order (?:that|for)|stops? (?:when|once|if)|reject\w*|accept\w*",
)
_EQUATION = any_of(
    r"solv\w+|solutions? (?:of|to)|roots? of|zeros? of|fixed points?|vanish\w*|equat(?:e|es|ing)|equali[sz]\w+"
    r"|stationar\w+|critical points?",
    r"(?:to|equal to|equals|is|be) (?:zero|0)|first (?:- )?order condition|optimality|break (?:- )?even"
    r"|equations?(?! ref| \()",
    r"(?:are|be|them|two|terms|sides) equal|balanc\w+ (?:when|at|if|requires|means)|cross\w* (?:when|at"
    r"|where)|intersect\w*",
    r"(?:minim|maxim|optim)\w+ (?:\w+ ){0,2}(?:when|where|satisfies|solves)|at (?:the|an?) (?:minim|maxim"
    r"|optim|equilib)\w+",
    r"recurrence|recursion|curve|line|circle|plane|ellipse|parabola|equilibrium|steady state|indifferen\w+",
)
_REWRITES = any_of(
    r"rearrang\w+|both sides|cancel+ing|dividing|multiplying|squaring|taking logs?|taking logarithms|becomes|i \. e \."
)
_SETTING = any_of(
    r"let(?! us| ' s)|letting|suppos\w+|assum(?:e|es|ing|ed)|fix(?! the)|fixing|throughout|defin(?:e|es|ed"
    r"|ing)|denot\w+",
    r"such that|satisfying|restrict\w*|without loss of generality|wlog|normali[sz]ed? so|abbreviat\w+|model",
    r"(?:choose|chosen|choosing|pick|picked|select) (?:\S+ ){0,6}so that",
)
_NEARBY_SETTING = any_of(
    r"tak(?:e|ing)|sets?|setting|choos(?:e|ing)|pick\w*|put\w*|writ(?:e|ing)|call|consider|substitut\w+|plug\w*|say"
)
_CASE = any_of(
    r"if|when|whenever|provided|providing|as long as|so long as|as soon as|once|in case|cases?(?: \w+)? ?:?$|given that"
)
_NEARBY_CASE = any_of(r"for|with|where|at(?! most| least)|given|under|on|over|here|valid|range|regime|try")
_REASON = any_of(r"since|because|as|uses?|used|using|by|via|recall\w*|applying|from|fact that")
CONCLUDES = any_of(
    r"so|hence|thus|therefore|then|consequently|gives?|giving|yields?|yielding|implies|follows|obtain|get"
    r"|gets|have|find",
    r"shows?|says|states|satisf(?:y|ies)|leaves|equals|becomes|is|are|was|conclude|deduce|see|note|notice"
    r"|observe|indeed|always",
    r"bounds?|know|claim|reads|tells|means|computes?|produces|costs?|holds|identity|inequality|makes|leads to|by|to",
)
UNIVERSAL = any_of(
    r"(?:for|fix|take|given|let|at|and) (?:all|any|every|each|an arbitrary|arbitrary)|whatever|always|in general"
)
INTRODUCES = any_of(r"let|fix|consider|now|take|given|any|every|arbitrary|all")
ADDS = any_of(r"moreover|also|in addition|additionally|further\w*|besides|still")
LASTING = any_of(
    r"throughout|from now on|from here on|henceforth|the rest of|what follows|in (?:this|these) (?:notes?"
    r"|lecture|paper|chapter)"
)
HEDGE = any_of(
    r"(?:sufficiently|suitably|very|arbitrarily) (?:large|small|close)|(?:large|small|big|close) enough|eventually",
    r"for (?:all )?(?:large|small|big|tiny|most|some|suitable|appropriate)|there (?:exists?|is an?|is some|must)",
    r"infinitely (?:many|often)|typically|usually|in practice|with (?:high )?probability (?:at least|§\d+"
    r"|one)|w \. h \. p",
    r"with high probability|on (?:this|that|the) (?:\w+ )?event|induct\w+ (?:hypothesis|assumption)",
)
APPROXIMATE = any_of(
    r"asymptotically|roughly|approximat\w+|heuristic\w*|informal\w*|(?:first|second|leading|lowest) "
    r"(?:- )?order(?! cond)",
    r"ignor\w+|neglect\w*|up to|in the limit|negligible|pretend\w*|essentially|order of magnitude|loosely"
    r"|dropping constants",
)
OTHER_ARITHMETIC = any_of(
    r"mod|modulo|modular|(?<!logarithms )(?<!logs )in base (?:two|2)|xor",
    r"boolean|binary (?:notation|addition|arithmetic)|in binary|characteristic (?:2|two|§\d+)",
    r"finite field|floating (?:- )?point|degrees|formally|formal|ordinals?|cardinals?|p (?:- )?adic|tropical"
    r"|regulari[sz]ed sum",
)
UNIT = re.compile(
    r"(?:percent|per cent|million|billion|thousand|trillion|bits?|hours?|minutes?|days?|years?|[kcm]?m|k?g)\b"
)
ABSURD = any_of(
    r"contradict\w*|absurd\w*|impossible|to the contrary|suppose not|suppose otherwise|assume not|cannot "
    r"(?:be|happen|hold)"
)
OTHERWISE = any_of(r"^(?:\W )*(?:otherwise|else|if not)|[;,] otherwise|(?:other|remaining|opposite|second|latter) case")
INDUCTION = any_of(r"induct\w+|holds for|true for")
CHANGES = any_of(
    r"doubl\w+|halv\w+|tripl\w+|quadrupl\w+|times as|instead|increas\w+|decreas\w+|rais\w+|lower(?:ing|ed)"
    r"|reduc\w+|chang\w+",
    r"twice|tenfold|another|different|second|other|new|next|more|fewer|larger|smaller|after|now|replac\w+",
)
REFERS_BACK = re.compile(
    r"(?:\W )*(?:here|where|this|that|these|we (?:have )?used|note that|recall|(?:in |for )?the (?:\w+ ){1,2}"
    r"(?:step|line|inequality|equality|bound|identity|display)|step|inequality|both|it (?:holds|is valid))\b"
)


def is_denied(text: str) -> bool:
    """Whether this sentence takes back the one before."""
    return bool(_DENIES.match(text) or (_POINTS_BACK.match(text) and FALSE.search(text.partition("§")[0] or text)))


def announces_falsehood(text: str) -> bool:
    """Whether this sentence warns of the one after."""
    is_label = "§" not in text and len(text.split()) <= 5
    return bool(
        (FALSE.search(text) and (is_label or _POINTS_ON.search(text)))
        or re.search(r"(?:find|spot) the (?:error|mistake|flaw)", text)
    )


def is_quoted(before: str, after: str) -> bool:
    """Whether the formula between these parts of a sentence is one that the author does not believe."""
    if after.endswith("?") or _NEGATED.search(re.split(r"[,;:] |§\d+ ?", before)[-1]):
        return True
    warnings = list(FALSE.finditer(before))
    if warnings:
        return not _RESTORES.search(before, warnings[-1].end())
    return bool(FALSE.search(after))


class Lead(NamedTuple):
    """The words that lead up to a formula."""

    role: Role | None
    """None where no word decides."""
    words: str
    """Its clause, back to the relation before it."""


def _last(pattern: re.Pattern[str], text: str, within: int | None = None) -> int:
    """Where the last match ends, if at most `within` words follow it."""
    end = max((match.end() for match in pattern.finditer(text)), default=-1)
    return end if end >= 0 and (within is None or len(text[end:].split()) <= within) else -1


def lead(before: str, after: str, display: bool) -> Lead:
    """`before` reaches back to the last relation of the sentence, and `after` on to the next."""
    head, clause = ["", *re.split(r"(?:^| )(?:[,;:]|then)(?= |$)(?!.*(?: [,;:]| then)(?: |$))", before)][-2:]
    clause = clause.strip()
    concludes = _last(CONCLUDES, clause)
    ends = {
        Role.EQUATION: _last(_EQUATION, clause),
        Role.GOAL: _last(_GOAL, clause, 8),
        Role.SETTING: max(_last(_SETTING, clause), _last(_NEARBY_SETTING, clause, 0 if display else 3)),
        Role.CASE: max(_last(_CASE, clause), _last(_NEARBY_CASE, clause, 0 if display else 4)),
        Role.REASON: _last(_REASON, clause, 0 if display else 3),
    }
    role = max(ends, key=lambda key: ends[key])
    governs = role in (Role.EQUATION, Role.GOAL) or _last(_SETTING if role is Role.SETTING else _CASE, clause) >= 0
    if ends[role] >= 0 and (
        ends[role] >= concludes
        or (
            governs
            and not re.search(
                r"\b(?:so|hence|thus|gives|yields|we (?:get|obtain|find))\b(?! that)", clause[ends[role] :]
            )
        )
    ):
        if ends[Role.GOAL] >= 0 and role in (Role.CASE, Role.REASON) and ends[role] - ends[Role.GOAL] < 8:
            role = Role.GOAL
        return Lead(role, clause)
    if re.match(
        r"(?:\w+ )?(?:suffices|is (?:enough|sufficient|needed|required|necessary|equivalent)|implies|forces"
        r"|ensures|guarantees|iff|if and only if|has (?:\w+ ){1,2}(?:solution|root)s?)\b",
        after,
    ):
        return Lead(Role.GOAL, clause)
    if re.search(r"\bcase(?: \w+)?(?: \( \w+ \))? ?[:.(]$", before):
        return Lead(Role.CASE, "if")
    if _EQUATION.search(before):
        return Lead(Role.EQUATION, before)
    if not clause and before.endswith(":") and (_SETTING.search(head) or _GOAL.search(head)):
        return Lead(Role.GOAL if _GOAL.search(head) else Role.SETTING, head)
    return Lead(Role.CLAIM if concludes >= 0 or before.endswith((":", "then")) else None, clause)


def is_rewriting(text: str) -> bool:
    return bool(_REWRITES.search(text))
