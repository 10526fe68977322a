"""Domain play: five weeks of war on a hex map."""

from dataclasses import replace

from characters.rules.chapters import read_rules
from characters.rules.modules import AddOn
from characters.rules.scene import Scene
from characters.rules.sheet import Sheet
from gmtools.rules.domain import battles, maps, marches, sides, war
from gmtools.rules.domain.layout import MapPicture, lay_out_map
from gmtools.rules.domain.records import KINDS, WEEKS, Battle, Commitment, Realm, Side
from sessions.engine.audience import ONLOOKER, Player, can_see
from sessions.engine.log.folds import Fold
from sessions.engine.moves import moves_in
from sessions.engine.panels import Card, Offer, Pane, Panel, Screen
from sessions.engine.rolls import Tone
from sessions.engine.text import counted

CHAPTER = "domain"


def _status_card(scene: Scene, realm: Realm) -> Card:
    if realm.is_over:
        return Card(record=realm, title=war.outcome(scene), note=war.describe_margin(scene))
    if not realm.week:
        return Card(record=realm, title="Before the war", note="The GM sets out the sides.")
    stage = "battle" if Battle.all(scene) else "moves"
    note = war.waiting_for(scene, realm) or "Everyone has written. The GM opens the seals."
    title = f"Week {realm.week} of {WEEKS}: {stage}"
    return Card(record=realm, title=title, note=note, progress=(realm.week, WEEKS))


def _status_panel(scene: Scene, *, is_awaited: bool) -> Panel:
    realm = Realm.current(scene)
    cards = [_status_card(scene, realm)] if realm and realm.is_at_war and is_awaited else []
    return Panel(id="war", title="The war", pane=Pane.TABLE, screen=CHAPTER, cards=cards)


def alert(scene: Scene, player: Player) -> Panel:
    """Remind whoever the war is waiting for. Once it is over, show everyone the result."""
    if (realm := Realm.current(scene)) and realm.is_over:
        result = replace(_status_card(scene, realm), offers=[Offer(maps.put_away, realm)])
        return Panel(id="war", title="The war", screen=CHAPTER, cards=[result])
    leaders = [side.leader(scene) for side in war.awaited_sides(scene)]
    falls_to_the_gm = None in leaders or not leaders
    is_awaited = player in (*leaders, ONLOOKER) or (player.is_gm and falls_to_the_gm)
    return _status_panel(scene, is_awaited=is_awaited)


def sheet_panel(scene: Scene, sheet: Sheet) -> Panel:
    seats = {side.seat for side in war.awaited_sides(scene)}
    return _status_panel(scene, is_awaited=sheet.character.seat in seats)


def _side_offers(scene: Scene, side: Side, player: Player) -> list[Offer]:
    write = Offer(marches.write_order, side, asks=True)
    if order := side.order_seen_by(scene, player):
        as_written = {"steps": " ".join(order.route)}
        as_written |= {"seeks_battle": "on"} if order.seeks_battle else {}
        write = replace(write, label="Change the move", choices=as_written)
    commit = Offer(battles.commit, side, asks=True)
    if Commitment.of(scene, side):
        commit = replace(commit, label="Change the number")
    return [write, Offer(sides.call_up, side), commit]


def _week_panel(scene: Scene, realm: Realm, player: Player) -> Panel:
    """Build the panel above the map. It has a player's buttons if they lead just one side."""
    offers, text = [Offer(war.begin, realm), Offer(marches.march, realm, asks=True)], ""
    if own := _only_side(scene, player):
        offers += _side_offers(scene, own, player)
        text = f"You lead {own.mark} {own.name}."
    if realm.week in (0, WEEKS):
        text = f"{text}\n{war.HOW_TO_WIN}".strip()
    if not realm.week:
        offers += [Offer(sides.add, realm, asks=True), Offer(maps.paint, realm, asks=True)]
    cards = [replace(_status_card(scene, realm), text=text, offers=offers)]
    cards += [_battle_card(scene, each, player) for each in Battle.all(scene)]
    return Panel(id="war", title="The war", chapter=CHAPTER, cards=cards)


