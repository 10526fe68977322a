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


def test_both_typefaces_load_from_this_server(ada):
    loaded = "document.fonts.ready.then(all => [...all].map(it => [it.family, it.status]))"
    assert ada.page.evaluate(loaded) == [["Vollkorn", "loaded"], ["Source Sans", "loaded"]]
