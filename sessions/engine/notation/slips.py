"""Why a formula was not understood, and what it may have been meant as."""

import re
from typing import NamedTuple

from sessions.engine.notation.folding import folded
from sessions.engine.notation.unreadable import Unreadable, quoted


class Slip(NamedTuple):
    """`pattern` matches folded text. Each of the `mends` replaces it, using its groups as typed."""

    pattern: str
    cause: str
    mends: tuple[str, ...] = ()


_WHOLE = "Only whole numbers are allowed, and division rounds down."
_SIGNS = "Arithmetic is written with signs."
_KEEP = "Keeping and dropping are written straight after the dice: kh, kl, dh or dl."
_REROLL = "A reroll is written straight after the dice: r for once, rr for until clear."
_EXPLODE = "Exploding dice are written with !, and go on for as long as they explode."
ONE_AT_A_TIME = "Rolls are made one at a time. To repeat one, save it as a button."
_BANG = "Here ! may explode the dice, or may begin a comment as it does in Dice Maiden."
_ADVANTAGE = "Advantage is written adv or dis, after the whole sum."
_TARGET = "A target is one number, written with vs after the whole sum."
_LABELS = "Words inside a sum go in square brackets."
_NO_SIGN = "A sign is missing between two parts of the roll."

_WORDS = r"[^\W\d_]{2,}(?: [^\W\d_]+)*"
_HIGH, _LOW = r"(?:high(?:est)?|best|top)", r"(?:low(?:est)?|worst)"
_KEEPING, _DROPPING = r" (?:(?:keep(?:ing)?|take) )?(?:the )?", r" drop(?:ping)? (?:the )?"
_VERSUS = r"(?:(?:vs\.?|versus|against|dc|ac|tn|target|difficulty)[ :]*)+"

