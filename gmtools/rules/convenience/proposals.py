"""A player proposes something handy, and the GM accepts, counters or refuses."""

from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character
from gmtools.rules.convenience.points import spend, to_spend
from sessions.engine.inputs import Choice, Option, Text
from sessions.engine.moves import By, move
from sessions.engine.rolls import Tone

_WISH = Text(
    "wish",
    "What would be handy",
    longest=200,
    hint="A thing to hand, a word that both sides know, or a clue. It costs a point if agreed.",
)
_RULING = Choice(
    "ruling",
    "Your answer",
    options=[
        Option("accept", "Accept", "It costs the party a point."),
        Option(
            "counter",
            "Counter",
            "It costs a point only if they take it.",
            inputs=[Text("instead", "What you offer instead", longest=200)],
        ),
        Option("refuse", "Refuse", "It costs nothing."),
    ],
)


def _can_propose(scene: Scene, character: Character) -> str | None:
    if scene.open_prompts(rule_on, character) or scene.open_prompts(settle_for, character):
        return f"{character.name}'s last proposal is still open."
    return None if to_spend(scene) else "The party has no convenience points left."


@move(
    "convenience.propose",
    "Spend a point",
    on=Character,
    inputs=[_WISH],
    guards=[_can_propose],
    button="Put it to the GM",
    search_label="Convenience",
)
def propose(play: Play, character: Character, *, wish: str) -> None:
    play.title = "proposes a convenience"
    play.say(f"“{wish}”", Tone.OPEN)
    question = f"{character.name} would spend a point on: “{wish}”"
    play.ask(question, rule_on, character, carrying={"wish": wish})


@move(
    "convenience.rule",
    "Answer",
    on=Character,
    by=By.ANSWER,
    inputs=[_RULING],
    search_label=propose.search_label,
)
def rule_on(play: Play, character: Character, *, wish: str, ruling: str, instead: str = "") -> None:
    if ruling == "accept":
        _grant(play, wish)
    elif ruling == "counter":
        play.title = "is offered something else"
        play.say(f"Not “{wish}”, but “{instead}”", Tone.OPEN)
        question, seats = f"For a point, the GM offers: “{instead}”", play.scene.seats_of(character)
        play.ask(
            question, settle_for, character, seats=seats, optional=True, carrying={"wish": instead}
        )
    else:
        play.title = "is refused, at no cost"
        play.say(f"“{wish}”", Tone.BAD)


@move(
    "convenience.settle", "Take it", on=Character, by=By.ANSWER, search_label=propose.search_label
)
def settle_for(play: Play, character: Character, *, wish: str) -> None:
    _grant(play, wish)


def _grant(play: Play, wish: str) -> None:
    spend(play)
    play.title = "gets a convenience"
    play.say(f"“{wish}”", Tone.GOOD)


MOVES = (propose, rule_on, settle_for)
