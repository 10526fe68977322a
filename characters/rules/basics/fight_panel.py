"""The fight as one seat sees it: the order, whose turn it is, and what they can do about it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from characters.rules.basics import edits, health
from characters.rules.combat import foes, moves, turns
from characters.rules.combat.lines import as_line
from characters.rules.rows import Condition, Place, Pool, Profile
from characters.rules.scene import Scene
from characters.rules.sheet import Sheet
from characters.rules.vitality import is_down
from sessions.engine.audience import Player, can_see
from sessions.engine.panels import Card, Offer, Panel, available


@dataclass(frozen=True)
class Fighter:
    """One fighter as a seat sees them. Numbers that are hidden from the seat are empty."""

    sheet: Sheet
    has_turn: bool
    is_hidden: bool  # Whether hidden numbers affect the odds against them.
    initiative: int | None
    hp: tuple[int, int] | None  # Current and maximum.
    numbers: str  # A foe's profile, as a line of text.
    defences: str
    pools: Sequence[Pool]
    conditions: Sequence[Condition]
    is_down: bool

    @classmethod
    def of(cls, scene: Scene, sheet: Sheet, player: Player) -> "Fighter":
        is_known = can_see(player, scene.audience(sheet.character))
        on_turn, has_hp = turns.on_turn(scene), is_known and scene.rules.shows_hp
        # Nobody has rolled if the fight began under an add-on that has its own order.
        has_rolled = any(each.one(Place).initiative for each in scene.fighters)
        is_rolled = has_rolled and turns.has_order(scene) and not scene.rules.initiative
        return cls(
            sheet=sheet,
            has_turn=bool(on_turn and on_turn.key == sheet.key),
            is_hidden=not is_known and bool(scene.rules.ruleset.foe_traits),
            initiative=sheet.one(Place).initiative if is_rolled else None,
            hp=(sheet.character.hp, scene.max_hp(sheet).total) if has_hp else None,
            numbers=as_line(sheet.one(Profile)) if has_hp and sheet.is_foe else "",
            defences="" if sheet.is_foe or not is_known else _defences(scene, sheet),
            pools=[each for each in sheet.all(Pool) if is_known and each.name and each.count],
            conditions=sheet.all(Condition),
            is_down=is_down(sheet),
        )


@dataclass(frozen=True)
class FightPanel:
    """The fight's order, and the buttons that one seat has in it."""

    round: int
    has_order: bool
    fighters: Sequence[Fighter]
    on_turn: Sheet | None
    is_their_turn: bool  # Whether the seat is a player's, and plays the fighter on turn.
    acting: Sheet | None  # The fighter for whom the seat's buttons act.
    turn_offers: Sequence[Offer]  # The buttons that end the turn or the round.
    offers: Sequence[Offer]  # The buttons for anything else but attacking.

    @classmethod
    def of(cls, scene: Scene, player: Player, viewing: Sheet | None = None) -> "FightPanel | None":
        if not (fight := scene.fight):
            return None
        sheets = filter(None, map(scene.sheets.get, turns.order(scene, fight)))
        on_turn, acting = turns.on_turn(scene), acting_for(scene, player, viewing)
        now = {"in_round": str(fight.round)}
        turn_offers = [
            Offer(moves.next_turn, fight, "" if fight.round else "Begin round 1", choices=now),
            Offer(moves.end_round, fight, choices=now),
        ]
        if on_turn:
            label = "Next turn" if player.is_gm else ""
            turn_offers.append(Offer(moves.end_turn, on_turn.character, label, choices=now))
        return cls(
            round=fight.round,
            has_order=turns.has_order(scene),
            fighters=[Fighter.of(scene, each, player) for each in sheets if each.is_fighting],
            on_turn=on_turn,
            is_their_turn=bool(on_turn and _plays(scene, player, on_turn) and not player.is_gm),
            acting=acting,
            turn_offers=available(turn_offers, scene, player),
            offers=available(_other_offers(scene, player, acting), scene, player),
        )


def acting_for(scene: Scene, player: Player, chosen: Sheet | None) -> Sheet | None:
    """Return whom a seat acts for. The GM's choice wins, but a player's yields to the turn."""
    on_turn = turns.on_turn(scene)
    preferred = [chosen, on_turn] if player.is_gm else [on_turn, chosen, *scene.fighters]
    candidates = (each for each in preferred if each and each.is_fighting)
    return next((each for each in candidates if _plays(scene, player, each)), None)


def fighter_offers(scene: Scene, player: Player, sheet: Sheet) -> list[Offer]:
    """Return the buttons with which its player, or the GM, manages a fighter."""
    who, shows_hp = sheet.character, scene.rules.shows_hp
    care = [Offer(health.hurt, who, "Damage", asks=True), Offer(health.heal, who, asks=True)]
    numbers = [
        Offer(foes.show, who, "Hide its numbers" if who.shown else "Show its numbers"),
        Offer(foes.change, who, asks=True),
    ]
    offers = [
        Offer(foes.attack, who, "It attacks", asks=True),
        *(care if shows_hp else []),
        Offer(edits.add_condition, who, asks=True),
        *(Offer(edits.remove, each, f"End {each.name}") for each in sheet.all(Condition)),
        *_manoeuvres(scene, sheet),
        *(numbers if shows_hp else []),
        Offer(foes.keep, who),
        Offer(moves.leave, who),
        Offer(health.declare_dead, who),
    ]
    return available(offers, scene, player)


def bestiary(scene: Scene) -> Panel:
    def card(page: Profile) -> Card:
        offers = [Offer(foes.summon, page, asks=True), Offer(foes.remove_page, page)]
        note = as_line(page) if scene.rules.shows_hp else ""
        return Card(record=page, title=page.name, note=note, offers=offers)

    return Panel(
        id="bestiary",
        title="Bestiary",
        empty="Foes that you keep here can be added by name. Players never see it.",
        cards=[card(page) for page in foes.bestiary(scene)],
        offers=[Offer(foes.write_page, scene.table, asks=True)],
    )


def _defences(scene: Scene, sheet: Sheet) -> str:
    ratings = scene.rules.ruleset.defences(scene, sheet).items()
    return ", ".join(f"{name} {rating.total}" for name, rating in ratings)


def _plays(scene: Scene, player: Player, sheet: Sheet) -> bool:
    return player.is_gm or player.key in scene.seats_of(sheet.character)


def _manoeuvres(scene: Scene, sheet: Sheet) -> list[Offer]:
    return [offer for module in scene.rules.modules for offer in module.manoeuvres(scene, sheet)]


def _other_offers(scene: Scene, player: Player, acting: Sheet | None) -> Iterator[Offer]:
    if acting:
        yield Offer(health.tend, acting.character, asks=True)
        yield from _manoeuvres(scene, acting)
    for sheet in scene.party:
        if _plays(scene, player, sheet):
            yield Offer(moves.join, sheet.character, f"{sheet.name} joins the fight")
