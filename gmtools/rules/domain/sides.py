"""The moves that add, change and disband sides, and how their armies grow and shrink."""

from collections.abc import Sequence

from characters.rules.scene import Play, Scene
from gmtools.rules.domain.grid import farthest, neighbours, parse_hexes
from gmtools.rules.domain.records import BANNERS, REALM, Battle, Hex, Order, Realm, Side, Terrain
from sessions.engine.inputs import Choice, Input, Number, Option, Text, from_record, stale_check
from sessions.engine.moves import By, move
from sessions.engine.refusals import NotYours, Refusal
from sessions.engine.text import counted, same_name

STARTING_KNIGHTS = 6
_THE_GM = "the-gm"


def require_leader(play: Play, side: Side) -> None:
    if not (play.player.is_gm or side.seat == play.player.key):
        raise NotYours(f"You do not lead {side.name}.")


def can_march(scene: Scene, subject: Side | Realm) -> str | None:
    realm = Realm.get(scene, REALM)
    if not realm.is_at_war:
        return "The war is over." if realm.is_over else "The war has not begun."
    return "This week's battles come first." if Battle.all(scene) else None


def _is_not_in_battle(scene: Scene, side: Side) -> str | None:
    return f"{side.name} is in a battle." if Battle.of(scene, side) else None


def _leader_choice(scene: Scene, seat: str | None) -> Choice:
    able = (each for each in scene.players if not each.is_gm or each.key == seat)
    players = [Option(each.key, each.name) for each in able]
    options = [*players, Option(_THE_GM, "The GM")]
    initial = seat if any(each.value == seat for each in players) else _THE_GM
    return Choice("leader", "Led by", options=options, initial=initial)


def _add_inputs(scene: Scene, realm: Realm) -> list[Input]:
    leading = {side.seat for side in Side.all(scene)}
    idle = (each.key for each in scene.players if not each.is_gm and each.key not in leading)
    hint = "Tap a hex. Left blank, it is the free castle farthest from the other sides."
    return [
        Text("name", "Name", longest=30),
        _leader_choice(scene, next(idle, None)),
        Text("site", "Castle", longest=10, required=False, hint=hint),
    ]


def _has_room(scene: Scene, realm: Realm) -> str | None:
    if realm.is_over:
        return "The war is over."
    return f"A map holds {len(BANNERS)} sides." if len(Side.all(scene)) >= len(BANNERS) else None


@move("domain.found", "Add a side", by=By.GM, inputs=_add_inputs, guards=[_has_room])
def add(play: Play, realm: Realm, *, name: str, leader: str, site: str) -> None:
    sides = Side.all(play.scene)
    _require_unused_name(name, sides)
    home = _parse_site(play.scene, site) if site else _free_castle(play.scene, sides)
    if _is_claimed(home, sides):
        raise Refusal(f"Another side has {home.name}.", field="site")
    banner = min(set(range(len(BANNERS))) - {side.banner for side in sides})
    side = Side(
        key=f"side-{banner}",
        name=name,
        seat=None if leader == _THE_GM else leader,
        banner=banner,
        home=home.key,
        camp=home.key,
        knights=STARTING_KNIGHTS,
    )
    play.title = f"raises the banner of {name}"
    play.say(f"{side.mark} {name} has the castle at {home.name}, and {side.knights} knights")
    play.set(home, "", castle=True, holder=side.create(play).key)


def _require_unused_name(name: str, others: Sequence[Side]) -> None:
    if any(same_name(name, side.name) for side in others):
        raise Refusal(f"There is a side called {name} already.", field="name")


def _parse_site(scene: Scene, typed: str) -> Hex:
    land = Hex.by_name(scene)
    names = parse_hexes(typed, land, field="site")
    if len(names) != 1:
        raise Refusal("Name just one hex.", field="site")
    if land[names[0]].terrain is Terrain.RIVER:
        raise Refusal(f"{names[0]} is in the river.", field="site")
    return land[names[0]]


def _is_claimed(ground: Hex, sides: Sequence[Side]) -> bool:
    return bool(ground.holder) or any(side.camp == ground.key for side in sides)


