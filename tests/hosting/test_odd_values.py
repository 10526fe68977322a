"""Values that PostgreSQL's usual columns would refuse or rewrite. Both databases take them."""

import pytest

from sessions.engine.log import copies
from sessions.models import Campaign

NUL = "before\0after"


def test_nul_in_what_is_typed_is_never_a_server_error(cast, hero):
    answers = [
        cast.ada.move("talk", words=NUL),
        cast.ada.move("dice", dice=f"d6 # {NUL}"),
        cast.ada.move("edit", hero, notes=NUL),
        cast.ada.move("edit", NUL),
        cast.ada.page("history", text=NUL),
        cast.stranger.post(cast.invite, {"name": NUL}),
        *(cast.stranger.get(f"/{place}/a%00b/") for place in ("c", "join", "recover", "watch")),
    ]
    assert max(answer.status_code for answer in answers) < 500
    copy = copies.read(cast.gm.download("download-log").encode())
    assert copy.check().last.seq == cast.campaign.last_seq


@pytest.mark.parametrize(
    "values",
    [
        {"options": {"zeal": 1.0, "a": [1e22, 2**70], "text": NUL}},
        {"name": "long " * 100},
        {"last_seq": 2**40},
    ],
    ids=["json", "text", "number"],
)
def test_a_column_gives_back_exactly_what_it_was_given(db, values):
    Campaign.objects.create(**values)
    assert repr(Campaign.objects.values(*values).get()) == repr(values)
