"""A GM and two players on phones, from the invite to a crash and back."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.people import Room
from tests.server import Server


@pytest.fixture
def own_room(chromium, tmp_path, database):
    with Server(tmp_path, database=database) as server, Room(chromium, server) as room:
        yield room


def all_agree(room):
    ((last,),) = room.server.sql("SELECT max(seq) FROM play_entry")
    for person in room.people:
        expect(person.entries.last).to_have_attribute("data-seq", str(last))
        assert person.seqs() == list(range(1, last + 1))
    first, *others = [person.entries.all_text_contents() for person in room.people]
    for texts in others:
        assert [text.split() for text in texts] == [text.split() for text in first]


def test_an_evening(own_room):
    room, gm = own_room, own_room.gm
    ada, bo = room.player("Жаба"), room.player("<b>x</b>")
    ada.builds("O'Hârn 🐉", "flip-weapon", **{"Flip weapon": "CRASH // LASH"})
    bo.builds("李", "orb", **{"First skill": "Folklore", "Second skill": "Stealth"})
    gm.opens("In play")
    loads = []
    for person in room.people:
        person.page.on("load", loads.append)

    ada.tap("Hazard a tale")
    ada.field("Peril").fill("The crypt floods")
    ada.field("Tale").select_option("Swallowed By A Whale")
    ada.will_roll((6, 1), (6, 3))
    ada.tap("Hazard a tale", ada.drawer)
    expect(gm.panel("Pending tales")).to_contain_text("A 4 proves it")
    gm.will_roll((6, 2), (6, 2))
    gm.tap("Test")
    expect(ada.panel("Tales")).to_contain_text("Proven")

    face_up = ada.panel("Flip weapons").locator("[aria-current]")
    expect(face_up).to_contain_text("CRASH")
    ada.tap("Attack", ada.panel("Flip weapons"))
    expect(ada.drawer).to_be_visible()
    ada.will_roll((20, 1), (6, 6))
    ada.tap("Attack", ada.drawer)
    bo.sees("CRASH flips to LASH")
    expect(face_up).to_contain_text("LASH")

    bo.will_roll((12, 4))
    bo.tap("Awaken")
    bo.tap("Choose skills")
    bo.field("First skill").select_option("Swimming")
    bo.field("Second skill").select_option("Archery")
    bo.tap("Choose skills", bo.drawer)
    bo.sees("+1 Archery and Swimming")
    bo.will_roll((6, 1))
    bo.tap("Invoke")
    ada.sees("Orb of the Crab sleeps until day 8, 08:00")
    expect(gm.panel("Orbs")).to_contain_text(re.compile(r"Wakes day 8, 08:00.*Held by 李", re.S))
    all_agree(room)
    assert loads == []
    gm.opens("Overview")
    loads.clear()

    # Bo stays off the network through the restart, so there is something to catch up on.
    room.server.kill()
    expect(ada.page.get_by_text("Reconnecting")).to_be_visible()
    bo.page.context.set_offline(True)
    room.server.start()
    gm.passes_time("+1 week")
    gm.sees("Orb of the Crab wakes")
    ada.enter("Dice", "2d6+1")
    gm.sees("rolls 2d6+1")
    bo.page.context.set_offline(False)
    all_agree(room)
    expect(bo.panel("Orbs")).to_contain_text("Awake")
    expect(ada.page.get_by_text("Reconnecting")).to_be_hidden()

    ada.goes_to("Sheet")
    ada.field("Notes").press_sequentially("The abbot is ly")
    gm.enter("HP of O'Hârn 🐉", "0")
    expect(ada.field("HP")).to_have_value("0")
    expect(ada.field("Notes")).to_be_focused()
    ada.page.keyboard.type("ing")
    expect(ada.field("Notes")).to_have_value("The abbot is lying")
    ada.field("Notes").blur()
    gm.sees("Notes rewritten")
    assert room.server.sql("SELECT hp, notes FROM characters_character ORDER BY id")[0] == (
        0,
        "The abbot is lying",
    )

    for statement in ("UPDATE play_entry SET who = 'Nobody'", "DELETE FROM play_entry"):
        with pytest.raises(room.server.database.IntegrityError, match="append-only"):
            room.server.sql(statement)
    all_agree(room)
    assert loads == []
