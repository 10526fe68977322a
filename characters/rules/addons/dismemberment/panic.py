"""Losing It, which threatens the maimed and those who see a gory death."""

from characters.rules.addons.dismemberment.rolls import USUAL_DC
from characters.rules.catalogue import Catalogue
from characters.rules.combat.aiming import is_elsewhere
from characters.rules.conditions import end_effect, give_condition
from characters.rules.roles import Role, Trial
from characters.rules.rows import Condition
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Nature, Sheet
from sessions.engine.moves import By, move
from sessions.engine.rolls import Tone

LOSING_IT = "losing-it"

WAYS_TO_LOSE_IT = Catalogue.load(
    Condition(), "characters.rules.addons.dismemberment", "losing_it.toml"
)


def hold_together(play: Play, sheet: Sheet, role: Role, *, dc: int) -> None:
    if Trial(role, "to hold together", dc).taken_by(play, sheet).succeeded:
        return
    way = play.dice.pick(WAYS_TO_LOSE_IT.rows)
    play.say(f"{sheet.name} is Losing It: {way.name}", Tone.BAD)
    play.say(way.text)
    end_effect(play, sheet.key, LOSING_IT)
    give_condition(play, sheet.key, way)


def ask_the_witnesses(play: Play, victim: Sheet) -> None:
    for sheet in play.scene.party:
        if sheet.key != victim.key and _could_see(play.scene, sheet, victim):
            question = f"{sheet.name} sees {victim.name} die, and risks Losing It."
            play.ask(question, witness, sheet.character, seats=play.scene.seats_of(sheet.character))


def _could_see(scene: Scene, sheet: Sheet, victim: Sheet) -> bool:
    is_away = is_elsewhere(scene, sheet)
    is_there = sheet.is_fighting == victim.is_fighting and not is_away
    is_senseless = any(each.helpless for each in sheet.all(Condition))
    return sheet.character.nature is Nature.PERSON and is_there and not is_senseless


@move("dismemberment.witness", "Hold together", on=Character, by=By.ANSWER)
def witness(play: Play, character: Character) -> None:
    play.title = "witnesses a gory death"
    hold_together(play, play.scene.sheet_of(character), Role.AWARENESS, dc=USUAL_DC)
