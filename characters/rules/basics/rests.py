"""Rest: a breather once after each fight, and a night's sleep once a day."""

from msgspec.structs import replace

from characters.rules.basics.deaths import succumb
from characters.rules.basics.health import say_if_unchanged
from characters.rules.conditions import conditions_with, pass_time
from characters.rules.events import FightEnding, Rested, emit
from characters.rules.rows import DOWN, Condition, Trait
from characters.rules.scene import Play, Scene
from characters.rules.sheet import Character, Sheet
from characters.rules.vitality import is_down, regain_hp
from sessions.engine.calendar import until_morning
from sessions.engine.moves import By, move
from sessions.engine.rolls import Origin

BREATHER_MINUTES = 10
NIGHT_DIE = 6

# Its `count` is the breathers left, and the last one ended at `due_at`.
BREATHER = Trait(group="breather", name="Breather", count=1, origin=Origin.OURS)
# The next can be had from `due_at`.
NIGHT = Trait(group="night", name="Night's rest", origin=Origin.OURS)


def _last(sheet: Sheet, rest: Trait) -> Trait:
    return next(iter(sheet.marked(Trait, rest.group)), rest)


def _record(play: Play, sheet: Sheet, rest: Trait, due_at: int) -> None:
    if (last := _last(sheet, rest)).key:
        play.set(last, "", count=0, due_at=due_at)
    else:
        play.create(replace(rest, owner=sheet.key, count=0, due_at=due_at), "")


def _is_dying(scene: Scene, sheet: Sheet) -> bool:
    rows = (row for row in scene.rows_at_zero(sheet.character) if not scene.is_inactive(row))
    return any(isinstance(row, Condition) and (row.rounds or row.ends_at) for row in rows)


def needs_tending(scene: Scene, character: Character) -> str | None:
    sheet = scene.sheet_of(character)
    if is_down(sheet) and scene.open_prompts(succumb, character):
        return f"The GM has yet to say whether {sheet.name} lives."
    is_untended = any(down.ends_at for down in conditions_with(sheet, DOWN))
    return f"{sheet.name} needs tending first." if is_untended or _is_dying(scene, sheet) else None


def _is_at_peace(scene: Scene, character: Character) -> str | None:
    return "Nobody rests in a fight." if scene.fight else None


def _has_a_breather(scene: Scene, character: Character) -> str | None:
    if _last(scene.sheet_of(character), BREATHER).count:
        return None
    return f"{character.name} has had a breather since the last fight. The GM can allow another."


def _can_spare_the_time(scene: Scene, character: Character) -> str | None:
    dying = (sheet for sheet in scene.party if _is_dying(scene, sheet))
    return next((f"{sheet.name} is dying, and needs tending first." for sheet in dying), None)


@move(
    "rest.breather",
    "Breather",
    on=Character,
    guards=[_is_at_peace, needs_tending, _has_a_breather, _can_spare_the_time],
)
def take_a_breather(play: Play, character: Character) -> None:
    """Whoever takes one as another's ends has shared it, so the party spends ten minutes in all."""
    play.title = "takes a breather"
    sheet, now = play.scene.sheet_of(character), play.scene.table.minute
    just_rested = [each.key for each in play.scene.party if _last(each, BREATHER).due_at == now]
    minutes = 0 if just_rested and sheet.key not in just_rested else BREATHER_MINUTES
    _record(play, sheet, BREATHER, now + minutes)
    if play.scene.rules.shows_hp:
        play.say("A breather is worth 1 HP")
        regain_hp(play, character, 1)
        say_if_unchanged(play, character)
    emit(play, Rested(character, is_night=False))
    if minutes:
        pass_time(play, minutes)


def _has_had_a_breather(scene: Scene, character: Character) -> str | None:
    if _has_a_breather(scene, character):
        return _is_at_peace(scene, character)
    return f"{character.name} can take a breather already."


@move("rest.allow", "Allow another breather", on=Character, by=By.GM, guards=[_has_had_a_breather])
def allow_a_breather(play: Play, character: Character) -> None:
    play.title = "may take another breather"
    _renew_breather(play, play.scene.sheet_of(character))


def on_fight_ending(play: Play, event: FightEnding) -> None:
    for sheet in play.scene.party:
        _renew_breather(play, sheet)


def _renew_breather(play: Play, sheet: Sheet) -> None:
    for breather in sheet.marked(Trait, BREATHER.group):
        play.set(breather, "", count=1)


def has_slept(scene: Scene, character: Character) -> str | None:
    if (_last(scene.sheet_of(character), NIGHT).due_at or 0) <= scene.table.minute:
        return None
    return f"{character.name} has slept already. The GM has yet to bring on the next morning."


@move("rest.night", "Night's rest", on=Character, guards=[_is_at_peace, needs_tending, has_slept])
def rest_for_a_night(play: Play, character: Character) -> None:
    """It leaves the calendar to the GM, who may have plans for the night."""
    play.title = "rests for the night"
    if play.scene.rules.shows_hp:
        healed = play.dice.die(NIGHT_DIE)
        play.say(f"The night is worth {healed} HP")
        regain_hp(play, character, healed)
        say_if_unchanged(play, character)
    emit(play, Rested(character, is_night=True))


def on_rest(play: Play, event: Rested) -> None:
    """Whatever rule gives a night's rest, it is that day's."""
    if event.is_night:
        morning = play.scene.table.minute + until_morning(play.scene.table.minute)
        _record(play, play.scene.sheet_of(event.character), NIGHT, morning)


MOVES = (take_a_breather, allow_a_breather, rest_for_a_night)
