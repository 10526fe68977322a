from playwright.sync_api import expect


def box(gm):
    return gm.page.get_by_role("combobox", name="Find anything")


def chosen(gm):
    return gm.page.get_by_role("listbox").get_by_role("option", selected=True)


def test_the_keyboard_finds_a_note_a_rule_an_action_and_a_sheet(room, ada):
    gm, keys = room.gm, room.gm.page.keyboard
    for name in ("Crypt door", "Crypt stair"):
        gm.posts("notes.write", "table", name=name, text=f"Under the {name.lower()}.")
    keys.press("/")
    expect(box(gm)).to_be_focused()
    keys.type("crypt")
    expect(chosen(gm)).to_have_text("Crypt door")
    keys.press("ArrowDown")
    expect(chosen(gm)).to_have_text("Crypt stair")
    expect(box(gm)).to_have_attribute("aria-activedescendant", chosen(gm).get_attribute("id"))
    keys.press("Enter")
    expect(gm.drawer).to_contain_text("Under the crypt stair.")
    keys.press("Escape")

    # Enter does not wait for the results, and Ctrl+K works from a field.
    gm.field("Dice").focus()
    keys.press("Control+k")
    keys.type("FRÍGHTENED\n")
    expect(gm.drawer.get_by_role("heading")).to_have_text("Frightened")
    keys.press("Escape")
    expect(gm.field("Dice")).to_be_focused()

    keys.press("Control+k")
    keys.type("damage ash\n")
    expect(gm.field("Amount", gm.drawer)).to_be_focused()
    keys.type("2\n")
    expect(ada.field("HP")).to_have_value("5")
    expect(gm.drawer).to_be_hidden()

    keys.press("Control+k")
    keys.type("zzqx")
    expect(gm.page.locator("#find-results")).to_contain_text("Nothing matches “zzqx”.")
    keys.press("Escape")
    expect(gm.page.locator("#find-results")).to_be_hidden()
    keys.press("Control+k")
    with gm.arriving():
        keys.type("ash\n")
    assert gm.page.url == ada.page.url


def test_on_a_phone_an_icon_opens_it_and_a_table_rolls_only_when_asked(room):
    gm = room.gm
    gm.posts("tables.write", "table", name="Weather", text="Hail\nMore hail")
    gm.page.set_viewport_size({"width": 360, "height": 720})
    gm.page.reload()
    before = gm.seqs()
    expect(box(gm)).to_be_hidden()
    gm.tap("Search")
    box(gm).fill("weath")
    gm.page.get_by_role("option", name="Weather").click()
    expect(gm.drawer.get_by_role("link", name="Open the table")).to_be_visible()
    assert gm.seqs() == before
    gm.drawer.get_by_role("button", name="Roll").first.click()
    gm.sees("ail")
    expect(box(gm)).to_be_hidden()
    assert gm.page.evaluate("document.documentElement.scrollWidth") == 360
