"""The demo: a campaign in mid-play. It is made by real moves on sealed dice, so each differs."""

from typing import Any

from characters import scenes
from characters.rules.addons.flip_weapons.weapon import FlipWeapon
from characters.rules.addons.orbs.orb import Orb
from characters.rules.addons.tales.tale import TALES, Standing, Tale
from characters.rules.registry import RULESETS
from characters.rules.rows import Skill, Stat
from characters.rules.scene import Scene
from characters.rules.sheet import R, Sheet
from sessions import campaigns, seats
from sessions.engine.audience import Sight
from sessions.engine.records import TABLE
from sessions.log import locked
from sessions.models import Campaign, Seat, new_code
from sessions.perform import SentMove, perform

KEY = "demo"


def vacant_seat() -> Seat | None:
    """Return the demo's GM seat, if nobody has claimed it."""
    return Seat.objects.filter(campaign__key=KEY, is_gm=True, user=None).first()


def add_demo() -> None:
    """Add the demo, unless it is there already."""
    with locked():
        if not Campaign.objects.filter(key=KEY).exists():
            _play_demo()


class _DemoPlayer:
    def __init__(self, seat: Seat) -> None:
        self.seat = seat

    @property
    def scene(self) -> Scene:
        return scenes.load(self.seat.campaign)

    @property
    def sheet(self) -> Sheet:
        return next(sheet for sheet in self.scene.party if sheet.character.seat == self.seat.key)

    def key(self, kind: type[R], name: str = "") -> str:
        return next(row.key for row in self.sheet.all(kind) if name in row.name)

    def move(
        self, move_id: str, subject: str = TABLE, sight: Sight = Sight.EVERYONE, **typed: Any
    ) -> None:
        perform(self.seat, SentMove(move_id, subject, {k: str(v) for k, v in typed.items()}, sight))

    def create_character(self, name: str, **gift: Any) -> None:
        self.move("create.start")
        (draft,) = self.scene.drafts
        self.move("create.name.choose", draft.key, name=name)
        self.move("create.gift.choose", draft.key, **gift)
        self.move("create.rest", draft.key)
        self.move("create.finish", draft.key)


def _play_demo() -> None:
    seat = campaigns.start(
        None,
        name="The Drowned Abbey",
        gm_name="GM",
        ruleset="adept",
        addons=RULESETS["adept"].suggests,
        key=KEY,
    )
    gm = _DemoPlayer(seat)
    joined = (seats.join(seat.campaign, None, f"Player {n}") for n in "123")
    seeker, slayer, liar = map(_DemoPlayer, joined)
    seeker.create_character(
        "Idony Marl", gift="orb", first_skill="folklore", second_skill="searching"
    )
    slayer.create_character("Bram Tallow", gift="flip-weapon", weapon="CRASH // LASH")
    liar.create_character("Quill Halfpenny", gift="tale", tale="Survived A Massacre")
    campaigns.end_session(seat, new_code())

    gm.move("time.pass", amount=59, unit="hours")
    gm.move("orbs.place", orb="unawakened")
    gm.move("talk", words="The tide is out. The abbey's west door stands open, hung with weed.")
    seeker.move("orbs.awaken", seeker.key(Orb))
    (prompt,) = seeker.scene.prompts
    seeker.move(prompt.move, prompt.key, first_skill="astral-magic", second_skill="swimming")
    liar.move("adept.skill", liar.key(Skill, "Stealth"))
    gm.move("dice", sight=Sight.GM, dice="1d6")
    gm.move("talk", words="Something in a wet habit unfolds from the font.")
    slayer.move("flip.attack", slayer.key(FlipWeapon), armour=1)
    gm.move("hp.hurt", slayer.sheet.key, amount=2)
    seeker.move("adept.save", seeker.key(Stat, "Tradition"), modifier=1)
    gm.move("condition.add", seeker.sheet.key, condition="Frightened", minutes=10)
    for tale in TALES.rows[1:]:
        liar.move("tales.hazard", liar.sheet.key, tale=tale.name, peril="The crypt is flooding")
        if any(told.standing is Standing.PENDING for told in liar.sheet.all(Tale)):
            break
    slayer.move("dice", dice="4d6kh3 vs 12 # Force the crypt door")
    slayer.move("adept.skill", slayer.key(Skill, "Archery"))
