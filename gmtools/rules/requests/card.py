"""The GM's card for a group roll: who passed, who failed, and who has yet to roll."""

from collections import Counter

from characters.rules.scene import Play, Scene
from characters.rules.sheet import Sheet
from gmtools.rules.requests.answers import answer, roll_rest
from gmtools.rules.requests.records import GroupRoll, Request, Standing, group_rolls
from gmtools.rules.requests.stakes import apply, choose_cost, describe_stakes
from sessions.engine.audience import Player, Sight
from sessions.engine.moves import By, move
from sessions.engine.panels import Card, Offer, Panel
from sessions.engine.rolls import Tone
from sessions.engine.table_moves import decline

PANEL = "group-roll"
_TAGS = {
    Standing.PASSED: ("Passed", Tone.GOOD),
    Standing.FAILED: ("Failed", Tone.BAD),
    Standing.MIXED: ("Mixed", Tone.PLAIN),
    Standing.DECIDING: ("Deciding", Tone.OPEN),
    Standing.WAITING: ("Yet to roll", Tone.OPEN),
    Standing.EXCUSED: ("Excused", Tone.PLAIN),
}


def _is_showing(scene: Scene, group: GroupRoll) -> str | None:
    return None if group.is_showing(scene) else "That is put away already."


@move(
    "request.put-away",
    "Done",
    by=By.GM,
    guards=[_is_showing],
    sight=Sight.GM,
    search_label=answer.search_label,
)
def put_away(play: Play, group: GroupRoll) -> None:
    """Put the card away, and excuse whoever has not rolled."""
    play.title = f"is done with {group.name}"
    for request in play.scene.every(Request):
        if request.key in group.requests.values():
            play.remove(request, "")
    play.set(group, "", put_away=group.state)


def group_roll_panel(scene: Scene, player: Player) -> Panel:
    """Show the latest group roll that is not put away. Earlier ones come up in turn."""
    groups = [each for each in group_rolls(scene) if player.is_gm and each.is_showing(scene)]
    if not groups:
        return Panel(id=PANEL, title="Asked for")
    group = groups[-1]
    return Panel(
        id=PANEL,
        title=f"{group.name}: {_tally(scene, group)}",
        cards=[_row(scene, group, sheet) for sheet in group.sheets(scene)],
        offers=_offers(scene, group),
    )


def _tally(scene: Scene, group: GroupRoll) -> str:
    counts = Counter(group.standing(scene, sheet) for sheet in group.sheets(scene))
    return ", ".join(f"{counts[it]} {tag.lower()}" for it, (tag, _) in _TAGS.items() if counts[it])


def _row(scene: Scene, group: GroupRoll, sheet: Sheet) -> Card:
    tag, tone = _TAGS[group.standing(scene, sheet)]
    result, offers = group.results.get(sheet.key), []
    if prompt := group.prompt_for(scene, sheet):
        offers = [Offer(answer, prompt, label, choices=made) for label, made in prompt.answers]
        offers.append(Offer(decline, prompt, "Excuse"))
    return Card(
        record=sheet.character,
        title=sheet.name,
        tag=tag,
        tone=tone,
        note=f"Given {result.suffered}" if result and result.suffered else "",
        offers=offers,
    )


def _offers(scene: Scene, group: GroupRoll) -> list[Offer]:
    failed, stakes = group.who(scene, Standing.FAILED), describe_stakes(scene, group)
    waiting = [sheet.key for sheet in group.who(scene, Standing.WAITING)]
    whom = failed[0].name if len(failed) == 1 else f"the {len(failed)} who failed"
    what = "damage or a condition" if scene.rules.shows_hp else "a condition"
    rest = Offer(roll_rest, group, choices={"who": waiting}, shows_odds=False)
    done = Offer(put_away, group, "Stop asking" if waiting else "")
    if failed and not stakes:
        return [Offer(choose_cost, group, f"Give {whom} {what}", asks=True), rest, done]
    other = Offer(choose_cost, group, "Another cost" if stakes else what.capitalize(), asks=True)
    usual = Offer(apply, group, f"Give {whom} {stakes}")
    return [usual, rest, other, done] if failed else [rest, done, other]
