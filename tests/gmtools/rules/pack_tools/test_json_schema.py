import json

import pytest
import tomli
from jsonschema import Draft202012Validator

from characters.rules.packs.compiling import built_in_texts
from gmtools.rules.pack_tools.json_schema import generated, published
from tests.gmtools.rules.pack_tools.packs import MARSH

SCHEMA = json.loads(published())


def test_the_published_schema_is_current():
    Draft202012Validator.check_schema(SCHEMA)
    is_current = json.loads(generated()) == SCHEMA
    assert is_current, "Run gmtools pack schema > gmtools/rules/pack_tools/pack.schema.json"


@pytest.mark.parametrize("text", [MARSH, *built_in_texts().values()], ids=lambda text: text[:16])
def test_a_real_pack_fits_the_schema(text):
    Draft202012Validator(SCHEMA).validate(tomli.loads(text))


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("[[feats]]", "[[feets]]"),
        ("spent_on", "spend_on"),
        ("hp = 2", "hp = 99"),
        ('to = "attack"', 'to = "atack"'),
        ('name = "Eel trap"', 'name = "Eel trap"\nowner = "me"'),
        ('id = "marsh"', 'id = "Marsh"'),
    ],
)
def test_the_schema_refuses_a_mistake(right, wrong):
    assert not Draft202012Validator(SCHEMA).is_valid(tomli.loads(MARSH.replace(right, wrong)))


@pytest.mark.django_db
def test_anyone_can_fetch_the_schema(client):
    response = client.get("/pack.schema.json")
    assert (json.loads(response.content), response["Access-Control-Allow-Origin"]) == (SCHEMA, "*")
