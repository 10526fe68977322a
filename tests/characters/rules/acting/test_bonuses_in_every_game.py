"""Bonuses, advantage and tick boxes reach each game's own rolls, by name and in the odds."""

from fractions import Fraction

import pytest

from characters.rules.addons.rituals.ritual import Ritual
from characters.rules.combat.turns import ranked
from characters.rules.registry import RULESETS
from characters.rules.rows import Condition
from sessions.forms.moves import MoveForm
from tests.arena import Arena
from tests.effects import bonus

WITH_NUMBERS = [each for each in RULESETS if each != "echo"]
WITH_TESTS = ("class-skills", "check-numbers", "action-sequences", "rituals")

# Each game's saves, and a roll of its own that is no save.
SAVES = {
    "adept": ("adept.save", "adept.skill"),
    "stew": ("stew.save", "stew.check"),
    "3eish": ("3eish.skill", "3eish.check"),
    "talent": ("talent.save", "talent.attempt"),
    "birg": ("birg.save", "birg.task"),
    "echo": ("echo.suffering", "echo.sneak"),
    "target20": ("target20.save", "target20.stat"),
    "one-roll": ("one-roll.resist", "one-roll.fate"),
    "gloghack": ("gloghack.save", None),
    "oldschool": ("oldschool.save", "oldschool.check"),
}
# The role and the skill that a sword is swung with.
SWUNG_WITH = {
    "adept": (None, "fighting"),
    "stew": ("strength", "fencing"),
    "3eish": ("strength", None),
    "birg": ("agility", "melee"),
    "echo": ("strength", None),
    "target20": ("strength", "fighting"),
}


def offers_on(game, who=None):
    """Return the first button on the sheet for each move, by the move's id."""
    found = {}
    for panel in game.scene.rules.panels(game.scene, game.sheet(who)):
        on_cards = (it for card in panel.cards for it in (card.tap, *card.offers, *card.more))
        for offer in filter(None, (*on_cards, *panel.offers)):
            is_a_roll = offer.move.sight is None and offer.move.chapter != "effects"
            if is_a_roll and offer.bind(game.scene, game.scene.players[0]):
                found.setdefault(offer.move.id, offer)
    return found


def tried(game, offer, *effects, **typed):
    """Return a button's chance under these effects, and how often its first roll names them."""
    start, game.lines = game.scene, []
    game.gift(*effects)
    if any(each.name == "targets" for each in game.bind(offer.move.id, offer.subject).inputs):
        typed = {"targets": [game.foe]} | typed
    chance = game.chance(offer.move.id, offer.subject, **offer.choices, **typed)
    game.make(offer.move.id, offer.subject, **offer.choices, **typed)
    game.scene = start
    return chance, game.mentions("Knack")


def counted(game):
    return next(line for line in game.lines if line.verdict)


def rolls_of(ruleset):
    """Return a game, and the buttons for its tests and attacks and for those of add-ons."""
    game = Arena(ruleset, *WITH_TESTS)
    game.make("house-rules", **{"check-numbers-fighters": False})
    offers = offers_on(game)
    assert len(offers) >= 4
    return game, offers.values()


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_bonus_to_all_rolls_counts_once_on_every_roll(ruleset):
    game, offers = rolls_of(ruleset)
    for offer in offers:
        usual, _ = tried(game, offer)
        better, named = tried(game, offer, bonus("roll", 2))
        worse, _ = tried(game, offer, bonus("roll", -2))
        assert worse <= usual <= better, offer.move.id
        assert worse < better, offer.move.id
        is_a_coin = counted(game).verdict.roll.id == "tempt-fate"
        assert named == 1 or is_a_coin, offer.move.id


@pytest.mark.parametrize("ruleset", RULESETS)
def test_advantage_and_disadvantage_give_exact_odds_on_every_roll(ruleset):
    game, offers = rolls_of(ruleset)
    up, down = bonus("roll", "advantage"), bonus("roll", "disadvantage")
    for offer in offers:
        chances = [tried(game, offer, *each)[0] for each in ((), (up,), (down,), (up, down))]
        usual = chances[0]
        if counted(game).verdict.roll.id == "echo":
            by_number = [tried(game, offer, bonus("roll", by))[0] for by in (1, -1)]
            assert chances[1:3] == by_number, offer.move.id
        else:
            assert chances == [usual, 1 - (1 - usual) ** 2, usual**2, usual], offer.move.id


