"""Two backgrounds to begin with, and a feat at each level, for the games that have those."""

from collections.abc import Sequence
from typing import Any

from characters.rules.basics.edits import BY_HAND
from characters.rules.basics.panels import training_card
from characters.rules.catalogue import Brewable, Catalogue, drawn, give, name_picked
from characters.rules.rows import Background, Feat
from characters.rules.scene import Play, Scene
from characters.rules.shared.levels import Levels
from characters.rules.sheet import Character, Sheet
from characters.rules.steps import Step
from sessions.engine.inputs import Choice, Choices, Input, filled
from sessions.engine.moves import Move, move
from sessions.engine.panels import Offer, Panel
from sessions.engine.refusals import Refusal
from sessions.engine.text.typed import same_name

BACKGROUNDS = Catalogue.load(Background(), "characters.rules", "content/backgrounds.toml")
BACKGROUND_HP = 2


def _picker(
    catalogue: Catalogue[Any], scene: Scene, name: str, label: str, owner: str | None = None
) -> Choice:
    skills = scene.rules.ruleset.skills.rows_in(scene)

    def note(row: Background | Feat) -> str:
        return ". ".join(filter(None, [row.summary(skills), row.text]))

    return catalogue.picker(scene, name, label, owner=owner, note=note)


class BackgroundsStep(Step):
    id = "backgrounds"
    title = "Backgrounds"
    pickers = {"first": "First background", "second": "Second background"}

    def __init__(self, backgrounds: Catalogue[Background], worth: str) -> None:
        self.backgrounds = backgrounds
        self.hint = f"Two lives that you led before this one. {worth}"

    def inputs(self, scene: Scene) -> Sequence[Input]:
        pickers = [_picker(self.backgrounds, scene, *each) for each in self.pickers.items()]
        return filled(pickers, {"second": self.backgrounds.runner_up(scene)})

    def roll(self, play: Play) -> Choices:
        rows = self.backgrounds.rows_in(play.scene)
        return self.rolled(play, drawn(play.dice, rows, *self.pickers))

    def check(self, scene: Scene, choices: Choices) -> None:
        names = [background.name for background in self.chosen(scene, choices)]
        if len(names) > 1 and same_name(*names):
            raise Refusal("Choose two different backgrounds.", field="second")

    def summary(self, scene: Scene, choices: Choices) -> str:
        return (
            " and ".join(name_picked(choices, name) for name in self._answered(choices)) or "None"
        )

    def apply(self, play: Play, character: Character, choices: Choices) -> None:
        for background in self.chosen(play.scene, choices):
            give(play, background, to=character.key, quietly=True)

    def chosen(self, scene: Scene, choices: Choices) -> list[Background]:
        return [self.backgrounds.checked(scene, choices, name) for name in self._answered(choices)]

    def _answered(self, choices: Choices) -> list[str]:
        return [name for name in self.pickers if choices[name]]


class Career:
    """The creation step, moves and panels for one ruleset's backgrounds and feats."""

    def __init__(
        self, ruleset: str, backgrounds: Catalogue[Background], feats: Catalogue[Feat]
    ) -> None:
        self.step = BackgroundsStep(backgrounds, "Each is +2 on two skills.")
        self.brewables: Sequence[Brewable[Any]] = (
            Brewable(backgrounds, "Backgrounds", "a background"),
            Brewable(feats, "Feats", "a feat"),
        )
        self._add_background = _add_move(ruleset, backgrounds)
        self._add_feat = _add_move(ruleset, feats)
        self._levels = Levels(
            ruleset,
            question="Which feat?",
            label="Choose a feat",
            inputs=lambda scene, character: [_picker(feats, scene, "feat", "Feat", character.key)],
            gain=lambda play, character, **choices: _take(play, character, feats, choices),
        )
        self.moves = (*self._levels.moves, self._add_feat, self._add_background)

    def backgrounds(self, scene: Scene, sheet: Sheet) -> Panel:
        return Panel(
            id="backgrounds",
            title="Backgrounds",
            cards=[training_card(sheet, row) for row in sheet.all(Background)],
            offers=[Offer(self._add_background, sheet.character, asks=True)],
        )

    def feats(self, scene: Scene, sheet: Sheet) -> Panel:
        return Panel(
            id="feats",
            title="Feats",
            empty="Each level that the GM awards brings a feat.",
            cards=[training_card(sheet, row) for row in sheet.all(Feat)],
            offers=[
                Offer(self._levels.award, sheet.character),
                Offer(self._add_feat, sheet.character, asks=True),
            ],
        )


def _add_move(ruleset: str, catalogue: Catalogue[Any]) -> Move:
    kind = catalogue.blank.kind

    def inputs(scene: Scene, character: Character) -> Sequence[Input]:
        return [_picker(catalogue, scene, kind, kind.title(), character.key)]

    @move(f"{ruleset}.{kind}.add", f"Add a {kind}", on=Character, inputs=inputs)
    def add(play: Play, character: Character, **choices: Any) -> None:
        play.title = BY_HAND
        _take(play, character, catalogue, choices)

    return add


def _take(play: Play, character: Character, catalogue: Catalogue[Any], choices: Choices) -> None:
    give(play, catalogue.checked(play.scene, choices, catalogue.blank.kind, character.key))
