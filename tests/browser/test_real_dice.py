"""Real dice against a foe whose numbers are hidden."""

import re

from playwright.sync_api import expect


def test_the_roll_to_hit_is_logged_before_the_damage_is_asked_for(room, ada):
    room.gm.posts("foes.add", "table", line="Ogre, hp 20")
    ada.tap("Real dice")
    ada.goes_to("Table")
    ada.page.locator("#foes button.fighter", has_text="Ogre").click()
    ada.tap(re.compile("^Sword"), ada.page.get_by_role("group", name="Attack Ogre"))
    expect(ada.drawer.get_by_role("heading", name="Throw 1d20")).to_be_visible()
    ada.enter("Face 1", "2")
    expect(ada.drawer.get_by_role("heading", name="Throw 1d6")).to_be_visible()
    room.gm.sees("Real dice so far: 2")
    ada.enter("Face 1", "4")
    expect(ada.drawer).to_be_hidden()
    room.gm.sees("Ogre: HP 20 → 16")
    ada.sees("4 damage")
