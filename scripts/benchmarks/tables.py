"""Campaigns to measure, made by the app's own moves."""

from dataclasses import dataclass
from functools import cache
from itertools import cycle, islice

from django.conf import settings
from django.contrib.auth import get_user_model
from django.test import Client
from tqdm import tqdm

from characters import scenes
from characters.rules.addons.flip_weapons.weapon import FlipWeapon
from characters.rules.rows import Skill
from characters.rules.rulesets.adept import ADEPT
from sessions import campaigns, seats
from sessions.log import locked
from sessions.models import Campaign, Seat, new_code
from sessions.perform import SentMove, perform

ENTRIES_IN_A_SESSION = 500
LONG_LOG = 100_000


@dataclass(frozen=True)
class Player:
    """What a browser knows: its cookie, and the addresses and keys on its pages."""

    cookie: str
    home: str
    character: str = ""
    skill: str = ""

    @property
    def sheet(self) -> str:
        return f"{self.home}characters/{self.character}/"


@dataclass(frozen=True)
class Table:
    key: str
    gm: Player
    players: list[Player]

    @property
    def last_seq(self) -> int:
        return Campaign.objects.get(key=self.key).last_seq


def table(*, players: int, entries: int = 0) -> Table:
    """An ADEPT campaign whose log is filled up to so many entries with skill rolls."""
    with locked():
        gm = campaigns.start(
            _user(), name="Bench", gm_name="GM", ruleset="adept", addons=ADEPT.suggests
        )
        seated = [seats.join(gm.campaign, _user(), f"Player {n}") for n in range(players)]
        rollers = [(seat, _with_a_full_sheet(gm, seat)) for seat in seated]
        missing = max(0, entries - gm.campaign.last_seq)
        turns = islice(cycle(rollers), missing)
        for seat, player in tqdm(turns, "Playing", missing, leave=False, disable=None):
            if gm.campaign.last_seq % ENTRIES_IN_A_SESSION == 0:
                campaigns.end_session(gm, new_code())
            perform(seat, SentMove("adept.skill", player.skill))
    home = gm.campaign.get_absolute_url()
    return Table(gm.campaign.key, Player(_cookie(gm), home), [player for _, player in rollers])


@cache
def with_a_long_log() -> Table:
    return table(players=8, entries=LONG_LOG)


def _with_a_full_sheet(gm: Seat, seat: Seat) -> Player:
    """A random character, who is then given an orb, a flip weapon and a condition."""
    perform(seat, SentMove("create.random"))
    key = scenes.load(gm.campaign).party[-1].key
    if not scenes.load(gm.campaign).sheets[key].all(FlipWeapon):
        perform(gm, SentMove("flip.grant", key, {"weapon": "CRASH // LASH"}))
    perform(gm, SentMove("orbs.grant", key, {"orb": "unawakened"}))
    perform(gm, SentMove("condition.add", key, {"condition": "Frightened"}))
    skill = scenes.load(gm.campaign).sheets[key].all(Skill)[0]
    return Player(_cookie(seat), gm.campaign.get_absolute_url(), key, skill.key)


def _user() -> object:
    return get_user_model().objects.create_user(new_code())


def _cookie(seat: Seat) -> str:
    assert seat.user
    (browser := Client()).force_login(seat.user)
    return f"{settings.SESSION_COOKIE_NAME}={browser.cookies[settings.SESSION_COOKIE_NAME].value}"
