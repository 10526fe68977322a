import pytest
from msgspec import ValidationError

from characters.rules.effects.vocabulary import Vocabulary
from tests.effects import bonus, button, effects, pool, trigger


@pytest.mark.parametrize(
    ("effect", "cause"),
    [
        (bonus("attack", "d4"), "Only a bonus to damage can throw dice"),
        (bonus("damage", "advantage"), "no roll of damage"),
        (bonus("attack", 1, of="archery"), "names a role or a skill"),
        (bonus("role", 1, of="luck"), "“luck” is not a role"),
        (bonus("max_hp", 'left("Grit")'), "left cannot decide maximum HP"),
        (bonus("max_hp", 1, when="round > 1"), "round cannot decide maximum HP"),
        (bonus("max_hp", 1, when="wounded"), "wounded cannot decide maximum HP"),
        (bonus("attack", 1, when="d6 > 3"), "“when” cannot throw dice"),
        (bonus("attack", "target.hp"), "may be a foe's secret"),
        (button({"say": "{target.level}"}), "may be a foe's secret"),
        (button({"say": "{level +}"}), "lacks its end"),
        (button({"minutes": 10}), "“minutes” needs “condition”"),
        (button({"when": "doubles"}), "does nothing"),
        (button({"leave": 1}), "can only follow a trigger"),
        (button({"table": "Mishap", "rows": [{"attack_again": True}]}), "can only follow"),
        (button(save="agility"), "“save” needs “at”"),
        (button(roll="level > 2"), "A roll throws dice"),
        (pool("Mana", size='left("Mana")'), "cannot decide a pool's size"),
        (trigger("turn", {"heal": 1}, at="ally"), "only when the trigger has “ask”"),
    ],
)
def test_an_effect_that_cannot_work_is_refused_as_it_is_read(effect, cause):
    with pytest.raises(ValidationError, match=cause):
        effects(effect)


@pytest.mark.parametrize(
    ("effect", "path", "suggestion"),
    [
        (bonus("attack", 1, when="wouned"), ("when",), "wounded"),
        (bonus("attack", "advantge"), ("amount",), "advantage"),
        (bonus("skill", 1, of="archer"), ("of",), "archery"),
        (button(test="intelect"), ("test",), "intellect"),
        (button({"heal": 1}, {"stat": "endurence", "by": 1}), ("then", 1, "stat"), "endurance"),
        (
            button({"table": "Fate", "rows": ["Nothing.", "You lose {levle} coins."]}),
            ("then", 0, "rows", 1, "say"),
            "level",
        ),
    ],
)
def test_an_unknown_name_has_its_place_and_a_suggestion(effect, path, suggestion):
    (unknown,) = Vocabulary(["endurance"], ["archery"]).unknown_in(*effects(effect))
    assert unknown.path == path
    assert unknown.message.endswith(f"Did you mean “{suggestion}”?")
