import pytest
from hypothesis import given
from hypothesis import strategies as st

from topicarta.search.timeline import Timeline, as_numbers, falling_within

DATES = as_numbers(["2019-12-31", "2020", "2020-03", "2020-03-15", "2021-01-01", ""])


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("2020", [1, 2, 3]),
        ("2020-03-16", [1, 2]),
        ("2020-04..", [1, 4]),
        ("..2020-02", [0, 1]),
        ("2019..2021", [0, 1, 2, 3, 4]),
        ("2021..2019", []),
        (">2020", [4]),
        (">=2020", [1, 2, 3, 4]),
        ("<2020-03-16", [0, 3]),
        ("<=2020-02", [0, 1]),
        (">", []),
        ("20", []),
        ("20202021", []),
    ],
)
def test_date_ranges(text, rows):
    assert falling_within(DATES, text).nonzero()[0].tolist() == rows


@pytest.mark.parametrize(
    ("dates", "periods"),
    [
        (["2020-02-28", "2020-03-01"], ["2020-02-28", "2020-02-29", "2020-03-01"]),
        (["2020-11-05", "2021-01-20"], ["2020-11", "2020-12", "2021-01"]),
        (["2020", "2021-05", ""], ["2020", "2021"]),
        (["", ""], []),
    ],
)
def test_periods_are_as_fine_as_the_dates_allow(dates, periods):
    assert Timeline.of(as_numbers(dates)).periods == periods


@given(st.lists(st.dates().filter(lambda date: 1000 < date.year < 9000), min_size=1))
def test_a_periods_count_is_what_its_filter_finds(dates):
    numbers = as_numbers(date.isoformat() for date in dates)
    timeline = Timeline.of(numbers)
    assert len(timeline.periods) <= 60
    assert timeline.count(numbers > 0) == [
        falling_within(numbers, p).sum() for p in timeline.periods
    ]
