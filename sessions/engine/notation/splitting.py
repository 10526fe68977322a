"""Splitting a formula from the chat command before it and the comment after it."""

import re
import unicodedata

from sessions.engine.notation.mistakes import Unreadable, explain, fold, quoted

MOST_CHARACTERS = 1000

_COMMAND = re.compile(r"[/!]([a-z]+) ?")
_INLINE_ROLL = re.compile(r"\[\[(?!.*\[\[).*\]\]")

# Where words begin: at letters that are not the grammar's, or at a picture or a quotation.
_WORDS = re.compile(
    r"""(?<=[ \]]) (?<![-+*/,]\ )
    (?! (?: d[fhl]? | k[hl]? | p[hl] | r[or]? | x | cs | adv(?:antage)? | dis(?:advantage)? )
        (?! [^\W\d_] | ['’] )
      | (?: vs\.?\ ?(?:dc)? | dc ) \ ? [-<>=≤≥\d]
      | (?: (?<=\d\ )or\  | (?<=\d\ or\ ) ) (?: less | lower | under | more | higher | over ) \b )
    (?: [^\W\d_]++ (?!\d) | ["'“‘\u2600-\u27bf\U0001f000-\U0001faff] )""",
    re.VERBOSE,
)
_LAST_WORD_ADVANTAGE = re.compile(
    r"(?<!\bno)(?<!\bnot)(?<!\bwithout)(?:(?:^| )(?:with|w/))? (adv|dis)$"
)

# Taking any of these for a comment would roll something other than what the player meant.
_COULD_BE_NOTATION = re.compile(
    r"""\b \d*d(?:\d|%|f\b) | \b \d+d \b
    | \+ | [-*/<>=≤≥] [ (]* d?\d | \b x\ ?\d | \b \d+x \b
    | \b (?: k[hl]? | [dp][hl] | r[or]? | e | c[sf] | m[ia] | min | max ) \d
    | \b (?: k[hl] | d[hl] | adv | dis | (?:dis)?advantage | re-?roll\w* | exploding ) \b
    | \b (?: disadv? | dadv ) \b
    | \b (?: plus | minus | add | subtract | times | (?:divided|multiplied)\ by ) \ d?\d
    | \b (?: keep | drop | take ) \w* \ (?:the\ )? (?: high | low | best | worst | top | \d )
    | \b (?: vs\.? | versus | against | dc | ac | tn | target | difficulty ) [ :]* \d
    | ^ (?: or | plus | minus | times | half | halved | doubled? | twice | explodes? ) (?![-\w])
    | ^ (?: high|low )est \b | ^ (?: and | min | max | best | worst | under | over | at\ \w+ ) \ \d
    | ^ (?: min | max | keep | drop | under | over | vs\.? | dc | even | odd | sort | repeat ) $
    | ^ (?: gm | private | secret | hidden | penetrating | compounding ) $
    # The short flags of Dice Maiden, Foundry, Roll20 and Avrae.
    | ^ (?: [bcefhlmpst] | irg? | rg | ra | xo | km | m[aist] | s[adf] | cf | nr | ul ) (?![-\w'’])
    | \b (?: ie | irg? | rg | ra | xo | km | [ft] ) \d | \b (?: ie | ea ) \b
    | \ - (?: h | rr ) \b | \b \d+\ times \b | ;\ ?\d""",
    re.VERBOSE,
)


def split(text: str) -> tuple[str, str]:
    """Return the formula and the comment. Trailing words are a comment even without a #."""
    text = _unwrapped(_one_line(text))
    marked = len(fold(text).partition("#")[0])
    before, comment = text[:marked].rstrip(), text[marked + 1 :].strip()
    if not (start := _WORDS.search(fold(before))):
        return before, comment
    formula, words = before[: start.start()].rstrip(), before[start.start() :]
    if fold(formula).endswith(" !"):
        raise explain(before, comment, at=len(formula) - 1)
    if advantage := _LAST_WORD_ADVANTAGE.search(fold(words)):
        formula, words = f"{formula} {advantage[1]}", words[: advantage.start()]
    if _COULD_BE_NOTATION.search(fold(words)):
        raise explain(before, comment, at=start.start())
    return formula, " # ".join(filter(None, (words, comment)))


def _one_line(text: str) -> str:
    if len(text) > MOST_CHARACTERS:
        raise Unreadable("too_long", f"A roll has at most {MOST_CHARACTERS:,} characters.")
    line = " ".join(text.split())
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in line):
        raise Unreadable("syntax", "The roll holds a character that cannot be printed.")
    return line


def _unwrapped(text: str) -> str:
    if command := _COMMAND.match(fold(text)):
        typed, text = text[: command.end()].strip(), text[command.end() :]
        # Most other commands hide a roll, so passing over one could give away a secret.
        if command[1] not in ("r", "roll"):
            cause = f"{quoted(typed)} is not a command here. Choose who sees a roll"
            raise Unreadable("command", f"{cause} under “Who sees it”.", text)
    if _INLINE_ROLL.fullmatch(fold(text)):
        return text[2:-2].strip()
    return text
