"""What rest and the passing of time do to a witch and their work."""

from characters.rules.addons.witchcraft import curses, mesmerism, nerve
from characters.rules.addons.witchcraft.means import FAMILIAR
from characters.rules.events import Expired, Rested
from characters.rules.rows import Trait
from characters.rules.scene import Play


def on_rest(play: Play, event: Rested) -> None:
    sheet = play.scene.sheet_of(event.character)
    if event.is_night and nerve.is_witch(sheet):
        mesmerism.fall_silent(play, sheet.key)
        nerve.shift_nerve(play, sheet.key, nerve.full_nerve(play.scene, sheet) // 2)
        for familiar in sheet.marked(Trait, FAMILIAR):
            play.add(familiar, "count", 1, most=1, wording=f"{familiar.name} will fetch again")


def on_expiry(play: Play, event: Expired) -> None:
    ended = event.condition
    bearer = play.scene.sheets.get(ended.owner or "")
    if bearer and ended.effect == curses.BREWING:
        curses.take_hold(play, bearer, ended)
    elif bearer and ended.effect == mesmerism.DROWSY.effect:
        mesmerism.take_hold(play, bearer, ended)