def test_a_bonus_reaches_a_ritual():
    game = Arena("talent")
    ritual = game.gift(row=Ritual(name="Rain"))
    usual = game.chance("rituals.perform", ritual, time=False)
    game.gift(bonus("roll", "advantage"))
    assert game.chance("rituals.perform", ritual, time=False) == 1 - (1 - usual) ** 2


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_bonus_to_saves_has_a_roll_on_the_sheet(ruleset):
    game, (save, other) = Arena(ruleset), SAVES[ruleset]
    game.gift(bonus("save", "disadvantage", tick="in the dark", name="Fear"))
    offers = offers_on(game)
    usual, _ = tried(game, offers[save])
    assert tried(game, offers[save], bonus("save", 2))[0] > usual
    assert tried(game, offers[save], bonus("save", "advantage"))[0] > usual
    if other:
        assert tried(game, offers[other], bonus("save", 2)) == tried(game, offers[other])


@pytest.mark.parametrize("ruleset", ["stew", "talent", "birg"])
def test_a_game_with_no_saves_offers_one_only_for_a_bonus(ruleset):
    assert SAVES[ruleset][0] not in offers_on(Arena(ruleset))


@pytest.mark.parametrize("ruleset", SWUNG_WITH)
def test_advantage_on_a_role_or_a_skill_reaches_an_attack_made_with_it(ruleset):
    game = Arena(ruleset)
    attack = offers_on(game)["attack"]
    attack = type(attack)(attack.move, game.sword)
    lucky, _ = tried(game, attack, bonus("attack", "advantage"))
    usual, _ = tried(game, attack)
    assert lucky > usual
    for to, of in zip(("role", "skill"), SWUNG_WITH[ruleset], strict=True):
        if of:
            assert tried(game, attack, bonus(to, "advantage", of=of))[0] == lucky
    assert tried(game, attack, bonus("role", "advantage", of="charm"))[0] == usual


@pytest.mark.parametrize("ruleset", WITH_NUMBERS)
def test_advantage_on_defence_is_disadvantage_to_the_attacker(ruleset):
    game = Arena(ruleset)
    usual = game.chance("foes.attack", game.foe, targets=[game.hero])
    game.gift(bonus("save" if ruleset == "gloghack" else "defence", "advantage"))
    assert game.chance("foes.attack", game.foe, targets=[game.hero]) == usual**2


@pytest.mark.parametrize("to", ["defence", "save", "roll"])
def test_in_echo_the_target_of_an_attack_has_an_edge_and_rolls_once(to):
    game = Arena("echo")
    game.gift(bonus(to, "advantage"))
    game.be_attacked()
    edges = next(line.text for line in game.lines if line.text.startswith("Edge"))
    assert "Knack" in edges
    assert len([line for line in game.lines if line.verdict]) == 1


def test_in_echo_dice_of_damage_are_an_edge():
    game = Arena("echo")
    game.gift(bonus("damage", "d6"))
    for _ in game.on_each_seed(game.swing):
        assert (game.mentions("Knack"), game.mentions("damage")) == (1, 0)


@pytest.mark.parametrize(
    ("ruleset", "move", "typed"),
    [
        ("stew", "stew.oppose", {}),
        ("birg", "birg.oppose", {"against": "here"}),
        ("3eish", "3eish.contest", {}),
    ],
)
def test_a_rivals_bonus_and_advantage_count_in_a_contest(ruleset, move, typed):
    game = Arena(ruleset)
    start, usual = game.scene, game.chance(move, game.hero, rival=game.foe, **typed)
    game.gift(bonus("roll", "advantage"), to=game.foe)
    assert game.chance(move, game.hero, rival=game.foe, **typed) == usual**2
    game.scene = start
    game.gift(bonus("roll", 2), to=game.foe)
    assert game.chance(move, game.hero, rival=game.foe, **typed) < usual


