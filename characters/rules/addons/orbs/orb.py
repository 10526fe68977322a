"""An orb, and the madness and sleep that come with it."""

from collections.abc import Sequence

from msgspec.structs import replace

from characters.rules.catalogue import OWN, Catalogue
from characters.rules.events import end_conditions
from characters.rules.rows import Condition
from characters.rules.scene import Play, Scene
from characters.rules.shared.chances import Chance
from characters.rules.sheet import NAME, Sheet, Thing, description
from sessions.engine.calendar import WEEK, moment
from sessions.engine.inputs import Input, Text
from sessions.engine.refusals import Refusal, SecretRefusal
from sessions.engine.rolls import Origin

MADNESS = "orb-madness"

_DORMANCY = Chance("dormancy", "the orb falls dormant", "the orb stays awake")
_RAVING = Chance("madness", "it takes hold", "still sane")


class Orb(Thing, frozen=True, kw_only=True):
    """It has no `power` until first awakened, and then keeps it for good.

    A dormant orb with `wakes_at` wakes by itself then, and not before. `taught` holds the
    characters that it has given a template. `gripped` and `prisoners` are the Jar's.
    `direction` is where the GM says that its call comes from.
    """

    kind = "orb"
    name: str = "Unawakened orb"
    origin: Origin = Origin.POST
    power: str = ""
    domain: str = ""
    awake: bool = False
    wakes_at: int | None = None
    taught: tuple[str, ...] = ()
    gripped: tuple[str, ...] = ()
    prisoners: tuple[str, ...] = ()
    direction: str = ""

    def inputs(self, scene: Scene) -> Sequence[Input]:
        if not self.power:
            return [NAME]
        return [NAME, description("Power", required=True), Text("domain", "Domain", longest=200)]

    def check(self, scene: Scene) -> None:
        twins = [orb for orb in scene.every(Orb) if orb.power == self.power and orb.key != self.key]
        if twins and self.power not in ("", OWN):
            refusal = Refusal if twins[0].owner else SecretRefusal
            raise refusal(f"{self.name} is already in this campaign.")

    @property
    def is_fixed(self) -> bool:
        return True

    def held_fast(self, scene: Scene) -> str | None:
        bearer = scene.sheet_of(self)
        if self.causes(MADNESS, bearer):
            return f"{bearer.name} is mad, and will fight anyone who reaches for {self.name}."
        return None

    def loose_end(self, scene: Scene) -> str | None:
        if self.owner and self.wakes_at:
            return f"{scene.sheet_of(self).name}: {self.name} sleeps until {moment(self.wakes_at)}"
        return None

    def causes(self, effect: str, sheet: Sheet) -> list[Condition]:
        conditions = sheet.all(Condition)
        return [each for each in conditions if (each.effect, each.source) == (effect, self.key)]


POWERS = Catalogue.load(
    Orb(name="", power=OWN, origin=Origin.TABLE),
    "characters.rules.addons.orbs",
    "orbs.toml",
    known_by="power",
)

_OX_ELSEWHERE = next(row.text for row in POWERS.rows if row.power == "ox")
_OX_AT_HOME = (
    "Swell into a huge and awkward monster for 3d6 minutes, with double Strength, Constitution, "
    "FORT and HP. Shrinking back costs half the HP that you have left."
)


def is_native(scene: Scene) -> bool:
    """Whether orbs are part of the ruleset, which then has its own way with seekers and the Ox."""
    return "orbs" in scene.rules.ruleset.includes


def as_played(scene: Scene, orb: Orb) -> Orb:
    """The Ox works differently in each kind of game. Text that the table wrote is left alone."""
    if orb.text not in (_OX_ELSEWHERE, _OX_AT_HOME):
        return orb
    return replace(orb, text=_OX_AT_HOME if is_native(scene) else _OX_ELSEWHERE)


def called_by(scene: Scene, orb: Orb) -> list[Sheet]:
    """The other bearers of awake orbs, if this one is awake and borne."""
    others = (sheet for sheet in scene.party if sheet.key != orb.owner)
    return [sheet for sheet in others if orb.awake and orb.owner and awake_orbs(sheet)]


def awake_orbs(sheet: Sheet) -> list[Orb]:
    return [orb for orb in sheet.all(Orb) if orb.awake]


def must_be_awake(scene: Scene, orb: Orb) -> str | None:
    return None if orb.awake else f"{orb.name} is dormant."


def must_be_held(scene: Scene, orb: Orb) -> str | None:
    return None if orb.owner else f"Nobody is holding {orb.name}."


def put_to_sleep(play: Play, orb: Orb, *, minutes: int | None = None) -> None:
    """For so long or, with no time given, until an orbseeker wakes it."""
    wakes_at = play.scene.table.from_now(minutes)
    wording = f"sleeps until {moment(wakes_at)}" if wakes_at else "is dormant"
    play.set(orb, f"{orb.name} {wording}", awake=False, wakes_at=wakes_at, gripped=(), direction="")
    end_madness(play, orb)


def end_madness(play: Play, orb: Orb) -> None:
    for sheet in play.scene.sheets.values():
        end_conditions(play, orb.causes(MADNESS, sheet))


def risk_dormancy(play: Play, orb: Orb) -> None:
    if _DORMANCY.happens(play, 1, 6):
        put_to_sleep(play, orb, minutes=WEEK)


def risk_madness(play: Play, sheet: Sheet, orbs: Sequence[Orb]) -> None:
    """The chance is as many in 20 as there are orbs, and one of them is the cause."""
    if not _RAVING.happens(play, len(orbs), 20):
        return
    orb = play.dice.pick(orbs)
    play.say(f"It comes from {orb.name}")
    if not orb.causes(MADNESS, sheet):
        madness = Condition(
            owner=sheet.key,
            name="Orb Madness",
            text=f"You rave about {orb.domain}, and will fight to keep {orb.name}. "
            "It ends when that orb is dormant.",
            origin=orb.origin,
            effect=MADNESS,
            source=orb.key,
        )
        play.create(madness, "Gains Orb Madness")
