"""The grammar of a formula. It matches folded text, so it knows only lower case.

It also matches some spellings that `parsed` refuses, such as a bare `>` and modifiers out of
order, because a refusal that knows what was meant can suggest how to write it.
"""

from functools import cache

from lark import Lark

_GRAMMAR = r"""
start: sum (ADVANTAGE | target | compared_total)*
target: _VERSUS [COMPARISON] [SIGN] NUMBER [OR_BEYOND]
compared_total: COMPARISON [SIGN] NUMBER

?sum: product | product (SIGN product)+ -> chain
?product: signed | signed (TIMES signed)+ -> chain
?signed: SIGN* labelled
?labelled: atom LABEL?
?atom: NUMBER -> number
     | "(" sum ")" -> brackets
     | DICE (reroll | explode | keep | successes)* -> term

reroll: REROLL [faces]
explode: EXPLODE [faces]
keep: KEEP [ATTACHED_NUMBER]
successes: "cs"? COMPARISON NUMBER
faces: ATTACHED_NUMBER -> one_face
     | COMPARISON NUMBER

// "1d20+5 d6" may lack a plus, so spaces are let into dice only where they cannot be that.
DICE.2: /\d+ d \d+|^(\d+ ?)?d ?\d+|\d*d(\d+|%|f)|\d+d(?!c|is)/
REROLL: /r[or]?/
// An x is a times sign if something to multiply by follows it.
EXPLODE.2: /!!?|e(?=[\d<>=])|(?<! )x(?! ?[\d(]| ?d[\d%f])/
KEEP: /k[hl]?|[dp][hl]|(?<! )d/
TIMES: /[*\/x]/
SIGN: /[-+]/
COMPARISON: /[<>]=?|[=≤≥]/
NUMBER: /\d+/
ATTACHED_NUMBER: /(?<! )\d+/
LABEL: /\[_+\]/
ADVANTAGE.2: /adv(antage)?|dis(advantage)?/
_VERSUS.2: /vs\.?( ?dc)?|dc/
OR_BEYOND: /or (less|lower|under|more|higher|over)/

%ignore " "
"""


@cache
def parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", propagate_positions=True)
