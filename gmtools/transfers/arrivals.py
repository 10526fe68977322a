"""Bringing an exported character into a campaign, as one entry that can be undone."""

from typing import IO, Any

from msgspec import Struct, json, to_builtins
from msgspec.structs import replace

from characters import scenes
from characters.rules.registry import RULESETS
from characters.rules.scene import Scene
from characters.rules.sheet import Character, Editable, Nature, Row, Sheet
from gmtools.rules.imported_characters import ImportedCharacter, Question, add_to_campaign
from gmtools.transfers.covers import NEWER, Minute, changed, records_in, shaped
from gmtools.transfers.vetting import playing, storing, try_out
from sessions import registry
from sessions.amendments import blank_play
from sessions.engine.log.bodies import Body, EntryBuilder
from sessions.engine.log.documents import CHARACTER, MB, UPLOAD, Document
from sessions.engine.log.proof import Fault
from sessions.engine.refusals import Refusal
from sessions.engine.text.typed import same_name
from sessions.forms.fields import tidied
from sessions.log import IdempotencyKey, locked_log
from sessions.models import LONGEST_NAME, Entry, Seat

ARRIVES = "roster.arrive"

# Conditions and bookkeeping can take a sheet past the number that may be added by hand.
_MOST_ROWS = 2 * Sheet.MOST_ROWS
_LONGEST_TEXT = 20_000
# The records of a campaign that takes arrivals. It leaves room for tables in an upload's 100 MB.
_LARGEST_CAMPAIGN = 50 * MB


class AlreadyHere(Exception):
    """The campaign has this character, or one of the same `name`."""

    def __init__(self, name: str) -> None:
        self.name = name


class _Contents(Struct, frozen=True):
    ruleset: str
    minute: Minute
    character: dict[str, Any]
    rows: dict[str, list[dict[str, Any]]]
    questions: tuple[Question, ...] = ()


def read_character(file: IO[bytes]) -> ImportedCharacter:
    try:
        contents = shaped(Document(file, CHARACTER, room=UPLOAD).cover, _Contents)
    except Fault as fault:
        raise Refusal(str(fault)) from fault
    if contents.ruleset not in RULESETS:
        raise Refusal(f"It was made with the ruleset “{contents.ruleset[:40]}”, {NEWER}")
    character = shaped(contents.character, Character, "character")
    character = replace(character, name=tidied(character.name, is_passage=False))
    records = records_in(contents.rows, "rows")
    rows = [each for each in records if isinstance(each, Row) and each.owner == character.key]
    if len(rows) < len(records) or any(row.key == character.key for row in rows):
        raise changed("it holds a row that is not the character's own")
    if len(rows) > _MOST_ROWS:
        raise Refusal(f"A sheet can bring {_MOST_ROWS} things at most, and this has {len(rows):,}.")
    if character.nature is not Nature.PERSON or not character.name:
        raise changed("its character has no name, or is not a person")
    for record in (character, *rows):
        _check_sizes(record)
    questions = contents.questions
    if len(questions) > _MOST_ROWS or any(len(it.question) > _LONGEST_TEXT for it in questions):
        raise changed(f"it has over {_MOST_ROWS} open questions, or one that is too long")
    return ImportedCharacter(contents.ruleset, contents.minute, character, rows, questions)


def _check_sizes(record: Editable) -> None:
    """The database takes any length. A rule may build a row's name from others: "Held by Ash"."""
    longest_name = LONGEST_NAME * (3 if isinstance(record, Row) else 1)
    for field, value in to_builtins(record).items():
        if len(str(value)) > (longest := longest_name if field == "name" else _LONGEST_TEXT):
            what = f"the {field} of the {record.kind} “{record.name[:LONGEST_NAME]}”"
            raise changed(f"{what} is over {longest:,} characters long")


def bring(
    seat: Seat, traveller: ImportedCharacter, token: str, *, even_if_here: bool = False
) -> Entry:
    """Give the character to the seat, exactly once. The entry's actor is the newcomer."""
    idempotency_key = IdempotencyKey(token, [ARRIVES, traveller.character.key])
    with locked_log(seat) as log:
        if earlier := log.entry_for(idempotency_key):
            return earlier
        scene = scenes.load(log.campaign)
        _check_room(scene, traveller)
        play = blank_play(log, scene)
        sheet = f"the sheet of {traveller.character.name}"
        with playing(sheet), storing(sheet):
            character = add_to_campaign(play, traveller)
            try_out(play.scene, play.scene.sheet_of(character))
            if not even_if_here and (twin := _twin(scene, traveller.character)):
                raise AlreadyHere(twin.name)
            registry.save(log.campaign, play.changes)
            heading = Body(move=ARRIVES, actor=play.actor, title="arrives from another campaign")
            return log.append(EntryBuilder(heading).tell(play).parts(), idempotency_key)


def _check_room(scene: Scene, traveller: ImportedCharacter) -> None:
    if len(json.encode([*scene.records, *traveller.rows])) > _LARGEST_CAMPAIGN:
        most = _LARGEST_CAMPAIGN // MB
        raise Refusal(f"They would take this campaign's sheets and prep past {most} MB.")


def _twin(scene: Scene, character: Character) -> Character | None:
    """Foes are left out, since a player may not know of them."""
    for sheet in scene.sheets.values():
        is_alike = sheet.key == character.key or same_name(sheet.name, character.name)
        if is_alike and sheet.character.nature is Nature.PERSON:
            return sheet.character
    return None
