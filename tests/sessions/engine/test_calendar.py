from sessions.engine.calendar import DAY, FIRST_MORNING, WEEK, moment, span, week_turns


def test_a_moment_counts_days_from_one():
    assert moment(0) == "day 1, 00:00"
    assert moment(2 * DAY + 605) == "day 3, 10:05"


def test_a_span_leaves_out_empty_units():
    assert span(DAY + 2) == "1 day 2 minutes"


def test_a_week_turns_once_however_the_time_is_cut_up():
    turn = FIRST_MORNING + WEEK
    assert list(week_turns(FIRST_MORNING, turn - 1)) == []
    assert list(week_turns(turn - 1, turn)) == [turn]
    assert list(week_turns(turn, turn + 2 * WEEK)) == [turn + WEEK, turn + 2 * WEEK]
