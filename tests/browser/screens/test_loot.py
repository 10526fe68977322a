from playwright.sync_api import expect


def test_a_hoard_is_taken_and_split_from_a_phone(room):
    ada = room.player("Ada")
    name = ada.rolls_up()
    room.gm.posts("stash.add", "table", item="Rope")
    room.gm.posts("stash.fund", "table", amount=101)
    ada.tap("Take", ada.panel("Party stash"))
    ada.sees("takes Rope from the stash")
    ada.tap("Split money")
    ada.field("How much", ada.drawer).fill("60")
    expect(ada.drawer).to_contain_text("60 each, and nothing left over")
    ada.tap("Split money", ada.drawer)
    room.gm.opens("Loot")
    expect(room.gm.panel("Party stash")).to_contain_text("Money: 41")
    expect(room.gm.entry("splits 60")).to_contain_text(name)
