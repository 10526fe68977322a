import json

from playwright.sync_api import expect

from tests.browser.people import LAPTOP


def saved(person, link, folder):
    with person.page.expect_download() as download:
        person.page.get_by_role("link", name=link, exact=True).click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def test_a_gm_ends_the_session_and_exports_in_one_step(room, ada):
    gm = room.gm
    gm.opens("Settings")
    gm.page.once("dialog", lambda dialog: dialog.accept())
    with gm.page.expect_download() as download:
        gm.tap("End session 1 and export")
    sessions = json.loads(download.value.path().read_bytes())["sessions"]
    assert [bool(each["ended_at"]) for each in sessions] == [True, False]
    expect(gm.page.get_by_role("button", name="End session 2 and export")).to_be_enabled()


def test_a_table_moves_to_a_new_campaign_and_the_old_one_is_deleted(room, ada, tmp_path):
    ash = saved(ada, "Export character", tmp_path)
    room.gm.opens("Settings")
    abbey = saved(room.gm, "Export campaign", tmp_path)
    assert (ash.name, abbey.name) == ("ash-character.json", "the-abbey-campaign.json")

    gwen = room.person(LAPTOP)
    gwen.page.goto(room.server.url)
    gwen.follows("Import a campaign")
    gwen.field("Campaign file").set_input_files(ash)
    gwen.goes_by("Import")
    expect(gwen.page.get_by_text("It is a character, not a campaign.")).to_be_visible()
    gwen.field("Campaign file").set_input_files(abbey)
    gwen.goes_by("Import")
    seat = gwen.panel("Players").get_by_role("listitem").filter(has_text="Ada")
    expect(seat).to_contain_text("Unclaimed")
    gwen.tap("Recovery link", seat)
    link = gwen.field("Recovery link").input_value()

    room.gm.follows("Delete campaign")
    room.gm.enter("Campaign name", "The Abbey")
    expect(room.gm.page.get_by_role("heading", name="Pull up a chair")).to_be_visible()
    expect(room.gm.page.get_by_text("The Abbey")).to_have_count(0)
    expect(ada.log).to_have_count(0)

    ada.page.goto(link)
    ada.goes_by("Take my seat")
    expect(seat).not_to_contain_text("Unclaimed")
    ada.follows("Bring a character")
    ada.field("Character file").set_input_files(ash)
    ada.goes_by("Bring them in")
    ada.goes_by("Bring a second copy")
    expect(ada.field("Name")).to_have_value("Ash")
    gwen.sees("arrives from another campaign")
