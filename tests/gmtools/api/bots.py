"""A program with a seat token, which it got from the page as a person would."""

import re

from django.test import Client


def token_of(visitor, scope="play", name=None):
    page = visitor.send("tokens", name=name or f"A bot to {scope}", scope=scope)
    return re.search(r'id="secret" value="([\w-]+)"', page.text)[1]


class Bot:
    def __init__(self, visitor, scope="play"):
        self.token = token_of(visitor, scope)
        headers = {"Authorization": f"Bearer {self.token}"}
        self.client = Client(enforce_csrf_checks=True, headers=headers)

    def get(self, path, **query):
        return self.client.get(f"/api/v1/{path}", query)

    def post(self, path, **body):
        return self.client.post(f"/api/v1/{path}", body, content_type="application/json")

    def reads(self, path, **query):
        return _accepted(self.get(path, **query))

    def does(self, path="moves", **body):
        return _accepted(self.post(path, **body))["entry"]

    def move(self, character, move, about=""):
        moves = self.reads(f"characters/{character}/moves")
        return next(it for it in moves if it["send"]["move"] == move and about in it["about"])


def told(response):
    return response.status_code, response.json()["detail"]


def _accepted(response):
    assert response.status_code == 200, response.text
    return response.json()
