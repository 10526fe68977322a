"""The homebrew screen: for each list, how this campaign's differs from the printed one."""

from collections.abc import Iterable

from characters.rules.catalogue import Brew, brews_of
from characters.rules.homebrew.moves import Kettle
from characters.rules.scene import Scene
from sessions.engine.audience import Player
from sessions.engine.inputs import Choice, Flag, Input, Number, Text
from sessions.engine.panels import Card, Offer, Panel


def preface(scene: Scene, gm: Player) -> Panel:
    return Panel(
        id="homebrew",
        title="This campaign's lists",
        chapter="homebrew",
        empty="Pickers and random rolls use the lists as you have them here. "
        "Characters keep what they have already taken.",
    )


def changes(kettle: Kettle, scene: Scene, gm: Player) -> Panel:
    catalogue = kettle.catalogue
    return Panel(
        id=f"homebrew-{catalogue.id.replace('.', '-')}",
        title=kettle.brewable.title,
        empty=f"All {len(catalogue.rows)} are as printed.",
        cards=[_card(kettle, scene, brew) for brew in brews_of(scene, catalogue.id)],
        offers=[
            Offer(move, scene.table, asks=True) for move in (kettle.add, kettle.change, kettle.hide)
        ],
    )


def _card(kettle: Kettle, scene: Scene, brew: Brew) -> Card:
    others = (kettle.show, kettle.teach, kettle.put_back, kettle.delete)
    offers = [Offer(move, brew) for move in others]
    if not brew.written:
        return Card(record=brew, title=brew.name, tag="hidden", offers=offers)
    row = kettle.catalogue.row_of(brew)
    was = f"Was {brew.replaces}" if brew.replaces not in ("", brew.name) else ""
    facts = _facts(kettle.brewable.inputs(scene, row))
    return Card(
        record=brew,
        title=brew.name,
        tag="hidden" if brew.hidden else "changed" if brew.replaces else "new",
        note=" · ".join(filter(None, [row.origin.label, was, *facts])),
        text=row.text,
        offers=[Offer(kettle.edit, brew, asks=True), *offers],
    )


def _facts(inputs: Iterable[Input]) -> Iterable[str]:
    """The short answers of a filled-in form."""
    for each in inputs:
        match each:
            case _ if each.name == "name" or each.initial in ("", "none", 0, None):
                continue
            case Flag():
                yield each.label
            case Choice():
                chosen = (option for option in each.options if option.value == each.initial)
                yield from (f"{each.label}: {option.label}" for option in chosen)
            case Number() | Text(lines=1):
                yield f"{each.label}: {each.initial}"
