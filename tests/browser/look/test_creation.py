"""A player's first minutes: the welcome, and building a character on a phone."""

from playwright.sync_api import expect

from tests.browser.people import Room


def filled_buttons(person):
    return person.page.locator("#live :is(button, .button)").evaluate_all(
        """buttons => buttons
            .filter(each => getComputedStyle(each).backgroundColor === "rgb(29, 85, 97)")
            .map(each => each.textContent.trim())"""
    )


def test_the_preview_grows_and_the_dice_are_shown_by_the_next_step(chromium, server):
    with Room(chromium, server) as room:
        ada = room.player("Ada")
        ada.goes_by("Build a character")
        preview, progress = ada.panel("Preview"), ada.page.locator("#draft-progress")
        expect(progress).to_contain_text("Step 1 of 5")
        assert filled_buttons(ada) == ["Roll it"]

        ada.enter("Name", "Ash")
        expect(preview.get_by_role("heading")).to_have_text("Ash")
        expect(preview.locator(".portrait-stats dd")).to_have_text(["–"] * 5)

        ada.will_roll((6, 6), (6, 5), (6, 3))
        ada.tap("Roll it")
        expect(progress).to_contain_text("Step 3 of 5")
        expect(preview.locator(".portrait-stats dd").first).to_have_text("7")
        dice = ada.page.locator("#step-stats").get_by_role("img")
        expect(dice).to_have_count(15)
        expect(dice.nth(1)).to_have_accessible_name("d6: 5")
        roll_it = ada.page.get_by_role("button", name="Roll it")
        for each in (preview, dice.first, roll_it):
            expect(each).to_be_in_viewport(ratio=1)

        ada.tap("Reroll", ada.page.locator("#step-stats"))
        expect(ada.page.locator("#step-stats")).to_contain_text("1 reroll")
        ada.tap("Roll the rest")
        expect(preview).to_contain_text("coins")
        assert filled_buttons(ada) == ["Start playing"]
        ada.goes_by("Start playing")
        room.gm.sees("1 reroll (stats 1). Chosen, not rolled: name.")


def test_the_welcome_offers_an_unfinished_character_first(chromium, server):
    with Room(chromium, server, "oldschool") as room:
        ada = room.player("Ada")
        expect(ada.page.locator("#welcome")).to_contain_text("The game is Old school.")
        assert filled_buttons(ada) == ["Random character"]
        ada.goes_by("Build a character")
        ada.enter("Name", "Ash")
        expect(ada.page.locator("#step-name .answer")).to_have_text("Ash")
        ada.follows("Finish later")
        assert filled_buttons(ada) == ["Finish Ash"]
        ada.follows("Finish Ash")
        expect(ada.page.locator("[aria-current=step] h2")).to_have_text("Scores")


def test_a_random_character_is_introduced_with_their_dice_folded(chromium, server):
    with Room(chromium, server) as room:
        room.player("Ada").goes_by("Random character")
        entry = room.gm.entry("rolls up")
        expect(entry.locator(".line").first).to_contain_text("HP")
        expect(entry.locator(".die").first).to_be_hidden()
        entry.get_by_text("The dice").click()
        expect(entry.locator(".die").first).to_be_visible()
