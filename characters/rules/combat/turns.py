"""Who is in the fight, in what order, and the passing of turns and rounds."""

from collections.abc import Iterator

from characters.rules import conditions, events
from characters.rules.combat.aiming import is_elsewhere
from characters.rules.modifiers import Modifier, Sum, Target, rolled
from characters.rules.roles import Role, modifier
from characters.rules.rows import Place
from characters.rules.scene import Fight, Play, Scene
from characters.rules.sheet import Sheet
from characters.rules.vitality import delete_character, is_out
from sessions.engine.audience import EVERYONE, GM_ONLY
from sessions.engine.dice import thrown_for
from sessions.engine.rolls import Tone
from sessions.engine.text import numeral

MOST_FIGHTERS = 80


def has_order(scene: Scene) -> bool:
    """Return whether fighters take turns. If not, each round is a turn for everyone at once."""
    return scene.rules.ruleset.has_order or bool(scene.rules.initiative)


def rolls_initiative(scene: Scene) -> bool:
    return has_order(scene) and not scene.rules.initiative


def hides_initiative(scene: Scene, sheet: Sheet) -> bool:
    own = scene.rules.ruleset.initiative_roll
    return bool(own and own.is_secret and sheet.character.is_hidden)


def ranked(scene: Scene) -> list[Sheet]:
    """Return the fighters in the order that a new round would have. Players win ties."""
    rules = scene.rules

    def rank(sheet: Sheet) -> tuple[object, ...]:
        place = sheet.one(Place)
        initiative = rules.initiative(scene, sheet) if rules.initiative else (place.initiative,)
        breaks = [module.tiebreak(scene, sheet) for module in rules.modules]
        priority = Sum().plus(scene.modifiers(sheet, Target.PRIORITY)).total
        return (priority, initiative, breaks, not sheet.is_foe)

    return sorted(scene.fighters, key=rank, reverse=True)


def order(scene: Scene, fight: Fight) -> tuple[str, ...]:
    """Return the keys of this round's order, followed by anyone who has joined since it began."""
    return (*fight.order, *(each.key for each in ranked(scene) if each.key not in fight.order))


def on_turn(scene: Scene) -> Sheet | None:
    """Return whose turn it is: nobody's before the first round, or if that fighter has left."""
    fight = scene.fight
    if not (fight and fight.order and has_order(scene)):
        return None
    sheet = scene.sheets.get(fight.order[fight.turn])
    return sheet if sheet and sheet.is_fighting else None


def is_acting(scene: Scene, sheet: Sheet) -> bool:
    """Return whether it is the fighter's turn. In a fight with no order, it always is."""
    return on_turn(scene) == sheet if has_order(scene) else sheet.is_fighting


def takes_turns(sheet: Sheet | None) -> bool:
    """Return whether a fighter has turns. One who is down does, to be tended or to die in."""
    return bool(sheet and sheet.is_fighting and not is_out(sheet))


def begin_empty(play: Play) -> Fight:
    fight = play.create(Fight(round=0 if has_order(play.scene) else 1), "")
    events.emit(play, events.FightBegan())
    return fight


def begin(play: Play) -> None:
    begin_empty(play)
    for sheet in play.scene.party:
        if not is_elsewhere(play.scene, sheet):
            join(play, sheet)


def join(play: Play, sheet: Sheet, *, initiative: int | None = None) -> None:
    """Put a character in the fight, rolling initiative unless it is given or would not be used."""
    if initiative is None and rolls_initiative(play.scene):
        initiative = _roll_initiative(play, sheet)
    play.create(Place(owner=sheet.key, initiative=initiative or 0), "")
    events.emit(play, events.Joined(sheet.character))


def _roll_initiative(play: Play, sheet: Sheet) -> int:
    own = play.scene.rules.ruleset.initiative_roll
    with thrown_for(f"{sheet.name}'s initiative"):
        initiative, working = (own.throw if own else _usual_initiative)(play, sheet)
    to = GM_ONLY if hides_initiative(play.scene, sheet) else EVERYONE
    if working:
        play.say(f"{sheet.name} has initiative {numeral(initiative)}: {working}", to=to)
    for label, amount, _ in play.scene.modifiers(sheet, Target.INITIATIVE):
        initiative += amount
        play.say(f"{label} makes {sheet.name}'s initiative {numeral(initiative)}", to=to)
    return initiative


