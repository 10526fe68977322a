"""A turn outlives the body that had it, when another body carries on."""

from characters.rules.combat.turns import on_turn
from characters.rules.rows import Condition
from characters.rules.scene import Play
from characters.rules.sheet import Sheet


def has_the_turn(play: Play, *bodies: Sheet) -> bool:
    acting = on_turn(play.scene)
    return bool(acting and acting.key in (each.key for each in bodies))


def take_the_turn(play: Play, key: str) -> None:
    """The two change places in this round's order, so that nobody is in it twice."""
    fight, heir = play.scene.fight, play.scene.sheets[key]
    if not (fight and heir.is_fighting):
        return
    if key in fight.order[: fight.turn]:
        # Its own turn has counted these down once this round already.
        for timed in (each for each in heir.all(Condition) if each.rounds):
            play.set(timed, "", began_on=fight.turns_taken)
    going = fight.order[fight.turn]
    swapped = {going: key, key: going}
    play.set(fight, "", order=tuple(swapped.get(each, each) for each in fight.order))


def has_acted(play: Play, body: Sheet) -> bool:
    """Whether its turn in this round is over."""
    fight = play.scene.fight
    return bool(fight and body.key in fight.order[: fight.turn])


def sit_out_the_round(play: Play, *bodies: Sheet) -> None:
    """They take places among those who have acted."""
    fight, keys = play.scene.fight, [each.key for each in bodies]
    assert fight
    acted = [key for key in fight.order[: fight.turn] if key not in keys] + keys
    to_come = [key for key in fight.order[fight.turn :] if key not in keys]
    play.set(fight, "", order=(*acted, *to_come), turn=len(acted))
