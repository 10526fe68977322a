from fractions import Fraction
from itertools import pairwise

import pytest
from django.template.loader import render_to_string
from hypothesis import given
from hypothesis import strategies as st
from icepool import d, d6

from sessions.engine.charts import MOST_COLUMNS, Histogram, bars, distribution, histogram
from sessions.engine.rolls import Tone


def chances(die):
    return {value: die.probability(value) for value in die}


def ticks(chart):
    return [tick.text for tick in chart.ticks]


def test_a_bar_is_as_long_as_its_chance_and_visible_if_it_has_any():
    shares = [Fraction(1, 4), Fraction(1, 46656), Fraction()]
    chart = bars(("Odd", share, Tone.GOOD) for share in shares)
    assert [bar.width for bar in chart.rows] == [25, 0.5, 0]
    assert chart.description == "Odd: 25%, Odd: <1%, Odd: 0%"


def test_long_fractions_move_out_of_the_chart():
    chart = bars([("Rare", Fraction(1, 6**30), Tone.PLAIN)])
    drawing, _, beneath = render_to_string(chart.template, {"chart": chart}).partition("</svg>")
    assert f"1/{6**30}" not in drawing
    assert f"1/{6**30}" in beneath


def test_a_few_values_get_a_column_and_a_label_each():
    chart = histogram(chances(2 @ d6), lambda total: total >= 10)
    assert [column.height / 7 for column in chart.columns] == [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]
    assert [column.highlighted / 7 for column in chart.columns] == [0] * 8 + [3, 2, 1]
    assert ticks(chart) == [str(total) for total in range(2, 13)]
    assert (chart.peak.x, chart.peak.text) == (50, "17%")
    assert chart.description == "From 2 to 12, and 7.0 on average. Success: 17%."
    assert render_to_string(chart.template, {"chart": chart}).count('class="highlighted"') == 3


def test_thousands_of_values_share_columns_and_one_may_be_partly_lit():
    chart = histogram(chances(d(5000)), lambda face: face <= 150)
    assert len(chart.columns) == MOST_COLUMNS
    assert [column.highlighted for column in chart.columns[:3]] == [42, 21, 0]
    assert (ticks(chart)[0], ticks(chart)[-1]) == ("1", "5,000")


def test_negligible_tails_are_left_off_the_chart_but_not_its_description():
    chart = histogram(chances(20 @ d6))
    assert 40 < int(ticks(chart)[0]) < 50
    assert 90 < int(ticks(chart)[-1]) < 100
    assert chart.description.startswith("From 20 to 120")


def test_values_in_strides_leave_no_gaps():
    assert histogram(chances((2 @ d6) * 100)).columns == histogram(chances(2 @ d6)).columns


@given(st.dictionaries(st.integers(-(10**7), 10**7), st.integers(1, 10**6), min_size=1))
def test_any_histogram_stays_in_its_frame(ways):
    total = sum(ways.values())
    chart = histogram({value: Fraction(each, total) for value, each in ways.items()}, bool)
    assert max(column.height for column in chart.columns) == Histogram.tallest
    for column in chart.columns:
        assert 0 <= column.x < column.x + column.width <= 100
        assert 0 <= column.highlighted <= column.height
    assert all(0 <= left.x < right.x <= 100 for left, right in pairwise(chart.ticks))


@pytest.mark.parametrize(
    ("values", "labels"), [([True, False], ["No", "Yes"]), ([2, None, 1], ["None", "1", "2"])]
)
def test_a_facts_values_are_put_in_order_and_in_words(values, labels):
    chart = distribution(dict.fromkeys(values, Fraction(1, len(values))))
    assert [bar.label for bar in chart.rows] == labels


def test_a_fact_with_many_values_is_a_histogram():
    assert isinstance(distribution(chances(d(20))), Histogram)
