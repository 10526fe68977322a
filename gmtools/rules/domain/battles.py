"""Battles: each side commits tokens in secret, and then the GM reveals both numbers."""

from characters.rules.scene import Play, Scene
from gmtools.rules.domain.grid import paths_from
from gmtools.rules.domain.records import Battle, Commitment, Hex, Side, Terrain
from gmtools.rules.domain.sides import lose_tokens, require_leader
from gmtools.rules.domain.war import end_stage, preview_week, week_check
from sessions.engine.dice import Dice
from sessions.engine.inputs import Choices, Input, Number
from sessions.engine.moves import By, move
from sessions.engine.rolls import Tone
from sessions.engine.text import counted


def roll_advantage(dice: Dice) -> int:
    """Roll a d6 that counts only if it shows 1 to 3."""
    (die,) = dice.throw(1, 6)
    if die.face <= 3:
        return die.face
    dice.drop([die])
    return 0


def _can_commit(scene: Scene, side: Side) -> str | None:
    if (battle := Battle.of(scene, side)) is None:
        return f"{side.name} is in no battle."
    spy = battle.spy(scene)
    if spy == side and (late := [each for each in battle.to_commit(scene) if each != side]):
        return f"{side.name} has a wizard, so waits to see the number of {late[0].name}."
    is_seen = Commitment.of(scene, side) and spy not in (None, side)
    return "A wizard has seen that number, so it stands." if is_seen else None


def _commit_inputs(scene: Scene, side: Side) -> list[Input]:
    hint = f"Up to {side.tokens}. Win or lose, half of them are lost, rounded down."

    def why_not(tokens: int) -> str | None:
        return f"{side.name} has only {counted(side.tokens, 'token')}." if tokens > 0 else None

    tokens = Number(
        "tokens", "Tokens", least=0, most=side.tokens, private=True, hint=hint, why_not=why_not
    )
    return [tokens, *week_check(scene, side)]


@move(
    "domain.commit",
    "Commit tokens",
    by=By.ANYONE,
    inputs=_commit_inputs,
    guards=[_can_commit],
    button="Seal the number",
)
def commit(play: Play, side: Side, *, tokens: int, week: str = "") -> None:
    require_leader(play, side)
    battle = Battle.of(play.scene, side)
    assert battle
    spy = battle.spy(play.scene) or side
    commitment = Commitment(
        key=side.order_key,
        side=side.key,
        seats=tuple(dict.fromkeys(side.seats + spy.seats)),
        battle=battle.key,
        tokens=tokens,
    )
    play.title = f"commits tokens for {side.name}"
    play.say(f"In secret: {counted(tokens, 'token')}", to=commitment.create(play).audience)
    if spy != side:
        play.say(f"A wizard of {spy.name} sees how many")
        # The spy may have answered an earlier number, which has since been undone.
        if answer := Commitment.of(play.scene, spy):
            play.say(f"{spy.name} must commit again")
            play.remove(answer, "")


def _both_have_committed(scene: Scene, battle: Battle) -> str | None:
    late = [side.name for side in battle.to_commit(scene)]
    return f"Waiting for {' and '.join(late)}." if late else None


def ends_the_week(scene: Scene) -> bool:
    return len(Battle.all(scene)) == 1


def _preview_battle(scene: Scene, battle: Battle, choices: Choices) -> str:
    if not ends_the_week(scene):
        return "The week passes after its last battle."
    return f"The week passes after this battle. {preview_week(scene)}"


@move(
    "domain.battle",
    "Fight the battle",
    by=By.GM,
    inputs=week_check,
    guards=[_both_have_committed],
    tally=_preview_battle,
)
def fight(play: Play, battle: Battle, *, week: str = "") -> None:
    ground = Hex.get(play.scene, battle.ground)
    attacker, defender = battle.sides(play.scene)
    play.title = f"opens the battle of {ground.name}"
    lead = _roll_strength(play, attacker, dice=1)
    lead -= _roll_strength(play, defender, dice=2 if ground.is_stronghold else 1)
    winner, loser = (attacker, defender) if lead > 0 else (defender, attacker)
    result = f"{winner.name} wins by {abs(lead)}" if lead else f"A tie: {winner.name} holds"
    play.say(result, Tone.OPEN)
    play.remove(battle, "")
    play.set(ground, f"{winner.name} takes {ground.name}", holder=winner.key)
    retreat = _retreat_hex(play.scene, loser, max(1, abs(lead)))
    play.set(loser, f"{loser.name} falls back to {retreat}", camp=retreat)
    end_stage(play)


def _roll_strength(play: Play, side: Side, *, dice: int) -> int:
    """Return a side's strength in the battle, and take its losses."""
    commitment = Commitment.of(play.scene, side)
    assert commitment
    # An undo may have shrunk the army since it committed.
    tokens = min(commitment.tokens, side.tokens)
    added = sum(roll_advantage(play.dice) for _ in range(dice))
    play.say(f"{side.name} commits {tokens} and adds {added}: {tokens + added}")
    play.remove(commitment, "")
    lose_tokens(play, side, tokens // 2)
    return tokens + added


def _retreat_hex(scene: Scene, side: Side, distance: int) -> str:
    """Return home if it is within the distance, or else the farthest hex that is nearest home."""
    land = Hex.by_name(scene)
    dry = {name for name, each in land.items() if each.terrain is not Terrain.RIVER}
    camps = {each.camp for each in Side.all(scene)}
    paths, from_home = paths_from(side.camp, dry), paths_from(side.home, land)
    return min(
        (name for name, path in paths.items() if len(path) <= distance and name not in camps),
        key=lambda name: (name != side.home, -len(paths[name]), len(from_home[name])),
        default=side.camp,
    )
