import pytest

from characters.rules.catalogue import OWN
from characters.rules.rows import Skill
from sessions.engine.inputs import Choice, nested
from sessions.engine.running.bound import BoundMove
from sessions.history.rendering import PAGE


def test_every_row_has_a_drawer_in_which_it_can_be_edited(cast):
    hero = cast.ada.builds("Ash", gift={"gift": "flip-weapon", "weapon": "SAW // BILL"})
    cast.gm.does("orbs.grant", hero, orb="Orb of the Ram")
    cast.gm.does("orbs.award-template", hero)
    cast.gm.does("orbs.invention.grant", hero, invention="Echo Box")
    cast.gm.does("tales.grant", hero, tale="Raised By Wolves")
    cast.ada.does("adept.feat.add", hero, feat="Cleave")
    cast.ada.does("condition.add", hero, condition="Drunk")
    rows = cast.scene.sheets[hero].rows
    assert len({row.kind for row in rows}) == 11
    assert all("data-in-place" in cast.ada.page("drawer", row.key).text for row in rows)


def test_a_skills_drawer_spells_its_number_out(cast):
    drawer = cast.ada.page("drawer", cast.row(cast.ada.builds("Ash"), Skill, "Animals"))
    assert "Perception 6 + 4 + Drover 2 = 12." in drawer.text


@pytest.mark.parametrize(
    ("move", "pickers"),
    [
        ("gear.add", ["item"]),
        ("condition.add", ["condition"]),
        ("adept.feat.add", ["feat"]),
        ("adept.background.add", ["background"]),
        ("tales.hazard", ["tale"]),
        ("tales.grant", ["tale"]),
        ("flip.grant", ["weapon"]),
        ("orbs.grant", ["orb"]),
        ("orbs.invention.grant", ["invention"]),
        ("create.backgrounds.choose", ["first", "second"]),
        ("create.gear.choose", ["weapon", "first", "second"]),
        ("create.gift.choose", ["weapon", "tale"]),
    ],
)
def test_every_picker_has_write_your_own(game, move, pickers):
    game.do("create.start")
    subject = game.scene.drafts[0].key if move.startswith("create") else game.hero
    inputs = [
        each for each, _ in nested(BoundMove.of(game.scene, game.play.player, move, subject).inputs)
    ]
    choices = [each for each in inputs if isinstance(each, Choice)]
    assert [each.name for each in choices if each.options[-1].value == OWN] == pickers
    assert len({each.name for each in inputs}) == len(inputs)


def test_a_picker_opens_on_something_that_can_be_taken(game):
    for _ in range(2):
        game.do("tales.grant", game.hero)
    assert game.changed == ["Raised By Wolves is proven"]


def test_the_gm_is_asked_only_their_own_questions_first(cast):
    cast.gm.does("adept.level.award", cast.ada.builds("Ash"))
    pages = [each.page().context for each in (cast.ada, cast.bo, cast.gm)]
    assert [len(page["prompts"].cards) for page in pages] == [1, 0, 0]
    (waiting,) = pages[2]["side_panels"]
    assert (waiting.id, len(waiting.cards)) == ("waiting", 1)


def test_a_draft_is_found_again_by_its_maker_alone(cast):
    url = cast.ada.does("create.start")["HX-Redirect"]
    cast.ada.does("create.name.choose", cast.scene.drafts[0].key, name="Ash")
    assert (url in cast.ada.page().text, url in cast.bo.page().text) == (True, False)
    assert '<p class="answer">Ash</p>' in cast.ada.get(url).text
    assert cast.bo.get(url).url == cast.url("campaign")


def test_a_page_holds_the_newest_entries_and_leads_back_to_the_rest(cast):
    for _ in range(PAGE):
        cast.ada.does("dice", dice="d6")
    newest, earlier = cast.ada.page().text, cast.ada.page("log", up_to=3).text
    assert (newest.count("data-seq"), "?up_to=3" in newest) == (PAGE, True)
    assert (earlier.count("data-seq"), "up_to" in earlier) == (3, False)


def test_a_draft_shows_the_form_of_its_next_step_alone(cast):
    cast.ada.does("create.start")
    draft = cast.scene.drafts[0].key
    cast.ada.does("create.name.choose", draft, name="Ash")
    steps = cast.ada.page("draft", draft).context["steps"]
    assert [each["step"].id for each in steps if each["form"]] == ["stats"]
