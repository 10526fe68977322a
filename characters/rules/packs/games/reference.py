"""A game's chapter of the reference: the pack's own rules, and one for whatever they leave out."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from characters.rules.chapters import Listing, Rule
from characters.rules.effects.sentences import in_words
from characters.rules.packs.games.moves import SheetRoll
from characters.rules.packs.games.schema import Game
from sessions.engine.rolls import Origin

GEAR_RULE = "starting-out"
_OF_THE_LISTS = {
    "stats": ("Stats", "Every character has a score in each of these."),
    "skills": ("Skills", "A skill adds up its stats, its ranks and any training."),
    "backgrounds": ("Backgrounds", "A background is a life that you led before this one."),
    "feats": ("Feats", "Each level that the GM awards brings a feat."),
    GEAR_RULE: ("Gear", "These are the things that a character can start with or pick up."),
}


def chapter(
    game: Game,
    written: Sequence[Rule],
    rolls: Sequence[SheetRoll],
    content: Mapping[str, Listing[Any]],
    origin: Origin,
) -> list[Rule]:
    """Return the rules. One with a roll's key as its id takes that roll's id, to show its odds."""
    own_ids = {each.key.replace("_", "-"): each.dice.roll.id for each in rolls if each.dice.is_own}
    renamed = (replace(rule, id=own_ids.get(rule.id, rule.id)) for rule in written)
    rules = {rule.id: rule for rule in renamed}
    usual = [(each.dice.roll.id, each.name, _roll(each)) for each in rolls if each.dice.is_own]
    if not written:
        usual += [
            (it.key.replace("_", "-"), it.name, _roll(it)) for it in rolls if not it.dice.is_own
        ]
        usual.append(("attacks", "Attacks", " ".join(_attacks(game))))
    usual += [(rule_id, *_OF_THE_LISTS[rule_id]) for rule_id in content]
    for rule_id, name, text in sorted(usual, key=lambda each: each[0] != "stats"):
        summarised = int(rule_id not in content)
        rule = Rule(id=rule_id, name=name, text=text, origin=origin, summarised=summarised)
        rules.setdefault(rule_id, rule)
    return list(rules.values())


def _roll(roll: SheetRoll) -> str:
    written = roll.written
    number = in_words(written.number)
    number = f"the {number}" if number in ("score", "bonus") else number
    text = {
        "under": f"Throw {written.dice} {'at or ' if written.ties else ''}under {number}.",
        "plus": f"Throw {written.dice} and add {number}.",
        "pool": f"Throw as many {written.dice} as {number}.",
    }[written.way]
    if written.dc is not None:
        text += f" {'Reach' if written.ties else 'Beat'} the DC, which is usually {written.dc}."
    for band in written.outcomes:
        text += f" {band.name}: {f'if {in_words(band.when)}' if band.when != '' else 'otherwise'}."
    return text


def _attacks(game: Game) -> Iterator[str]:
    attack, defence = game.attack, game.defence
    if attack.roll:
        against = f", against the target's {in_words(defence.against)}" if defence.against else ""
        yield f"An attack is a {attack.roll} roll with {in_words(attack.melee)}{against}."
    else:
        yield "An attack always hits, so throw only its damage."
        yield "Bonuses to attack and defence change that, and advantage throws it twice."
    if defence.soak:
        yield f"The target's {in_words(defence.soak)} comes off the damage."
    if stat := next((each.name for each in game.stats if each.slug == defence.overflow), ""):
        yield f"Damage past the last HP comes off {stat}, and at 0 {stat} you are dead."
        yield f"Short of that, pass a roll of {stat} or go down." if defence.save else ""