def _only_side(scene: Scene, player: Player) -> Side | None:
    led = [side for side in Side.all(scene) if side.seat == player.key]
    return led[0] if len(led) == 1 and not player.is_gm else None


def _battle_card(scene: Scene, battle: Battle, player: Player) -> Card:
    attacker, defender = battle.sides(scene)
    spy = battle.spy(scene)
    numbers = [
        f"{side.name} has committed {it.tokens if can_see(player, it.audience) else 'in secret'}."
        for side in (attacker, defender)
        if (it := Commitment.of(scene, side))
    ]
    return Card(
        record=battle,
        icon="swords",
        title=f"{attacker.name} attacks {defender.name} in {battle.ground}",
        note=f"A wizard of {spy.name} sees the other's number, so it commits last." if spy else "",
        text="\n".join(numbers),
        offers=[Offer(battles.fight, battle, asks=battles.ends_the_week(scene))],
    )


def armies(scene: Scene, player: Player) -> Panel:
    realm = Realm.current(scene)
    listed = war.standings(scene) if realm and realm.is_over else Side.all(scene)
    cards = [_side_card(scene, realm, side, player) for side in listed] if realm else []
    return Panel(id="armies", title="Sides", chapter=CHAPTER, cards=cards)


def _tag(scene: Scene, realm: Realm, side: Side) -> tuple[str, Tone]:
    if realm.is_over and side in war.winners(scene):
        return "Winner", Tone.GOOD
    if not realm.is_at_war:
        return "", Tone.PLAIN
    if side not in war.awaited_sides(scene):
        return "Ready", Tone.GOOD
    return "Yet to commit" if Battle.all(scene) else "Yet to write", Tone.OPEN


def _side_card(scene: Scene, realm: Realm, side: Side, player: Player) -> Card:
    leader = side.leader(scene)
    troops = counted(side.knights, "knight")
    troops += f" and {counted(side.wizards, 'wizard')}" if side.wizards else ""
    lines = [f"Holds {war.describe_holdings(scene, side)}."]
    if realm.is_over:
        lines.append(", ".join(each.name for each in side.holdings(scene)))
    if order := side.order_seen_by(scene, player):
        lines.append(f"In secret: {order}.")
    is_commanded = player.is_gm or (side.seat == player.key and not _only_side(scene, player))
    offers = _side_offers(scene, side, player) if is_commanded else []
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


def map_tools(scene: Scene, player: Player) -> Panel:
    offers, realm = [Offer(maps.draw, scene.table, asks=True)], Realm.current(scene)
    if realm and realm.week:
        offers += [Offer(maps.paint, realm, asks=True), Offer(sides.add, realm, asks=True)]
    empty = "Generate a map, or paint your own." if player.is_gm else "Ask the GM to draw a map."
    return Panel(
        id="realm",
        title="The map",
        chapter=CHAPTER,
        empty="" if realm else empty,
        offers=[*offers, Offer(maps.put_away, realm)] if realm else offers,
    )


def picture(scene: Scene, player: Player) -> MapPicture:
    if (realm := Realm.current(scene)) is None:
        return MapPicture()
    return lay_out_map(scene, player, _week_panel(scene, realm, player).for_player(player, scene))


DOMAIN = AddOn(
    id=CHAPTER,
    name="Domain play",
    summary="Five weeks of war on a hex map, with secret moves and secret bids for battle.",
    credit="“it's a small (domain level) world”, iolbs.blogspot.com",
    rules=read_rules(__name__),
    moves=moves_in(sides, war, battles, maps, marches),
    folds={"domain.paint": Fold.EDIT},
    screens=[
        Screen(
            id=CHAPTER,
            title="Domain",
            icon="castle",
            panels=[armies, map_tools],
            for_players=True,
            picture=picture,
        )
    ],
    alerts=[alert],
    panels=[sheet_panel],
    keeps=KINDS,
)
