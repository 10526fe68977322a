from characters.rules.addons.orbs.orb import Orb
from characters.rules.catalogue import brews_of

MOTH = {"name": "Orb of the Moth", "text": "Eat cloth.", "domain": "lamps"}


def test_a_player_learns_nothing_of_a_homebrew_orb(cast):
    cast.gm.does("homebrew.orbs.orbs.add", **MOTH)
    assert "Orb of the Moth" in cast.gm.page("screen", "homebrew").text
    assert cast.ada.page("screen", "homebrew").status_code == 404
    assert "Moth" not in cast.ada.page().text


def test_a_homebrew_orb_is_stored_with_its_own_power_and_outlasts_the_brew(cast):
    ash = cast.ada.builds("Ash")
    cast.gm.does("homebrew.orbs.orbs.add", **MOTH)
    cast.gm.does("orbs.grant", ash, orb=MOTH["name"], awake=True)
    (brew,) = brews_of(cast.scene, "orbs.orbs")
    cast.gm.does("homebrew.orbs.orbs.delete", brew.key)
    orb = cast.scene.sheets[ash].one(Orb)
    assert (orb.name, orb.power) == (MOTH["name"], f"brew-{brew.key}")


def test_a_draft_whose_pick_is_undone_still_opens(cast):
    cast.gm.does("homebrew.rules.backgrounds.add", name="Beekeeper", bonus=2, hp=0)
    added = cast.campaign.last_seq
    cast.ada.does("create.start")
    draft = cast.scene.drafts[0].key
    cast.ada.does("create.backgrounds.choose", draft, first="Beekeeper", second="Drover")
    cast.ada.does("create.rest", draft)
    cast.gm.amends("undo", added)
    assert "Beekeeper and Drover" in cast.ada.page("draft", draft).text
    assert "Beekeeper is no longer on offer" in cast.ada.move("create.finish", draft).text