def _free_castle(scene: Scene, sides: Sequence[Side]) -> Hex:
    land = Hex.by_name(scene)
    castles = (each for each in land.values() if each.castle and each.terrain is not Terrain.RIVER)
    if not (free := [each.key for each in castles if not _is_claimed(each, sides)]):
        raise Refusal("No castle is free. Tap a hex to build one there.", field="site")
    return land[farthest(free, [side.home for side in sides], land)]


def _change_inputs(scene: Scene, side: Side) -> list[Input]:
    inputs = [
        Text("name", "Name", longest=30, initial=side.name),
        _leader_choice(scene, side.seat),
        Number("knights", "Knights", least=0, most=999, initial=side.knights),
        Number("wizards", "Wizards", least=0, most=999, initial=side.wizards),
        Text("site", "Its army is in", longest=10, initial=side.camp),
    ]
    return from_record(inputs)


@move(
    "domain.change",
    "Change a side",
    by=By.GM,
    inputs=_change_inputs,
    guards=[_is_not_in_battle],
    button="Change",
)
def change(play: Play, side: Side, *, name: str, leader: str, site: str, **tokens: int) -> None:
    _require_unused_name(name, [each for each in Side.all(play.scene) if each != side])
    if not any(tokens.values()):
        raise Refusal("An army needs at least one token.", field="knights")
    camp, seat = _parse_site(play.scene, site).key, None if leader == _THE_GM else leader
    play.title = f"changes {side.name}"
    if (camp, seat) != (side.camp, side.seat) and (order := Order.of(play.scene, side)):
        play.say("Its move must be written again")
        play.remove(order, "")
    play.set(side, f"Now called {name}", name=name)
    play.set(side, "It has a new leader", seat=seat)
    play.set(side, f"Its army is in {camp}", camp=camp)
    for kind, count in tokens.items():
        play.add(side, kind, count - getattr(side, kind), label=kind.capitalize(), is_total=True)


def _name_check(scene: Scene, side: Side) -> list[Input]:
    """Refuse a button drawn for a disbanded side, whose key a new side has taken."""
    return [stale_check("name", side.name, f"That banner now belongs to {side.name}.")]


@move(
    "domain.disband",
    "Disband",
    by=By.GM,
    inputs=_name_check,
    guards=[_is_not_in_battle],
    caution="Take this side off the map?",
)
def disband(play: Play, side: Side, *, name: str = "") -> None:
    play.title = f"disbands {side.name}"
    for each in side.holdings(play.scene):
        play.set(each, "", holder=None)
    if order := Order.of(play.scene, side):
        play.remove(order, "")
    play.remove(side, "")


def _hexes_with_recruits(scene: Scene, side: Side) -> list[Hex]:
    land = Hex.by_name(scene)
    near = (land[name] for name in [side.camp, *neighbours(side.camp, land)])
    return [it for it in near if it.knights + it.wizards and it.holder in (None, side.key)]


def _has_recruits(scene: Scene, side: Side) -> str | None:
    has_some = _hexes_with_recruits(scene, side)
    return None if has_some else "No free knight or wizard is within a hex."


@move("domain.call-up", "Call up knights", by=By.ANYONE, guards=[can_march, _has_recruits])
def call_up(play: Play, side: Side) -> None:
    require_leader(play, side)
    play.title = f"sounds the call for {side.name}"
    for ground in _hexes_with_recruits(play.scene, side):
        for kind in ("knight", "wizard"):
            if count := ground.tokens.get(kind):
                play.say(f"From {ground.name}: {counted(count, kind)}")
                play.add(ground, f"{kind}s", -count)
                play.add(side, f"{kind}s", count, label=f"{side.name}: {kind}s")


def lose_tokens(play: Play, side: Side, count: int) -> None:
    """Remove tokens from an army, knights before wizards. The last token is never lost."""
    side = play.current(side)
    count = max(0, min(count, side.tokens - 1))
    knights = min(count, side.knights)
    play.add(side, "knights", -knights, label=f"{side.name}: knights")
    play.add(side, "wizards", knights - count, label=f"{side.name}: wizards")
