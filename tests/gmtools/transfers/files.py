"""Helpers that make, alter and upload exported files."""

import json
from contextlib import suppress
from copy import copy
from random import Random

from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile

from sessions.engine.refusals import Refusal
from sessions.perform import BadInput, SentMove, perform
from tests.cast import Visitor
from tests.random_moves import random_inputs, random_move


def as_bytes(contents):
    return contents if isinstance(contents, bytes) else json.dumps(contents).encode()


def upload(contents):
    return SimpleUploadedFile("export.json", as_bytes(contents))


def exported(cast):
    return json.loads(cast.gm.download("export-campaign"))


def imported(cast, contents):
    """Import a campaign, and return its cast, in which only the GM has a seat yet."""
    twin = copy(cast)
    twin.gm, twin.ada, twin.bo = (Visitor(twin) for _ in range(3))
    response = twin.gm.post("/import/", {"file": upload(contents)})
    assert response.status_code == 302, response.context["form"].error_text()
    twin.key = response.url.split("/")[2]
    return twin


def error_of(response):
    assert response.status_code == 422
    return response.context["form"].error_text().removesuffix(" Nothing was imported.")


def row_counts():
    return {model.__name__: model._default_manager.count() for model in apps.get_models()}


def edited(contents, path, value):
    """Return a copy with the value set at a path such as "seats.0.name". `...` deletes it."""
    holder = contents = json.loads(json.dumps(contents))
    *way, last = (int(step) if step.lstrip("-").isdigit() else step for step in path.split("."))
    for step in way:
        holder = holder[step]
    if value is ...:
        del holder[last]
    else:
        holder[last] = value
    return contents


def play_at_random(cast, seed, tries):
    chance, gm = Random(seed), cast.gm.seat
    for _ in range(tries):
        with suppress(Refusal, BadInput):
            bound = random_move(chance, cast.scene, gm.player)
            perform(gm, SentMove(bound.move.id, bound.key, random_inputs(chance, bound)))
