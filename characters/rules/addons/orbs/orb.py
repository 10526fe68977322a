"""An orb, and the madness and sleep that come with it."""

from typing import Self

from msgspec.structs import replace

from characters.rules.catalogue import OWN, Catalogue
from characters.rules.events import end_conditions
from characters.rules.rows import Condition
from characters.rules.scene import Play, Scene
from characters.rules.sheet import NAME, Sheet, Thing, description
from sessions.engine.calendar import moment
from sessions.engine.inputs import Input, Text
from sessions.engine.refusals import Refusal, SecretRefusal
from sessions.engine.rolls import Origin

MADNESS = "orb-madness"


class Orb(Thing, frozen=True, kw_only=True):
    """One of the campaign's orbs, held by a character or out in the world."""

    kind = "orb"
    is_fixed = True
    name: str = "Unawakened orb"
    origin: Origin = Origin.POST
    power: str = ""  # Empty until the orb is first awakened, and then fixed for good.
    domain: str = ""
    awake: bool = False
    wakes_at: int | None = None  # When a sleeping orb wakes by itself. Nothing wakes it sooner.
    taught: tuple[str, ...] = ()  # The keys of the characters that it has given a template.
    gripped: tuple[str, ...] = ()  # The names of those that the Jar has half caught.
    prisoners: tuple[str, ...] = ()  # The names of those that the Jar holds.
    direction: str = ""  # Where the GM says that the call of other orbs comes from.

    def inputs(self, scene: Scene) -> list[Input]:
        if not self.power:
            return [NAME]
        return [NAME, description("Power", required=True), Text("domain", "Domain", longest=200)]

    @property
    def is_in_force(self) -> bool:
        return self.awake

    def put_in_force(self) -> Self:
        return replace(self, awake=True)

    def check(self, scene: Scene) -> None:
        twins = [orb for orb in scene.every(Orb) if orb.power == self.power and orb.key != self.key]
        if twins and self.power not in ("", OWN):
            refusal = Refusal if twins[0].owner else SecretRefusal
            raise refusal(f"{self.name} is already in this campaign.")

    def why_not_give(self, scene: Scene) -> str | None:
        bearer = scene.sheet_of(self)
        if self.causes(MADNESS, bearer):
            return f"{bearer.name} is mad, and will fight anyone who reaches for {self.name}."
        return None

    def loose_end(self, scene: Scene) -> str | None:
        if self.owner and self.wakes_at:
            return f"{scene.sheet_of(self).name}: {self.name} sleeps until {moment(self.wakes_at)}"
        return None

    def causes(self, effect: str, sheet: Sheet) -> list[Condition]:
        """Return the sheet's conditions with that effect that come from this orb."""
        return [each for each in sheet.marked(Condition, effect) if each.source == self.key]

    def for_ruleset(self, scene: Scene) -> Self:
        """Return the orb with this ruleset's text for the Ox, unless the GM has rewritten it."""
        if self.text not in (_OX_AS_ADDON, _OX_IN_RULESET):
            return self
        return replace(self, text=_OX_IN_RULESET if is_built_in(scene) else _OX_AS_ADDON)

    def put_to_sleep(self, play: Play, *, minutes: int | None = None) -> None:
        """Make the orb dormant for so many minutes or, with none, until an orbseeker wakes it."""
        wakes_at = play.scene.table.from_now(minutes)
        wording = f"sleeps until {moment(wakes_at)}" if wakes_at else "is dormant"
        play.set(
            self, f"{self.name} {wording}", awake=False, wakes_at=wakes_at, gripped=(), direction=""
        )
        self.end_madness(play)

    def end_madness(self, play: Play) -> None:
        for sheet in play.scene.sheets.values():
            end_conditions(play, self.causes(MADNESS, sheet))


_BLANK = Orb(name="", power=OWN, origin=Origin.TABLE)
POWERS = Catalogue.load(_BLANK, __package__, "orbs.toml", known_by="power")

_OX_AS_ADDON = next(row.text for row in POWERS.rows if row.power == "ox")
_OX_IN_RULESET = (
    "Swell into a huge and awkward monster for 3d6 minutes, with double Strength, Constitution, "
    "FORT and HP. Shrinking back costs half the HP that you have left."
)


def is_built_in(scene: Scene) -> bool:
    """Return whether the ruleset includes orbs, and so has its own rules for seekers and the Ox."""
    return "orbs" in scene.rules.ruleset.includes


def awake_orbs(sheet: Sheet) -> list[Orb]:
    return [orb for orb in sheet.all(Orb) if orb.awake]


def must_be_awake(scene: Scene, orb: Orb) -> str | None:
    return None if orb.awake else f"{orb.name} is dormant."


def must_be_held(scene: Scene, orb: Orb) -> str | None:
    return None if orb.owner else f"Nobody is holding {orb.name}."
