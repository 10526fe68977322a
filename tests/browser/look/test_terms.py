import re

from playwright.sync_api import expect


def test_a_heading_shows_its_rule_without_leaving_the_sheet(ada):
    address = ada.page.url
    ada.tap("Skills")
    expect(ada.drawer).to_have_accessible_name("Skills")
    expect(ada.drawer).to_contain_text("A skill is two stats added together")
    ada.page.keyboard.press("Escape")
    expect(ada.page.get_by_role("button", name="Skills", exact=True)).to_be_focused()
    assert ada.page.url == address


def test_a_word_in_a_drawer_shows_its_rule_over_it(ada):
    ada.packs(ada.page.url.split("/")[-2], "Charm", "Reroll one save.")
    ada.tap("More for Charm")
    ada.tap("save", ada.page.locator("#drawer"))
    rule = ada.page.locator("#rule")
    expect(rule).to_have_accessible_name("Saves")
    ada.tap("Close", rule)
    expect(ada.drawer).to_have_accessible_name("Charm")


def shows(person, name):
    rule = person.page.locator("#rule")
    expect(rule).to_have_accessible_name(name)
    person.tap("Close", rule)


def test_a_rule_opens_from_a_form_and_keeps_what_was_typed(ada):
    ada.tap("Strike unarmed")
    ada.field("Target's armour").fill("2")
    ada.tap("Rule: armour")
    shows(ada, "Attacks")
    expect(ada.field("Target's armour")).to_have_value("2")
    expect(ada.drawer.get_by_role("status")).to_have_text(re.compile(r"Hit\s+35%"))


def test_the_numbers_at_the_head_of_a_sheet_show_their_rules(ada):
    vitals = ada.page.locator("#vitals")
    vitals.locator("[data-term]", has_text="Armour").tap()
    shows(ada, "Attacks")
    vitals.locator("[data-term]", has_text="level").tap()
    shows(ada, "Levels and feats")
    ada.field("HP").tap()
    ada.tap(re.compile("^HP"), ada.page.locator("#number-history"))
    shows(ada, "HP")


def test_a_condition_shows_its_rule_from_the_log_history_and_the_party(room, ada):
    gm = room.gm
    gm.posts("condition.add", ada.page.url.split("/")[-2], condition="Frightened")
    ada.goes_to("Log")
    ada.entries.last.locator("[data-term]").tap()
    shows(ada, "Frightened")
    ada.tap(re.compile("^More for entry"), ada.entries.last)
    ada.drawer.get_by_role("button", name="Frightened").press("Enter")
    shows(ada, "Frightened")

    gm.tap(re.compile("Frightened"), gm.page.locator(".member"))
    expect(gm.drawer).to_contain_text("You will not go nearer to it")
    gm.tap("Close", gm.drawer)
    gm.opens("History")
    gm.page.locator("#found [data-term]", has_text="Frightened").click()
    shows(gm, "Frightened")


def test_both_typefaces_load_from_this_server(ada):
    loaded = "document.fonts.ready.then(all => [...all].map(it => [it.family, it.status]))"
    assert ada.page.evaluate(loaded) == [["Vollkorn", "loaded"], ["Source Sans", "loaded"]]


def test_a_fighters_condition_shows_its_rule(room, ada):
    gm = room.gm
    gm.posts("condition.add", ada.page.url.split("/")[-2], condition="Frightened")
    gm.opens("Fight")
    gm.field("Foes").fill("ogre")
    gm.tap("Add foes")
    gm.page.locator("button.fighter", has_text="Frightened").click()
    gm.tap("Frightened", gm.drawer)
    shows(gm, "Frightened")


def test_a_percentage_shows_its_roll_over_the_form(ada):
    ada.tap("Strike unarmed")
    ada.field("Target's armour").fill("2")
    ada.tap("35%", ada.drawer)
    expect(ada.page.locator("#rule")).to_contain_text("35%")
    ada.tap("Close", ada.page.locator("#rule"))
    expect(ada.field("Target's armour")).to_have_value("2")
    assert len(ada.page.context.pages) == 1


def test_the_note_under_a_select_has_terms(ada):
    ada.tap("Add a feat")
    ada.field("Feat", ada.drawer).select_option("Bodyguard")
    note = ada.drawer.locator("p[data-note]").first
    expect(note).to_contain_text("+4 HP. ")
    ada.tap("HP", note)
    shows(ada, "HP")
    expect(ada.field("Feat", ada.drawer)).to_have_value("Bodyguard")


def test_a_news_card_shows_a_rule_and_stays(room, ada):
    room.gm.posts("condition.add", ada.page.url.split("/")[-2], condition="Frightened")
    card = ada.page.locator(".news-card")
    card.locator("[data-term]", has_text="Frightened").tap()
    shows(ada, "Frightened")
    expect(card).to_be_visible()
