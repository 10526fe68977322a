"""Battles: each side commits tokens in secret, and the GM opens both numbers."""

from collections.abc import Sequence

from characters.rules.scene import Play, Scene
from gmtools.rules.domain.grid import ways_from
from gmtools.rules.domain.records import (
    Battle,
    Commitment,
    Hex,
    Side,
    Terrain,
    all_of,
    get,
    hexes_of,
    one_for,
    put,
)
from gmtools.rules.domain.sides import lose, must_lead
from gmtools.rules.domain.weeks import (
    end_stage,
    for_this_week,
    preview_week,
    seer,
    sides_in,
    to_commit,
)
from sessions.engine.dice import Dice
from sessions.engine.inputs import Choices, Input, Number
from sessions.engine.moves import By, move
from sessions.engine.rolls import Tone
from sessions.engine.text.wording import counted


def edge(dice: Dice) -> int:
    """A d6 that counts only if it shows 1 to 3."""
    (die,) = dice.throw(1, 6)
    if die.face <= 3:
        return die.face
    dice.drop([die])
    return 0


def _can_commit(scene: Scene, side: Side) -> str | None:
    if (battle := one_for(scene, Battle, side)) is None:
        return f"{side.name} is in no battle."
    watcher = seer(scene, battle)
    if watcher == side and (late := [each for each in to_commit(scene, battle) if each != side]):
        return f"{side.name} has a wizard, so waits to see the number of {late[0].name}."
    is_seen = one_for(scene, Commitment, side) and watcher not in (None, side)
    return "A wizard has seen that number, so it stands." if is_seen else None


def _how_many(scene: Scene, side: Side) -> Sequence[Input]:
    hint = f"Up to {side.tokens}. Win or lose, half of them are lost, rounded down."

    def why_not(tokens: int) -> str | None:
        return f"{side.name} has only {counted(side.tokens, 'token')}." if tokens > 0 else None

    return [
        Number(
            "tokens", "Tokens", least=0, most=side.tokens, private=True, hint=hint, why_not=why_not
        ),
        *for_this_week(scene, side),
    ]


@move(
    "domain.commit",
    "Commit tokens",
    on=Side,
    by=By.ANYONE,
    inputs=_how_many,
    guards=[_can_commit],
    button="Seal the number",
)
def commit(play: Play, side: Side, *, tokens: int, week: str = "") -> None:
    must_lead(play, side)
    battle = one_for(play.scene, Battle, side)
    assert battle
    watcher = seer(play.scene, battle) or side
    commitment = Commitment(
        key=side.seal,
        side=side.key,
        seats=tuple(dict.fromkeys(side.seats + watcher.seats)),
        battle=battle.key,
        tokens=tokens,
    )
    play.title = f"commits tokens for {side.name}"
    play.say(f"In secret: {counted(tokens, 'token')}", to=put(play, commitment).audience)
    if watcher != side:
        play.say(f"A wizard of {watcher.name} sees how many")
        # Its answer to a number that has since been undone.
        if answer := one_for(play.scene, Commitment, watcher):
            play.say(f"{watcher.name} must commit again")
            play.remove(answer, "")


def _both_have_committed(scene: Scene, battle: Battle) -> str | None:
    late = [side.name for side in to_commit(scene, battle)]
    return f"Waiting for {' and '.join(late)}." if late else None


def ends_the_week(scene: Scene) -> bool:
    return len(all_of(scene, Battle)) == 1


def _what_follows(scene: Scene, battle: Battle, choices: Choices) -> str:
    if not ends_the_week(scene):
        return "The week passes after its last battle."
    return f"The week passes after this battle. {preview_week(scene)}"


@move(
    "domain.battle",
    "Fight the battle",
    on=Battle,
    by=By.GM,
    inputs=for_this_week,
    guards=[_both_have_committed],
    tally=_what_follows,
)
def fight(play: Play, battle: Battle, *, week: str = "") -> None:
    ground = get(play.scene, Hex, battle.ground)
    attacker, defender = sides_in(play.scene, battle)
    play.title = f"opens the battle of {ground.name}"
    lead = _strength(play, attacker, dice=1)
    lead -= _strength(play, defender, dice=2 if ground.is_stronghold else 1)
    winner, loser = (attacker, defender) if lead > 0 else (defender, attacker)
    play.say(
        f"{winner.name} wins by {abs(lead)}" if lead else f"A tie: {winner.name} holds", Tone.OPEN
    )
    play.remove(battle, "")
    play.set(ground, f"{winner.name} takes {ground.name}", holder=winner.key)
    refuge = _refuge(play.scene, loser, max(1, abs(lead)))
    play.set(loser, f"{loser.name} falls back to {refuge}", camp=refuge)
    end_stage(play)


def _strength(play: Play, side: Side, *, dice: int) -> int:
    commitment = one_for(play.scene, Commitment, side)
    assert commitment
    # An undo may have shrunk the army since it committed.
    tokens = min(commitment.tokens, side.tokens)
    added = sum(edge(play.dice) for _ in range(dice))
    play.say(f"{side.name} commits {tokens} and adds {added}: {tokens + added}")
    play.remove(commitment, "")
    lose(play, side, tokens // 2)
    return tokens + added


def _refuge(scene: Scene, side: Side, distance: int) -> str:
    """Home, if that is within the distance. Or else as far as it can go, and nearest to home."""
    land = hexes_of(scene)
    dry = {name for name, each in land.items() if each.terrain is not Terrain.RIVER}
    camps = {each.camp for each in all_of(scene, Side)}
    ways, from_home = ways_from(side.camp, dry), ways_from(side.home, land)
    return min(
        (name for name, way in ways.items() if len(way) <= distance and name not in camps),
        key=lambda name: (name != side.home, -len(ways[name]), len(from_home[name])),
        default=side.camp,
    )
