import pytest

from sessions.seats import MOST_SAVED_ROLLS


def test_the_entry_shows_how_the_text_was_read_and_strikes_out_dropped_dice(cast):
    cast.ada.does("dice", dice="/r 4D6K3 − 1 # <b>Grog</b>", faces="2 6 3 5")
    assert cast.last.title == "rolls 4d6kh3-1 for “<b>Grog</b>”"
    assert cast.last.said == ["Total 13: 14 − 1 = 13"]
    page = cast.bo.page().text
    assert (page.count("die dropped"), "<b>Grog" in page) == (1, False)


@pytest.mark.parametrize("typed", [{"dice": "d20+5 vs 15"}, {"dice": "d20+5", "target": "15"}])
@pytest.mark.parametrize(("face", "tone"), [("10", "good"), ("9", "bad")])
def test_a_target_decides_the_roll(cast, typed, face, tone):
    cast.ada.does("dice", faces=face, **typed)
    (line,) = cast.last.lines
    assert (line.tone, line.chance) == (tone, "11/20")


def test_a_bad_target_is_refused_by_the_name_of_its_box(cast):
    response = cast.ada.move("dice", dice="d20", target="high")
    assert (response.status_code, response.text) == (422, "Target must be a whole number.")


def test_a_refusal_suggests_the_spelling_and_rolls_nothing(cast):
    response = cast.ada.move("dice", dice="6d6>4")
    assert (response.status_code, "6d6>=5" in response.text) == (422, True)
    assert cast.campaign.last_seq == 3


def test_the_preview_shows_the_distribution_or_says_why_not(cast):
    def preview(**typed):
        return cast.ada.page("dice-preview", **typed).text

    aimed = preview(dice="2D6", target="7")
    assert ("58% to succeed" in aimed, "average 7" in aimed, "<svg" in aimed) == (True, True, True)
    assert "too large" in preview(dice="1000d1000kh500")
    assert "6d6&gt;=5" in preview(dice="6d6>4")


class TestSavedRolls:
    def test_a_button_is_its_seats_own_and_is_not_logged(self, cast):
        for _ in range(2):
            cast.ada.send("save-roll", dice="d20+5 # Poison the duke", target="15")
        assert ["Poison the duke" in each.page().text for each in (cast.ada, cast.bo)] == [
            True,
            False,
        ]
        (saved,) = cast.ada.seat.saved_rolls.all()
        assert (str(saved.chance), cast.campaign.last_seq) == ("11/20", 3)
        cast.bo.send("unsave-roll", saved.key)
        assert cast.ada.seat.saved_rolls.count() == 1
        cast.ada.send("unsave-roll", saved.key)
        assert cast.ada.seat.saved_rolls.count() == 0

    def test_one_that_is_now_refused_is_still_drawn(self, cast):
        cast.ada.seat.saved_rolls.create(campaign=cast.campaign, notation="6 # 4d6kh3")
        assert "<bdi>6 # 4d6kh3</bdi>" in cast.ada.page().text

    def test_only_what_can_be_rolled_is_saved_and_only_so_many(self, cast):
        assert cast.ada.send("save-roll", dice="banana").status_code == 422
        answers = [
            cast.ada.send("save-roll", dice=f"d{n + 2}") for n in range(MOST_SAVED_ROLLS + 1)
        ]
        assert answers[-1].text == "You can keep 12 buttons. Remove one first."