def _usual_initiative(play: Play, sheet: Sheet) -> tuple[int, str]:
    bonus = Sum().plus([Modifier(Role.AGILITY, modifier(play.scene, sheet, Role.AGILITY))])
    total = play.dice.die(6) + bonus.total
    return total, rolled(total, bonus)


def leave(play: Play, sheet: Sheet) -> None:
    for place in play.scene.sheets[sheet.key].all(Place):
        play.remove(place, "")


def pass_the_turn(play: Play, fight: Fight) -> None:
    this_round, start = order(play.scene, fight), fight.turn + 1 if fight.order else 0
    if ending := on_turn(play.scene):
        _end_turn(play, ending)
        # Anyone who appears as a turn ends has split off from that fighter, and so has acted too.
        spent = [each.key for each in ranked(play.scene) if each.key not in this_round]
        this_round = (*this_round[:start], *spent, *this_round[start:])
        start += len(spent)
    turn = _next_turn_index(play.scene, this_round, start) if fight.round else None
    if turn is None:
        _begin_round(play, fight)
        this_round = tuple(sheet.key for sheet in ranked(play.scene))
        turn = _next_turn_index(play.scene, this_round, 0)
    play.set(fight, "", order=this_round, turn=turn or 0, turns_taken=fight.turns_taken + 1)
    if turn is not None:
        sheet = play.scene.sheets[this_round[turn]]
        play.say(f"It is {sheet.name}'s turn", Tone.OPEN)
        events.emit(play, events.TurnBegan(sheet.character))


def pass_the_round(play: Play, fight: Fight) -> None:
    """End everyone's turn and then begin everyone's next, in a fight with no order."""
    for sheet in _turn_takers(play):
        _end_turn(play, sheet)
    _begin_round(play, fight)
    play.set(fight, "", order=(), turn=0, turns_taken=fight.turns_taken + 1)
    for sheet in _turn_takers(play):
        events.emit(play, events.TurnBegan(sheet.character))


def end(play: Play, fight: Fight) -> None:
    """End the fight and delete its foes. A minute passes, which ends short effects."""
    events.emit(play, events.FightEnding())
    for sheet in list(play.scene.sheets.values()):
        if sheet.is_foe:
            delete_character(play, sheet.character)
        else:
            leave(play, sheet)
    play.remove(fight, "")
    conditions.pass_time(play, 1)


def _turn_takers(play: Play) -> Iterator[Sheet]:
    """Yield each fighter who is still in the fight when their turn comes."""
    for key in [each.key for each in ranked(play.scene)]:
        if (sheet := play.scene.sheets.get(key)) and takes_turns(sheet):
            yield sheet


def _end_turn(play: Play, sheet: Sheet) -> None:
    events.emit(play, events.TurnEnded(sheet.character))
    conditions.count_down(play, sheet.key)


def _next_turn_index(scene: Scene, keys: tuple[str, ...], start: int) -> int | None:
    places = range(start, len(keys))
    return next((place for place in places if takes_turns(scene.sheets.get(keys[place]))), None)


def _begin_round(play: Play, fight: Fight) -> None:
    if fight.round and fight.round % conditions.ROUNDS_A_MINUTE == 0:
        conditions.pass_time(play, 1, in_rounds=True)
    play.set(fight, "", round=fight.round + 1)
    play.say(f"Round {fight.round + 1}")
    own = play.scene.rules.ruleset.initiative_roll
    if fight.round and own and own.each_round and rolls_initiative(play.scene):
        for sheet in filter(takes_turns, play.scene.fighters):
            play.set(sheet.one(Place), "", initiative=_roll_initiative(play, sheet))
    events.emit(play, events.RoundBegan())
