from playwright.sync_api import expect


def test_a_week_is_previewed_done_and_undone(room, ada):
    gm, ash = room.gm, ada.page.url.split("/")[-2]
    gm.posts("add-ons", "table", wages="on")
    gm.posts("wages.job", ash, job="Courier")
    gm.posts("hp.hurt", ash, amount=6, plain="on")
    gm.opens("Time")
    gm.tap("A week passes")
    expect(gm.drawer).to_contain_text("Ash: HP 1 → 7 · Money 100 → 200")
    expect(ada.field("HP")).to_have_value("1")

    gm.tap("Let the week pass", gm.drawer)
    ada.sees("Ash: Courier, pay of 100")
    expect(ada.field("HP")).to_have_value("7")
    expect(gm.panel("Day 8, 08:00")).to_be_visible()
    expect(gm.panel("Paydays and bills")).to_contain_text("Payday on day 15")

    gm.tap(f"Undo entry {gm.seqs()[-1]}")
    expect(gm.panel("Day 1, 08:00")).to_be_visible()
    expect(ada.field("HP")).to_have_value("1")
    expect(ada.field("Money")).to_have_value("100")
