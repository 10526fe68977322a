"""A hidden move's questions are asked at once, and their answers are hidden in the same way."""

import pytest

from characters.rules.addons.orbs.orb import Orb
from characters.rules.rows import Condition
from sessions.engine.refusals import Refusal
from sessions.engine.running.bound import BoundMove
from tests.cast import Cast
from tests.characters.rules.addons.test_orbs import grant, train
from tests.characters.rules.rulesets.stew.game import StewGame
from tests.game import ADA, as_sent
from tests.sessions.amendments.test_reveal import everywhere, holding

QUESTION, WORDS = "Who is the traitor?", "Your own brother"
SANE = (20, 20)


@pytest.fixture
def orb(cast, hero):
    for _ in range(2):
        cast.gm.does("orbs.award-template", hero)
        skills = {"first_skill": "archery", "second_skill": "stealth"}
        cast.ada.does("orbs.raise-skills", cast.scene.prompts[0].key, **skills)
    cast.gm.does("orbs.grant", hero, orb="Orb of the Sting", awake="on")
    return cast.row(hero, Orb)


def consult(cast, orb, sight="me"):
    seq = cast.ada.rolls("orbs.consult", orb, SANE, question=QUESTION, sight=sight)
    (prompt,) = cast.scene.prompts
    return seq, prompt.key


def known_to(cast, visitor, hero):
    places = everywhere(cast, visitor, hero)
    return [marker for marker in (QUESTION, WORDS, "is waiting for") if holding(places, marker)]


@pytest.mark.parametrize(("sight", "ada_reads"), [("me", [QUESTION, WORDS]), ("gm", [])])
def test_a_secret_consultation_is_answered_in_secret(cast, hero, orb, sight, ada_reads):
    _, prompt = consult(cast, orb, sight)
    assert "Asked in secret" in cast.gm.page().text
    assert "cannot be hidden" not in cast.gm.page("move-form", "orbs.answer", subject=prompt).text
    cast.gm.send("end-session")
    cast.gm.does("orbs.answer", prompt, words=WORDS)
    assert cast.scene.prompts == []
    assert (known_to(cast, cast.ada, hero), known_to(cast, cast.bo, hero)) == (ada_reads, [])


def test_declining_it_keeps_it_secret(cast, hero, orb):
    cast.gm.does("decline", consult(cast, orb)[1])
    assert (cast.scene.prompts, known_to(cast, cast.bo, hero)) == ([], [])


def test_an_answered_question_is_not_asked_again_by_a_reveal(cast, hero, orb):
    asking = cast.ada.rolls("orbs.consult", orb, (20, 1), question=QUESTION, sight="me")
    cast.gm.does("orbs.answer", cast.scene.prompts[0].key, words=WORDS)
    assert cast.scene.every(Condition) == []
    cast.gm.amends("reveal", asking)
    assert [each.name for each in cast.scene.every(Condition)] == ["Orb Madness"]
    assert cast.scene.prompts == []
    assert known_to(cast, cast.bo, hero) == [QUESTION]


def test_a_question_that_still_waits_is_answered_in_the_open_after_a_reveal(cast, hero, orb):
    cast.gm.amends("reveal", consult(cast, orb)[0])
    (prompt,) = cast.scene.prompts
    cast.gm.does("orbs.answer", prompt.key, words=WORDS)
    assert known_to(cast, cast.bo, hero) == [QUESTION, WORDS]


def test_an_undo_withdraws_it_and_an_overruling_asks_it_once(cast, hero, orb):
    cast.gm.amends("undo", consult(cast, orb)[0])
    assert cast.scene.prompts == []
    cast.gm.amends("overrule", consult(cast, orb)[0], ruling="0.success")
    assert [bool(each.answer_audience) for each in cast.scene.prompts] == [True]
    assert known_to(cast, cast.bo, hero) == []


def build(dojo):
    dojo.ada.does("create.start")
    draft = dojo.scene.drafts[0].key
    for step, typed in ({"name": {"name": "Ash"}} | StewGame.answers).items():
        dojo.ada.does(f"create.{step}.choose", draft, **typed)
    dojo.ada.does("create.finish", draft)
    return dojo.scene.party[0].key


class TestAHiddenAttackThatAsksForDice:
    @pytest.fixture
    def dojo(self, db):
        dojo = Cast(ruleset="stew", addons=[])
        dojo.ash = build(dojo)
        dojo.gm.does("foes.add", line="thug, hp 20")
        dojo.thug = dojo.scene.fighters[-1].key
        aim = {"targets": dojo.thug, "sight": "me"}
        dojo.attack = dojo.ada.rolls("attack.unarmed", dojo.ash, (20, 9), **aim)
        return dojo

    def answer(self, dojo):
        return dojo.ada.rolls("stew.damage", dojo.scene.prompts[0].key, (6, 4), dice=1, sight="me")

    def test_its_damage_lands_when_both_entries_are_revealed_in_order(self, dojo):
        damage = self.answer(dojo)
        assert not dojo.entries[-1].content_for(dojo.bo.seat.player).title
        attack = dojo.campaign.entries.get(seq=dojo.attack)
        refusal = dojo.gm.send("reveal", damage).text
        assert f"follows from “{attack.content.summary(attack.who)}”" in refusal
        dojo.gm.amends("reveal", dojo.attack)
        assert (dojo.character(dojo.thug).hp, dojo.scene.prompts) == (20, [])
        dojo.gm.amends("reveal", damage)
        assert (dojo.character(dojo.thug).hp, dojo.scene.prompts) == (16, [])
        dojo.gm.amends("undo", dojo.attack)
        assert (dojo.character(dojo.thug).hp, dojo.scene.prompts) == (20, [])

    def test_the_end_of_the_fight_does_not_finish_it_in_the_open(self, dojo):
        dojo.gm.does("fight.end", dojo.scene.fight.key)
        assert dojo.last.said == []


def test_a_chain_of_secret_throws_is_revealed_entry_by_entry(db):
    echo = Cast(ruleset="echo", addons=[])
    echo.ada.does("create.random")
    echo.gm.does("foes.add", line="3 x rat")
    ash, *rats = (each.key for each in echo.scene.fighters)
    echo.ada.does("attack.unarmed", ash, targets=rats, sight="me")
    first = echo.campaign.last_seq
    for move in ("echo.assign", "echo.meet"):
        prompt = next(each for each in echo.scene.prompts if each.move == move)
        bound = BoundMove.of(echo.scene, echo.ada.seat.player, move, prompt.key)
        echo.ada.does(move, prompt.key, **as_sent(bound, {}))

    def waiting():
        return sorted((each.move, str(each.carried)) for each in echo.scene.prompts)

    before = waiting()
    for seq in range(first, first + 3):
        echo.gm.amends("reveal", seq)
        assert not any("Too much" in line for line in echo.last.said)
    assert waiting() == before
    assert [each.answer_audience for each in echo.scene.prompts] == [None] * len(before)


def test_a_player_cannot_pile_up_questions_without_end(game):
    train(game, 2)
    orb = grant(game, "Sting")
    for _ in range(50):
        game.do("orbs.consult", orb, 20, by=ADA, question="Why?")
    with pytest.raises(Refusal, match="50 questions about Ash are waiting"):
        game.do("orbs.consult", orb, by=ADA, question="Why?")
    game.answer(words="Because")
    game.do("orbs.consult", orb, 20, by=ADA, question="Why?")
