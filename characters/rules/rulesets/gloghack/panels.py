"""The gloghack's part of the sheet, and of the GM's screen."""

from dataclasses import replace

from characters.rules.basics.panels import card, rollable, sheet_panel
from characters.rules.pools import left_in
from characters.rules.rows import Pool, Stat, Trait
from characters.rules.rulesets.gloghack import combat, moves
from characters.rules.rulesets.gloghack.numbers import ATTACK_BONUS, REGRET, save_target
from characters.rules.scene import Scene
from characters.rules.sheet import Sheet
from sessions.engine.panels import Card, Layout, Offer, Panel
from sessions.engine.text import signed


def callings(sheet: Sheet) -> list[str]:
    return [f"“{each.name}”" for each in sheet.marked(Trait, REGRET)[:1]]


def saves(scene: Scene, sheet: Sheet) -> Panel:
    def tile(save: Stat) -> Card:
        needed = save_target(scene, sheet, save.id)
        return replace(rollable(save, moves.roll_save, needed.total), sources=needed.sources)

    cards = [tile(save) for save in _save_rows(sheet)]
    note = "Tap a name to roll 2d6"
    return sheet_panel(
        id="gloghack-save", title="Saves", layout=Layout.TILES, note=note, cards=cards
    )


def regrets(scene: Scene, sheet: Sheet) -> Panel:
    def with_saves(regret: Trait) -> Card:
        offers = [
            Offer(moves.roll_save, save, f"{save.name} with it", choices={REGRET: regret.key})
            for save in _save_rows(sheet)
        ]
        return replace(card(regret), offers=offers)

    return sheet_panel(
        id="regrets",
        title="Regrets",
        layout=Layout.ROLLS,
        empty="None yet. Add one when something happens that will haunt you.",
        cards=[with_saves(regret) for regret in sheet.marked(Trait, REGRET)],
        offers=[Offer(moves.add_regret, sheet.character, asks=True)],
    )


def initiative(scene: Scene, sheet: Sheet) -> Panel:
    pools = sheet.marked(Pool, combat.INITIATIVE.slug) if sheet.is_fighting else []
    note = "Damage comes off this first"
    cards = [card(pool, title=f"{pool.name} {pool.count}", note=note) for pool in pools]
    return sheet_panel(id="initiative", title="Initiative", cards=cards)


def rank(scene: Scene, sheet: Sheet) -> Panel:
    who = sheet.character
    (bonus,) = sheet.marked(Stat, ATTACK_BONUS.id)
    summary = Card(
        record=next(iter(sheet.marked(Pool, moves.EXPERIENCE.slug)), who),
        title=f"Rank {who.level}",
        note=moves.progress(sheet),
    )
    return Panel(
        id="experience",
        title="Experience",
        cards=[summary, card(bonus, title=f"{bonus.name} {signed(bonus.score)}")],
        offers=[
            Offer(moves.award, scene.table, asks=True, choices={"earners": [who.key]}),
            Offer(moves.LEVELS.award, who, "Award a rank"),
        ],
    )


def reactions(scene: Scene) -> Panel:
    return Panel(
        id="gloghack-reaction",
        title="Reactions",
        empty="Roll when the party meets someone, and again when it asks them for something.",
        offers=[
            Offer(moves.react, scene.table),
            Offer(moves.react, scene.table, "Roll it adjusted, or in secret", asks=True),
            Offer(moves.propose, scene.table, asks=True),
        ],
    )


def party_experience(scene: Scene) -> Panel:
    earned = (f"{sheet.name} {left_in(sheet, moves.EXPERIENCE):,}" for sheet in scene.party)
    deeds = [
        Offer(moves.award, scene.table, deed.label, choices={"deed": deed.value})
        for deed in moves.DEED_OPTIONS
    ]
    return Panel(
        id="experience",
        title="Experience",
        empty=" · ".join(earned),
        offers=[*deeds, Offer(moves.award, scene.table, "Award it to only some", asks=True)],
    )


def manoeuvres(scene: Scene, sheet: Sheet) -> list[Offer]:
    return [Offer(moves.roll_foe_save, sheet.character, asks=True)]


def _save_rows(sheet: Sheet) -> list[Stat]:
    return [each for each in sheet.all(Stat) if each.id != ATTACK_BONUS.id]
