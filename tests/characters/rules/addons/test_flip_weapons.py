import pytest

from characters.rules.addons.flip_weapons.weapon import FlipWeapon
from sessions.engine.refusals import Refusal
from tests.game import ADA

HIT, MISS = 1, 20


def wield(game, face):
    pair = next(
        name
        for name in ("CRASH // LASH", "SAW // BILL", "PIPE // WRENCH", "BLADE // WRAITH")
        if face in name
    )
    game.do("flip.grant", game.hero, weapon=pair)
    assert pair.startswith(showing(game))
    if showing(game) != face:
        game.do("flip.by-hand", game.one(FlipWeapon))
    return game.one(FlipWeapon)


def showing(game):
    return game.one(FlipWeapon).up.name


@pytest.mark.parametrize(
    ("face", "script", "then"),
    [
        ("CRASH", (HIT, 6), "LASH"),
        ("CRASH", (HIT, 5), "CRASH"),
        ("CRASH", (HIT, 1), "CRASH"),
        ("CRASH", (MISS,), "CRASH"),
        ("LASH", (HIT, 6, 6), "LASH"),
        ("SAW", (HIT, 1), "BILL"),
        ("SAW", (HIT, 6), "SAW"),
        ("BILL", (HIT, 1), "BILL"),
        ("PIPE", (HIT, 1, 6), "PIPE"),
        ("WRENCH", (HIT, 6), "WRENCH"),
    ],
)
def test_the_damage_die_fires_only_its_own_trigger(game, face, script, then):
    game.do("flip.attack", wield(game, face), *script, by=ADA)
    assert showing(game) == then


def test_crash_says_what_happens(game):
    game.do("flip.attack", wield(game, "CRASH"), HIT, 6)
    assert game.said[1:] == [
        "6 damage: rolled 6",
        "Trigger: Maximum damage",
        "The foe falls or staggers back, as they choose",
    ]
    assert game.changed == ["CRASH flips to LASH"]


@pytest.mark.parametrize(
    ("face", "script", "then"), [("CRASH", (3, 3), "CRASH"), ("SAW", (1, 5), "BILL")]
)
def test_maximum_and_minimum_mean_the_natural_die(game, face, script, then):
    game.do("flip.attack", wield(game, face), HIT, *script, backstab=True)
    assert game.play.lines[1].headline == "6 damage"
    assert showing(game) == then


def test_lash_flips_on_a_snare_that_lands(game):
    lash = wield(game, "LASH")
    game.do("flip.snare", lash, MISS)
    assert showing(game) == "LASH"
    game.do("flip.snare", lash, HIT, 2, 6)
    assert (game.said[1], showing(game)) == ("6 damage: rolled 6, the higher of two dice", "CRASH")


def test_a_riposte_is_a_backstab_and_flips_bill(game):
    game.do("flip.riposte", wield(game, "BILL"), HIT, 1, 4)
    assert (game.play.lines[1].headline, showing(game)) == ("5 damage", "SAW")


def test_a_riposte_flips_bill_even_on_a_miss(game):
    game.do("flip.riposte", wield(game, "BILL"), MISS)
    assert showing(game) == "SAW"


def test_pipe_flips_if_any_listener_saves(game):
    pipe = wield(game, "PIPE")
    game.do("flip.lullaby", pipe, 11, 20, listeners=2)
    assert (game.said[0], showing(game)) == (
        "Listener 1 sleeps: rolled 11, needed 10 or less",
        "PIPE",
    )
    game.do("flip.lullaby", pipe, 11, 10, listeners=2)
    assert (game.said[1], showing(game)) == (
        "Listener 2 saves: rolled 10, needed 10 or less",
        "WRENCH",
    )


@pytest.mark.parametrize(
    ("face", "cue", "then"),
    [
        ("WRENCH", "Walk in moonlight", "PIPE"),
        ("BLADE", "Kill a living person", "WRAITH"),
        ("WRAITH", "Draw the blade", "BLADE"),
    ],
)
def test_triggers_of_the_fiction_are_buttons(game, face, cue, then):
    game.do("flip.story", wield(game, face), by=ADA)
    assert (game.said, showing(game)) == ([f"Trigger: {cue}"], then)


def test_each_blade_wound_rolls_by_itself_until_the_kill(game):
    blade = wield(game, "BLADE")
    for script in [(HIT, 3), (MISS,), (HIT, 3), (HIT, 3)]:
        game.do("flip.attack", blade, *script)
    game.do("flip.bleed", blade, 4, 5, 1)
    assert (game.said, game.one(FlipWeapon).wounds) == (
        ["2 damage: 1 of 3 wounds closed, and each open one bleeds for 1"],
        2,
    )
    game.do("flip.story", blade)
    assert game.one(FlipWeapon).wounds == 0


def test_the_wraith_frightens_but_will_not_fight(game):
    wraith = wield(game, "WRAITH")
    game.do("flip.dread", wraith, 15)
    assert game.said == ["The foe is afraid: rolled 15, needed 10 or less"]
    with pytest.raises(Refusal, match="WRAITH does no violence"):
        game.do("flip.attack", wraith)


def test_the_face_that_is_down_cannot_be_used(game):
    with pytest.raises(Refusal, match="SAW cannot do that"):
        game.do("flip.riposte", wield(game, "SAW"))


class TestOnesOwn:
    names = {"weapon_name": "Tick // Tock", "weapon_front_name": "Tick", "weapon_back_name": "Tock"}

    def test_its_triggers_work_on_the_die_that_is_kept(self, game):
        game.do("flip.grant", game.hero, weapon="own", weapon_front_damage="awkward", **self.names)
        game.do("flip.attack", game.one(FlipWeapon), HIT, 6, 5)
        assert showing(game) == "Tick"
        game.do("flip.attack", game.one(FlipWeapon), HIT, 6, 6)
        assert showing(game) == "Tock"

    def test_a_trigger_that_could_never_fire_is_refused(self, game):
        with pytest.raises(Refusal, match="could never fire") as refusal:
            game.do("flip.grant", game.hero, weapon="own", weapon_back_damage="none", **self.names)
        assert refusal.value.field == "weapon_back_trigger"
