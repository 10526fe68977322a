from playwright.sync_api import expect


def ticked(page):
    return page.locator("[name=addons]:checked").evaluate_all("all => all.map(box => box.value)")


def test_a_ruleset_explains_itself_and_suggests_addons_which_can_change_later(room, ada):
    page = room.person().page
    page.goto(room.server.url)
    page.locator("#add-ons summary").click()
    page.get_by_label("Rush").check()
    page.locator("#games li", has_text="shouted techniques").get_by_text("Play this").click()
    expect(page.get_by_label("Ruleset")).to_have_value("stew")
    expect(page.get_by_label("Campaign name")).to_be_focused()
    expect(page.locator("#start p[data-note]")).to_contain_text("Martial artists")
    assert {"orbs", "rush"} <= set(ticked(page))
    assert "tales" not in ticked(page)
    expect(page.locator("[value=orbs]")).to_be_disabled()
    page.get_by_label("Ruleset").select_option("adept")
    assert ticked(page) == ["flip-weapons", "orbs", "tales", "rush"]
    expect(page.locator("#ticked")).to_have_text("Flip weapons, Orbs, Tales, Rush")
    expect(page.locator("#games li:has([aria-pressed=true]) h3")).to_have_text("ADEPT")

    expect(ada.panel("Tales")).to_have_count(1)
    room.gm.opens("Settings")
    room.gm.page.locator("#add-ons [type=checkbox][name=tales]").uncheck()
    expect(ada.panel("Tales")).to_have_count(0)
