"""The GM's moves on one list. Each form comes from the inputs of the list's own rows."""

from collections.abc import Callable, Sequence
from typing import Any

from characters.rules.catalogue import Brew, Brewable, brews_of, prefixed, unprefixed
from characters.rules.homebrew import writing
from characters.rules.rows import Skill
from characters.rules.scene import Play, Scene
from sessions.engine.audience import Sight
from sessions.engine.inputs import Choice, Input, Option, from_record
from sessions.engine.moves import By, Guard, Move, move
from sessions.engine.records import Table
from sessions.engine.refusals import Refusal


class Kettle:
    """The moves that change one list."""

    def __init__(self, brewable: Brewable[Any]) -> None:
        self.brewable, self.catalogue = brewable, brewable.catalogue
        self._among = f"the {brewable.title.lower()}"
        self.add = self._move(
            "add", f"Add {brewable.one}", self._add, self._has_room, inputs=self._blank
        )
        self.change = self._move(
            "change", "Change one", self._change, self._has_any, inputs=self._which, button="Save"
        )
        self.hide = self._move(
            "hide", "Hide some", self._hide, self._can_hide, inputs=self._ticks, button="Hide"
        )
        self.edit = self._on_a_brew("edit", "Edit", self._edit, inputs=self._filled, button="Save")
        self.show = self._on_a_brew("show", "Show again", self._show, _is_hidden)
        self.teach = self._on_a_brew(
            "teach", "Give to all who lack it", self._teach, self._is_lacked
        )
        self.put_back = self._on_a_brew("put-back", "Put back as it was", self._drop, _is_a_change)
        self.delete = self._on_a_brew(
            "delete",
            "Delete",
            self._drop,
            _is_new,
            caution="Delete this? Sheets keep their copies.",
        )
        self.moves = (
            self.add,
            self.change,
            self.hide,
            self.edit,
            self.show,
            self.teach,
            self.put_back,
            self.delete,
        )

    def _move(
        self, name: str, label: str, rule: Callable[..., None], *guards: Guard, **options: Any
    ) -> Move:
        # An orb may be a surprise. A skill goes straight on to sheets, so their players are told.
        sight = Sight.EVERYONE if isinstance(self.catalogue.blank, Skill) else Sight.GM
        move_id = f"homebrew.{self.catalogue.id}.{name}"
        return move(
            move_id, label, by=By.GM, guards=guards, sight=sight, search_label="Homebrew", **options
        )(rule)

    def _on_a_brew(
        self, name: str, label: str, rule: Callable[..., None], *guards: Guard, **options: Any
    ) -> Move:
        return self._move(name, label, rule, self._is_ours, *guards, on=Brew, **options)

    def _is_ours(self, scene: Scene, brew: Brew) -> str | None:
        return None if brew.catalogue == self.catalogue.id else "That belongs to another list."

    def _has_room(self, scene: Scene, table: Table) -> str | None:
        return writing.no_room(scene, self.brewable)

    def _blank(self, scene: Scene, table: Table) -> Sequence[Input]:
        return self.brewable.inputs(scene, self.catalogue.blank)

    def _add(self, play: Play, table: Table, **choices: Any) -> None:
        brew = writing.write(play, self.brewable, Brew(catalogue=self.catalogue.id), choices)
        play.title = f"adds {brew.name} to {self._among}"
        writing.teach(play, self.brewable, brew)

    def _untouched(self, scene: Scene) -> dict[str, Any]:
        """The printed rows that have no card of their own yet, by their number in the list."""
        brewed = {brew.replaces for brew in brews_of(scene, self.catalogue.id)}
        numbered = enumerate(self.catalogue.rows)
        return {f"row{number}": row for number, row in numbered if row.name not in brewed}

    def _has_any(self, scene: Scene, table: Table) -> str | None:
        return None if self._untouched(scene) else "Each of them is changed or hidden already."

    def _which(self, scene: Scene, table: Table) -> Sequence[Input]:
        options = [
            Option(
                value,
                row.name,
                inputs=prefixed(value, from_record(self.brewable.inputs(scene, row))),
            )
            for value, row in self._untouched(scene).items()
        ]
        return [Choice("which", "Which", options=options)]

    def _change(self, play: Play, table: Table, *, which: str, **choices: Any) -> None:
        brew = writing.brew_at(play.scene, self.brewable, self._untouched(play.scene)[which].name)
        try:
            self._edit(play, brew, **unprefixed(which, choices))
        except Refusal as refusal:
            refusal.field = f"{which}_{refusal.field}" if refusal.field else "which"
            raise

    def _filled(self, scene: Scene, brew: Brew) -> Sequence[Input]:
        return from_record(self.brewable.inputs(scene, self.catalogue.row_of(brew)))

    def _edit(self, play: Play, brew: Brew, **choices: Any) -> None:
        play.title = f"changes {brew.name} in {self._among}"
        if (name := writing.write(play, self.brewable, brew, choices).name) != brew.name:
            play.say(f"It is now called {name}")

    def _can_hide(self, scene: Scene, table: Table) -> str | None:
        return None if self.brewable.spare(scene) else "There is nothing left to hide."

    def _ticks(self, scene: Scene, table: Table) -> Sequence[Input]:
        spare = self.brewable.spare(scene)
        kept = [row.name for at, row in self.catalogue.by_place(scene).items() if at not in spare]
        hint = f"The rules need {', '.join(kept)}, which can only be changed." if kept else ""
        options = [Option(place, row.name) for place, row in spare.items()]
        return [
            Choice("places", self.brewable.title, options=options, most=len(options), hint=hint)
        ]

    def _hide(self, play: Play, table: Table, *, places: Sequence[str]) -> None:
        play.title = f"hides {len(places)} of {self._among}"
        writing.hide(play, self.brewable, places)

    def _show(self, play: Play, brew: Brew) -> None:
        play.title = f"shows {brew.name} again in {self._among}"
        writing.teach(play, self.brewable, play.set(brew, "", hidden=False))

    def _is_lacked(self, scene: Scene, brew: Brew) -> str | None:
        return None if writing.lacking(scene, self.brewable, brew) else "Nobody is missing that."

    def _teach(self, play: Play, brew: Brew) -> None:
        play.title = f"gives {brew.name} to all who lack it"
        writing.teach(play, self.brewable, brew)

    def _drop(self, play: Play, brew: Brew) -> None:
        play.remove(brew, "")
        if brew.replaces:
            play.title = f"puts {brew.replaces} back as it was"
            writing.teach(
                play, self.brewable, writing.brew_at(play.scene, self.brewable, brew.place)
            )
        else:
            play.title = f"deletes {brew.name} from {self._among}"


def _is_hidden(scene: Scene, brew: Brew) -> str | None:
    if not brew.written:
        return f"{brew.name} is unchanged, so put it back instead."
    return None if brew.hidden else f"{brew.name} is not hidden."


def _is_a_change(scene: Scene, brew: Brew) -> str | None:
    return None if brew.replaces else f"{brew.name} was never in the printed list."


def _is_new(scene: Scene, brew: Brew) -> str | None:
    return f"{brew.replaces} is in the printed list, so hide it instead." if brew.replaces else None
