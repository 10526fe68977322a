"""Nothing in a drawer's form covers one of its fields, wherever the drawer is scrolled to."""

import pytest
from playwright.sync_api import expect

COVERED_FIELDS = """dialog => {
  const covered = new Set();
  const fields = [...dialog.querySelectorAll("input:not([type=hidden]), select, textarea")];
  for (let top = 0; top <= dialog.scrollHeight; top += 20) {
    dialog.scrollTop = top;
    for (const cover of dialog.querySelectorAll("button, .move-odds")) {
      const a = cover.getBoundingClientRect();
      for (const field of fields.filter((each) => each.checkVisibility())) {
        const b = field.getBoundingClientRect();
        const isInLine = a.left < b.right && b.left < a.right;
        if (isInLine && a.top < b.bottom && b.top < a.bottom) covered.add(field.name);
      }
    }
  }
  return [fields.length > 0, dialog.scrollHeight > dialog.clientHeight, [...covered]];
}"""


def at_war(gm):
    gm.posts("add-ons", "table", domain="true")
    gm.posts("domain.draw", "table", size="small", land="blank")
    gm.opens("Domain")
    for name, castle in (("Red", "A1"), ("Blue", "A6")):
        gm.tap("Add a side")
        gm.field("Name", gm.drawer).fill(name)
        gm.drawer.locator(f"[data-hex={castle}]").click()
        gm.tap("Add a side", gm.drawer)
        expect(gm.panel("Sides")).to_contain_text(name)
    gm.tap("Begin the war")
    gm.page.locator("#armies [hx-get*='domain.order']").first.click()
    expect(gm.drawer).to_contain_text("Seal the move")


def resting(gm):
    gm.page.keyboard.press("Control+k")
    gm.page.keyboard.type("a week passes\n")


def asking(gm):
    gm.tap("Ask for a roll")


@pytest.mark.parametrize("open_a_form", [at_war, resting, asking])
def test_no_button_covers_a_field(room, ada, open_a_form):
    open_a_form(room.gm)
    expect(room.gm.drawer.locator("form")).to_be_visible()
    # A phone with its keyboard up.
    room.gm.page.set_viewport_size({"width": 360, "height": 260})
    assert room.gm.drawer.evaluate(COVERED_FIELDS) == [True, True, []]
