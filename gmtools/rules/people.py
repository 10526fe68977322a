"""The party's people, and a form input for choosing among them."""

from collections.abc import Callable, Iterable
from typing import Any

from characters.rules.scene import Scene
from characters.rules.sheet import Nature, Sheet
from sessions.engine.inputs import Choice, Option


def people(scene: Scene) -> list[Sheet]:
    """Return the party, leaving out temporary bodies such as shadows."""
    return [sheet for sheet in scene.party if sheet.character.nature is Nature.PERSON]


def person_choice(
    scene: Scene,
    name: str,
    label: str,
    sheets: Iterable[Sheet],
    *,
    also: Iterable[Option] = (),
    why_not: Callable[[Sheet], str | None] = lambda sheet: None,
    **settings: Any,
) -> Choice:
    """Build a choice among the sheets. If a stale form picks someone else, it says why not.

    `why_not` gives the reason for a person who is still in the party.
    """

    def explain(key: str) -> str | None:
        sheet = scene.sheets.get(key)
        if not sheet or sheet.character.nature is not Nature.PERSON:
            return None
        if sheet.character.retired:
            return f"{sheet.name} {'is dead' if sheet.character.dead else 'has left the party'}."
        return why_not(sheet)

    options = [*also, *(Option(sheet.key, sheet.name) for sheet in sheets)]
    return Choice(name, label, options=options, why_not=explain, **settings)