def test_a_coin_is_tossed_again_for_the_balance_of_its_modifiers():
    game = Arena("one-roll")
    toss = offers_on(game)["one-roll.fate"]
    amounts = [(3, -1), (1, -3), (1, -1)]
    chances = [tried(game, toss, *(bonus("roll", by) for by in each))[0] for each in amounts]
    assert chances == [Fraction(3, 4), Fraction(1, 4), Fraction(1, 2)]


def test_a_bonus_to_every_skill_counts_once_in_a_roll_of_two():
    game = Arena("stew")
    game.gift(bonus("skill", 1))
    (also,) = (each for each in game.bind("stew.check", game.hero).inputs if each.name == "also")
    game.make("stew.check", game.hero, also=[each.value for each in also.options[:2]])
    assert game.mentions("Knack") == 1


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_box_is_on_every_roll_and_counts_only_when_ticked(ruleset):
    game, offers = rolls_of(ruleset)
    usual = [(tried(game, it), tried(game, it, bonus("roll", -2))) for it in offers]
    box = f"tick-{game.gift(bonus('roll', -2, tick='in the dark')).key}.0"
    for offer, (without, with_it) in zip(offers, usual, strict=True):
        assert game.boxes(offer.move.id, offer.subject) == [box], offer.move.id
        assert (tried(game, offer), tried(game, offer, **{box: True})) == (without, with_it)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_attackers_box_and_the_defenders_both_count(ruleset):
    game = Arena(ruleset)
    rage = game.gift(bonus("attack", 1, tick="when angry", name="Rage"), to=game.foe)
    cover = game.gift(bonus("defence", 1, tick="behind a wall", name="Cover"))
    game.make("foes.attack", game.foe, targets=[game.hero], **{f"tick-{rage.key}.0": True})
    boxes = game.boxes("foes.attack", game.foe)
    if ruleset == "echo":
        assert game.boxes("echo.meet", game.scene.prompts[0]) == [f"tick-{cover.key}.0"]
        game.make("echo.meet", game.scene.prompts[0], **{f"tick-{cover.key}.0": True})
    else:
        assert boxes == [f"tick-{rage.key}.0", f"tick-{cover.key}.0"]
        game.lines = []
        game.make("foes.attack", game.foe, targets=[game.hero], **dict.fromkeys(boxes, True))
    assert (game.mentions("Rage"), game.mentions("Cover")) == (1, 1)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_requested_roll_asks_about_a_box_and_nothing_else(ruleset):
    game = Arena(ruleset)
    box = f"tick-{game.gift(bonus('roll', 2, tick='in the dark')).key}.0"
    game.make("request.ask", who=[game.hero])
    (prompt,) = game.scene.prompts
    form = MoveForm(game.bind("request.answer", prompt))
    assert [each.name for each in form.visible_fields()] == [box]
    way = prompt.answers[-1][1]
    usual = game.chance("request.answer", prompt, **way)
    assert game.chance("request.answer", prompt, **way, **{box: True}) > usual
    game.make("request.answer", prompt, **way, **{box: True})
    assert counted(game).chance > usual


@pytest.mark.parametrize("ruleset", RULESETS)
def test_priority_comes_before_a_rush(ruleset):
    game = Arena(ruleset, "rush")
    last = ranked(game.scene)[-1].key
    game.gift(bonus("priority", 1), to=last)
    assert ranked(game.scene)[0].key == last
    game.make("fight.next", game.scene.fight)
    assert game.scene.fight.order[0] == last


@pytest.mark.parametrize("ruleset", WITH_NUMBERS)
@pytest.mark.parametrize("to", ["defence", "armour", "damage_taken"])
def test_a_hidden_foes_bonus_is_told_only_to_the_gm(ruleset, to):
    game, told = Arena(ruleset), 0
    game.gift(bonus(to, -1 if to == "damage_taken" else 1), to=game.foe)
    game.gift(bonus("attack", 5, name="Aim"))
    for _ in game.on_each_seed(game.swing, 8):
        assert game.mentions("Knack", in_public=True) == 0
        told += game.mentions("Knack")
    assert told


def test_a_condition_on_a_hidden_foe_is_no_secret():
    game = Arena("birg")
    game.gift(bonus("defence", -2), to=game.foe, row=Condition(name="Prone"))
    game.swing()
    assert game.mentions("Prone", in_public=True) == 1
