from playwright.sync_api import expect


def ticked(page):
    return page.locator("[name=addons]:checked").evaluate_all("all => all.map(box => box.value)")


def test_a_ruleset_explains_itself_and_suggests_addons_which_can_change_later(room, ada):
    page = room.person().page
    page.goto(room.server.url)
    page.get_by_label("Rush").check()
    page.get_by_label("Ruleset").select_option("stew")
    expect(page.get_by_text("shouted techniques")).to_contain_text("Martial artists")
    assert {"orbs", "rush"} <= set(ticked(page))
    assert "tales" not in ticked(page)
    expect(page.locator("[value=orbs]")).to_be_disabled()
    page.get_by_label("Ruleset").select_option("adept")
    assert ticked(page) == ["flip-weapons", "orbs", "tales", "rush"]

    expect(ada.panel("Tales")).to_be_visible()
    room.gm.opens("Settings")
    room.gm.page.locator("#add-ons [type=checkbox][name=tales]").uncheck()
    expect(ada.panel("Tales")).to_have_count(0)
