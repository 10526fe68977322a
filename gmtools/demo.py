"""A campaign in mid-play. It is made by real moves on sealed dice, so each one differs."""

from typing import Any

from characters import scenes
from characters.rules.addons.flip_weapons.weapon import FlipWeapon
from characters.rules.addons.orbs.orb import Orb
from characters.rules.addons.tales.tale import TALES, Standing, Tale
from characters.rules.rows import Skill, Stat
from characters.rules.rulesets.adept import ADEPT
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
    return Seat.objects.filter(campaign__key=KEY, is_gm=True, user=None).first()


def add_demo() -> None:
    """Add the demo, unless it is there already."""
    with locked():
        if not Campaign.objects.filter(key=KEY).exists():
            _play()


class _Player:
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

    def does(
        self, move: str, subject: str = TABLE, sight: Sight = Sight.EVERYONE, **typed: Any
    ) -> None:
        perform(self.seat, SentMove(move, subject, {k: str(v) for k, v in typed.items()}, sight))

    def builds(self, name: str, **gift: Any) -> None:
        self.does("create.start")
        (draft,) = self.scene.drafts
        self.does("create.name.choose", draft.key, name=name)
        self.does("create.gift.choose", draft.key, **gift)
        self.does("create.rest", draft.key)
        self.does("create.finish", draft.key)


def _play() -> None:
    seat = campaigns.start(
        None,
        name="The Drowned Abbey",
        gm_name="GM",
        ruleset="adept",
        addons=ADEPT.suggests,
        key=KEY,
    )
    gm = _Player(seat)
    seeker, slayer, liar = (_Player(seats.join(seat.campaign, None, f"Player {n}")) for n in "123")
    seeker.builds("Idony Marl", gift="orb", first_skill="folklore", second_skill="searching")
    slayer.builds("Bram Tallow", gift="flip-weapon", weapon="CRASH // LASH")
    liar.builds("Quill Halfpenny", gift="tale", tale="Survived A Massacre")
    campaigns.end_session(seat, new_code())

    gm.does("time.pass", amount=59, unit="hours")
    gm.does("orbs.place", orb="unawakened")
    gm.does("talk", words="The tide is out. The abbey's west door stands open, hung with weed.")
    seeker.does("orbs.awaken", seeker.key(Orb))
    (prompt,) = seeker.scene.prompts
    seeker.does(prompt.move, prompt.key, first_skill="astral-magic", second_skill="swimming")
    liar.does("adept.skill", liar.key(Skill, "Stealth"))
    gm.does("dice", sight=Sight.GM, dice="1d6")
    gm.does("talk", words="Something in a wet habit unfolds from the font.")
    slayer.does("flip.attack", slayer.key(FlipWeapon), armour=1)
    gm.does("hp.hurt", slayer.sheet.key, amount=2)
    seeker.does("adept.save", seeker.key(Stat, "Tradition"), modifier=1)
    gm.does("condition.add", seeker.sheet.key, condition="Frightened", minutes=10)
    for tale in TALES.rows[1:]:
        liar.does("tales.hazard", liar.sheet.key, tale=tale.name, peril="The crypt is flooding")
        if any(told.standing is Standing.PENDING for told in liar.sheet.all(Tale)):
            break
    slayer.does("dice", dice="4d6kh3 vs 12 # Force the crypt door")
    slayer.does("adept.skill", slayer.key(Skill, "Archery"))