# Of those that match, the leftmost in the text is reported, and then the first in this list.
_SLIPS = (
    Slip(r"^$", "There is nothing to roll. Write dice, like d20, 2d6 or 3d8+2."),
    Slip(r" ?[*x] ?0?\.5\b", _WHOLE, ("/2",)),
    Slip(r" ?[*x] ?1\.5\b", _WHOLE, ("*3/2",)),
    Slip(r"(?<![a-z])\.\d", _WHOLE),
    Slip(r"[{}]", "Groups in braces are not supported. Keep and drop work on one kind of dice."),
    Slip(r"\[\[(.*?)\]\](?!\])", "Double brackets can only go round the whole roll.", ("({0})",)),
    Slip(r"\)d[\d%f]|(?<![a-z])d\(", "The number of dice and of sides must be plain numbers."),
    Slip(r"(?<=\d) ?(?:min?|max?) ?\d", "A minimum or maximum for each die is not supported."),
    Slip(r"!p", "Penetrating dice are not supported."),
    Slip(r"(?<=\d)c?f[<>=\d]", "Counting failures is not supported."),
    Slip(r", ?(?=[^\W\d_]{2})", "Leave out the comma.", (" ",)),
    Slip(r"[-+] ?@?(?!adv|dis)[^\W\d_]{3}", "A name cannot be added up. Give its number."),
    Slip(r"=>", "The equals sign comes second.", (">=",)),
    Slip(r"=<", "The equals sign comes second.", ("<=",)),
    Slip(r" (?:plus|add|and) (?=d?\d)", _SIGNS, (" + ",)),
    Slip(r" (?:minus|subtract) (?=d?\d)", _SIGNS, (" - ",)),
    Slip(r" (?:times|multiplied by) (?=d?\d)", _SIGNS, (" * ",)),
    Slip(r" divided by (?=d?\d)", _SIGNS, (" / ",)),
    Slip(r"^(.*[\d)\]]) hal(?:f|ved)\b", _SIGNS, ("({0})/2",)),
    Slip(r"^(.*[\d)\]]) doubled?\b", _SIGNS, ("({0})*2",)),
    Slip(rf"{_DROPPING}{_LOW}(?: (\d+))?\b|-l\b", _KEEP, ("dl{0}",)),
    Slip(rf"{_DROPPING}{_HIGH}(?: (\d+))?\b|-h\b", _KEEP, ("dh{0}",)),
    Slip(rf"{_DROPPING}(\d+)(?: {_LOW})?", _KEEP, ("dl{0}",)),
    Slip(rf"{_KEEPING}{_HIGH}(?: (\d+))?\b", _KEEP, ("kh{0}",)),
    Slip(rf"{_KEEPING}{_LOW}(?: (\d+))?\b", _KEEP, ("kl{0}",)),
    Slip(r" keep (\d+)(?: highest)?$", _KEEP, ("kh{0}",)),
    Slip(r"(?<![a-z])(k[hl]?|[dp][hl]|r[or]?) (\d)", "Leave out the space.", ("{0}{1}",)),
    Slip(r" re-?roll(?:ing)?(?: (\d+)s?| ones)\b", _REROLL, ("r{0}", "rr{0}")),
    Slip(r" explod(?:ing|es?)\b", _EXPLODE, ("!",)),
    Slip(r"(?<=[\d%]) ?i?e ?(\d+)", _EXPLODE, ("!>={0}",)),
    Slip(r"(?<=[\d%]) ?i?e\b(?! \d)", _EXPLODE, ("!",)),
    Slip(r" ?(?<![a-z])xo(?![a-z])", "Dice cannot be made to explode only once."),
    Slip(r" ! ?(?=[^\W\d_])", _BANG, ("! ", " # ")),
    Slip(r"^\d+ \d+d\d", ONE_AT_A_TIME),
    Slip(r" \d+ times$", ONE_AT_A_TIME, ("",)),
    Slip(r" ir(\d+)", _REROLL, ("rr<={0}",)),
    Slip(r" t(\d+)", "Successes are counted with a comparison.", ("cs>={0}",)),
    Slip(r"^p | (?:p|gm|private|secret|hidden|-h)$", "Choose who sees a roll under “Who sees it”."),
    Slip(r" (?:no|not|without) (?:adv|dis)\w*", "A plain roll needs no word for it.", ("",)),
    Slip(r" ?(adv|dis)(?:antage|advantage)?( ?[-+].*\d)", _ADVANTAGE, ("{1} {0}",)),
    Slip(
        rf"(?<=[\d)\]])( {_WORDS}?)?? (?:with |at |w/ ?)?\(?(adv|dis)(?:antage|advantage)?\b\)?",
        _ADVANTAGE,
        (" {1}{0}",),
    ),
    Slip(r" ?(?:vs|dc) ?(\d+)\+$", _TARGET, (" vs {0}",)),
    Slip(r" ?(?:vs|dc) ?\d+(?: ?[-+*/]| or )", _TARGET),
    Slip(rf"(?<=[\d)\]])( {_WORDS}?)?? {_VERSUS}(\d+)(?![\d,])", _TARGET, (" vs {1}{0}",)),
    Slip(r" (?:under|at most) (\d+)", _TARGET, (" vs {0} or less",)),
    Slip(r" (?:over|at least) (\d+)", _TARGET, (" vs {0}",)),
    Slip(rf"(?<=\d) ({_WORDS})( ?[-+].*\d) ({_WORDS})$", _LABELS, (" [{0}]{1} [{2}]",)),
    Slip(rf"(?<=\d) ({_WORDS})(?= ?[-+*/] ?d?\d)", _LABELS, (" [{0}]",)),
    Slip(r"^r(?:oll)? (?=d?\d)", "The dice come first.", ("",)),
    Slip(rf"^({_WORDS}):? (\d*d[\d%f].*)", "The dice come first.", ("{1} {0}",)),
    Slip(r"(?<=[\d)])(?=\((?:[-\d(]|d\d))|(?<=\))(?=\d)", "Multiplying needs a sign.", ("*",)),
    Slip(r"(?<=d\d) d(\d)\b|(?<=d\d\d) d(\d)\b", _NO_SIGN, (" + d{0}{1}", "dl{0}{1}")),
    Slip(r"(?<![d\d])(\d+) (d\d)", _NO_SIGN, ("{0} + {1}", "{0}{1}")),
    Slip(r"(?<=[\d)\]!%]),? (?=\(?[-+]?d?\d)", _NO_SIGN, (" + ",)),
    Slip(r"(?<=[\d)\]]) ?[-+*/x]$", "The roll ends in a sign, with nothing after it.", ("",)),
    Slip(r"\[(?!_+\])|(?<!_)\]", "A label is words in one pair of square brackets, like [fire]."),
)


def explained(formula: str, comment: str, *, at: int) -> Unreadable:
    """The refusal of a formula that stops making sense `at` some character."""
    plain, ending = folded(formula), f" # {comment}" if comment else ""
    word = plain.rfind(" ", 0, at + 1) + 1
    could_be_comment = word and re.match(r"[(\[]?[^\W\d_](?:[^\W\d_]| |$)", plain[word:])
    as_comment = f"{formula[:word]}# {formula[word:]}{ending}" if could_be_comment else ""
    matches = [
        (found, slip)
        for slip in _SLIPS
        for found in re.finditer(slip.pattern, plain)
        if found.end() >= at
    ]
    if not matches:
        return Unreadable("syntax", _cause(formula, at), as_comment=as_comment)
    found, slip = min(matches, key=lambda each: each[0].start())
    spellings = [_mended(formula, found, mend) + ending for mend in slip.mends]
    return Unreadable("syntax", slip.cause, *spellings, as_comment=as_comment)


def _mended(formula: str, found: re.Match[str], mend: str) -> str:
    groups = [formula[slice(*found.span(group + 1))] for group in range(found.re.groups)]
    return formula[: found.start()] + mend.format(*groups) + formula[found.end() :]


def _cause(formula: str, at: int) -> str:
    plain = folded(formula)
    if plain.count("(") != plain.count(")"):
        return "The brackets do not pair up."
    if not re.search(r"\d|d%|\bdf\b", plain):
        return f"{quoted(formula)} is not dice. Write it like d20, 2d6 or 3d8+2."
    if at >= len(formula):
        return f"{quoted(formula)} is not finished."
    return f"{quoted(formula[at:])} is not understood as part of the roll."
