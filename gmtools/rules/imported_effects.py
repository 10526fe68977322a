"""Which effects a player's character file may bring, since anyone can edit such a file."""

from collections.abc import Iterator

from characters.rules.catalogue import Brew
from characters.rules.effects import Action, Aim, Effect, On, Whom
from characters.rules.effects.names import SECRET
from characters.rules.homebrew import writing
from characters.rules.scene import Scene

# In these, a result or a roll is on the other end of an attack, unless it says otherwise.
_ON_OTHERS = (On.HIT, On.MISS, On.KILL, On.ALLY_STRUCK)


def reaches_others(effect: Effect) -> bool:
    """Return whether an effect acts on anyone but its bearer, reads their numbers or takes time."""
    if isinstance(effect, Action) and (effect.at is not Aim.SELF or effect.attack or effect.save):
        return True
    if getattr(effect, "takes", 0) or getattr(effect, "on", None) in _ON_OTHERS:
        return True
    results = (it for each in getattr(effect, "then", ()) for it in (each, *each.table_rows))
    return any(
        each.to is Whom.TARGET
        or any(name.name in SECRET for _, read in each.formulas() for name in read.names)
        for each in results
    )


def listed_effects(scene: Scene) -> Iterator[Effect]:
    """Yield each effect that a player could take from the campaign's lists."""
    for effects in scene.rules.printed_effects.values():
        yield from effects
    rows = list(scene.rules.printed_rows)
    for brew in (each for each in scene.unowned if isinstance(each, Brew) and not each.hidden):
        if brewable := writing.list_of(scene, brew):
            rows.append(writing.row_of(scene, brewable, brew))
    for row in rows:
        yield from (effect for each in (row, *row.brings) for effect in each.effects or ())
