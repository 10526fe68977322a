"""The worked values in `cases/`, as parameters for tests."""

import json
from pathlib import Path

import pytest


def each_case(name):
    cases = json.loads((Path(__file__).parent / "cases" / f"{name}.json").read_text())
    return pytest.mark.parametrize(
        "case", cases, ids=lambda case: case.get("roll") or case["input"]
    )


def typical(roll):
    return {each.name: each.initial for each in roll.inputs}
