"""The Monster Slayer: a fighter in four templates, built around a flip weapon."""

from characters.rules.addons.flip_weapons.flipping import Flipped
from characters.rules.addons.monster_slayer import gift, panels, protecting, rescue, templates
from characters.rules.attacks import Stage
from characters.rules.chapters import read_rules
from characters.rules.events import FightEnding
from characters.rules.modifiers import Target
from characters.rules.modules import AddOn

MONSTER_SLAYER = AddOn(
    id="monster-slayer",
    name="Monster Slayer",
    summary="A fighter in four templates, who bears a flip weapon and takes blows for others.",
    credit="“Come Out // Fight Me”, iolbs.blogspot.com",
    rules=read_rules(__name__),
    needs=["flip-weapons"],
    keeps=[templates.TRACK, rescue.READINESS.slug, protecting.PROTECTING.effect],
    moves=[*templates.MOVES, *rescue.MOVES, *protecting.MOVES],
    panels=[panels.monster_slayer],
    manoeuvres=panels.manoeuvres,
    modifiers={Target.SAVE: templates.save_bonus},
    stages={
        Stage.HIT: rescue.offer_a_rescue,
        Stage.DAMAGE: protecting.explode,
        Stage.REDUCE: rescue.halve,
    },
    listeners={Flipped: rescue.on_flipping, FightEnding: protecting.on_fight_ending},
    tracks={templates.TRACK: templates.nth_template},
    gift=gift.SlayerGift(),
)
