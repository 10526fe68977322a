"""What each seat is shown of the war, and the buttons that it has."""

from collections.abc import Iterator
from dataclasses import replace

from characters.rules.scene import Scene
from characters.rules.sheet import Sheet
from gmtools.rules.domain import battles, maps, marches, sides, weeks
from gmtools.rules.domain.marches import march
from gmtools.rules.domain.records import (
    WEEKS,
    Battle,
    Commitment,
    Order,
    Realm,
    Side,
    all_of,
    holdings,
    one_for,
    realm_of,
)
from sessions.engine.audience import ONLOOKER, Player, can_see
from sessions.engine.panels import Card, Offer, Panel
from sessions.engine.rolls import Tone
from sessions.engine.text.wording import counted

DOMAIN = "domain"


def _status(scene: Scene, realm: Realm) -> Card:
    if realm.is_over:
        return Card(record=realm, title=weeks.outcome(scene), note=weeks.decider(scene))
    if not realm.week:
        return Card(record=realm, title="Before the war", note="The GM sets out the sides.")
    stage = "battle" if all_of(scene, Battle) else "moves"
    note = weeks.waiting_for(scene, realm) or "Everyone has written. The GM opens the seals."
    return Card(record=realm, title=f"Week {realm.week} of {WEEKS}: {stage}", note=note)


def _call_to_arms(scene: Scene, *, is_wanted: bool) -> Panel:
    realm = realm_of(scene)
    cards = [_status(scene, realm)] if realm and realm.is_at_war and is_wanted else []
    return Panel(id="war", title="The war", screen=DOMAIN, cards=cards)


def alert(scene: Scene, player: Player) -> Panel:
    """Whoever the war waits for is told so. Everyone sees its result, until the map is put away."""
    if (realm := realm_of(scene)) and realm.is_over:
        result = replace(_status(scene, realm), offers=[Offer(maps.put_away, realm)])
        return Panel(id="war", title="The war", screen=DOMAIN, cards=[result])
    leaders = [side.leader(scene) for side in weeks.awaited(scene)]
    falls_to_the_gm = None in leaders or not leaders
    is_wanted = player in (*leaders, ONLOOKER) or (player.is_gm and falls_to_the_gm)
    return _call_to_arms(scene, is_wanted=is_wanted)


def reminder(scene: Scene, sheet: Sheet) -> Panel:
    seats = {side.seat for side in weeks.awaited(scene)}
    return _call_to_arms(scene, is_wanted=sheet.character.seat in seats)


def order_for(scene: Scene, side: Side, player: Player) -> Order | None:
    order = one_for(scene, Order, side)
    return order if order and can_see(player, order.audience) else None


def _commands(scene: Scene, side: Side, player: Player) -> list[Offer]:
    write = Offer(marches.write, side, asks=True)
    if order := order_for(scene, side, player):
        as_written = {"steps": " ".join(order.route)}
        as_written |= {"seeks_battle": "on"} if order.seeks_battle else {}
        write = replace(write, label="Change the move", choices=as_written)
    commit = Offer(battles.commit, side, asks=True)
    if one_for(scene, Commitment, side):
        commit = replace(commit, label="Change the number")
    return [write, Offer(sides.call_up, side), commit]


def this_week(scene: Scene, realm: Realm, player: Player) -> Panel:
    """What stands above the map. The GM, and a player with several sides, command from the list."""
    offers, text = [Offer(weeks.begin, realm), Offer(march, realm, asks=True)], ""
    if own := _only_side(scene, player):
        offers += _commands(scene, own, player)
        text = f"You lead {own.mark} {own.name}."
    if realm.week in (0, WEEKS):
        text = f"{text}\n{weeks.HOW_TO_WIN}".strip()
    if not realm.week:
        offers += [Offer(sides.found, realm, asks=True), Offer(maps.paint, realm, asks=True)]
    cards = [replace(_status(scene, realm), text=text, offers=offers)]
    cards += [_battle(scene, each, player) for each in all_of(scene, Battle)]
    return Panel(id="war", title="The war", chapter=DOMAIN, cards=cards)


def _only_side(scene: Scene, player: Player) -> Side | None:
    led = [side for side in all_of(scene, Side) if side.seat == player.key]
    return led[0] if len(led) == 1 and not player.is_gm else None


def _battle(scene: Scene, battle: Battle, player: Player) -> Card:
    attacker, defender = weeks.sides_in(scene, battle)
    seer = weeks.seer(scene, battle)
    return Card(
        record=battle,
        title=f"{attacker.name} attacks {defender.name} in {battle.ground}",
        note=f"A wizard of {seer.name} sees the other's number, so it commits last."
        if seer
        else "",
        text="\n".join(_numbers(scene, battle, player)),
        offers=[Offer(battles.fight, battle, asks=battles.ends_the_week(scene))],
    )


def _numbers(scene: Scene, battle: Battle, player: Player) -> Iterator[str]:
    for side in weeks.sides_in(scene, battle):
        if commitment := one_for(scene, Commitment, side):
            is_seen = can_see(player, commitment.audience)
            yield f"{side.name} has committed {commitment.tokens if is_seen else 'in secret'}."


def armies(scene: Scene, player: Player) -> Panel:
    realm = realm_of(scene)
    listed = weeks.standings(scene) if realm and realm.is_over else all_of(scene, Side)
    cards = [_army(scene, realm, side, player) for side in listed] if realm else []
    return Panel(id="armies", title="Sides", chapter=DOMAIN, cards=cards)


def _tag(scene: Scene, realm: Realm, side: Side) -> tuple[str, Tone]:
    if realm.is_over and side in weeks.winners(scene):
        return "Winner", Tone.GOOD
    if not realm.is_at_war:
        return "", Tone.PLAIN
    if side not in weeks.awaited(scene):
        return "Ready", Tone.GOOD
    return "Yet to commit" if all_of(scene, Battle) else "Yet to write", Tone.OPEN


def _army(scene: Scene, realm: Realm, side: Side, player: Player) -> Card:
    leader = side.leader(scene)
    troops = counted(side.knights, "knight")
    troops += f" and {counted(side.wizards, 'wizard')}" if side.wizards else ""
    lines = [f"Holds {weeks.estate(scene, side)}."]
    if realm.is_over:
        lines.append(", ".join(each.name for each in holdings(scene, side)))
    if order := order_for(scene, side, player):
        lines.append(f"In secret: {order}.")
    is_commanded = player.is_gm or (side.seat == player.key and not _only_side(scene, player))
    offers = _commands(scene, side, player) if is_commanded else []
    disband = Offer(sides.disband, side, choices={"name": side.name})
    tag, tone = _tag(scene, realm, side)
    return Card(
        record=side,
        title=f"{side.mark} {side.name}",
        tag=tag,
        tone=tone,
        note=f"Led by {leader.name if leader else 'the GM'}. {troops} in {side.camp}.",
        text="\n".join(lines),
        offers=[*offers, Offer(sides.change, side, "Edit", asks=True), disband],
    )


def workshop(scene: Scene, player: Player) -> Panel:
    offers, realm = [Offer(maps.draw, scene.table, asks=True)], realm_of(scene)
    if realm and realm.week:
        offers += [Offer(maps.paint, realm, asks=True), Offer(sides.found, realm, asks=True)]
    empty = "Generate a map, or paint your own." if player.is_gm else "Ask the GM to draw a map."
    return Panel(
        id="realm",
        title="The map",
        chapter=DOMAIN,
        empty="" if realm else empty,
        offers=[*offers, Offer(maps.put_away, realm)] if realm else offers,
    )
