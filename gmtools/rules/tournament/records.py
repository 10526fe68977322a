"""The records of a tournament and its entrants."""

from collections.abc import Iterable, Sequence
from typing import Self

from msgspec import Struct, field

from characters.rules.rows import Profile
from characters.rules.scene import Scene
from characters.rules.sheet import Editable
from gmtools.rules.tournament.bracket import Bracket, Match, MatchResult
from sessions.engine.audience import GM_ONLY
from sessions.engine.records import LoggedChange, Record, Topic
from sessions.engine.refusals import Refusal

MOST_ENTRANTS = 16


class Bout(Struct, frozen=True):
    """A match that is being played as a fight."""

    match: str
    fight: str
    bodies: dict[str, str]  # The entrant's key for each fighter's key.

    def is_on(self, scene: Scene) -> bool:
        return bool(scene.fight and scene.fight.key == self.fight)


class Tournament(Editable, frozen=True, kw_only=True):
    """A tournament, with its prizes, its draw and the results so far."""

    kind = "tournament"
    first: int
    second: int
    three_wins: int
    draw: tuple[str, ...] = ()  # The entrants' keys, from the top of the bracket down.
    results: dict[str, MatchResult] = field(default_factory=dict)  # By match number.
    bout: Bout | None = None
    paid: dict[str, int] | None = None  # By entrant. Stored, since the house rule may change.

    @classmethod
    def current(cls, scene: Scene) -> Self | None:
        return next((each for each in scene.unowned if isinstance(each, cls)), None)

    @property
    def is_paid(self) -> bool:
        return self.paid is not None

    @property
    def bracket(self) -> Bracket:
        return Bracket(self.draw, self.results)

    def in_the_ring(self, scene: Scene) -> Match | None:
        """Return the match that the present fight will settle, if there is one."""
        if not (self.bout and self.bout.is_on(scene)):
            return None
        return next((each for each in self.bracket.ready if each.number == self.bout.match), None)

    def check(self, scene: Scene) -> None:
        """Refuse an undo that would leave the entrants, results, fight or prizes at odds."""
        entered, bracket = Entrant.by_key(scene), self.bracket
        people = [each.character for each in entered.values() if each.character]
        if self != Tournament.current(scene):
            raise Refusal("Another tournament has opened since.")
        if len(entered) > MOST_ENTRANTS or len(set(people)) < len(people):
            raise Refusal("That place in the tournament has been taken since.")
        if self.draw and set(self.draw) != set(entered):
            raise Refusal("The bracket would not fit the entrants.")
        if len(bracket.results) < len(self.results):
            raise Refusal("A later match depends on that. Undo its result first.")
        if self.bout and self.bout.is_on(scene) and not self.in_the_ring(scene):
            raise Refusal(f"Match {self.bout.match} is being fought, and depends on that.")
        for prompt in (each for each in scene.prompts if each.subject in entered and each.answers):
            number, match = prompt.answers[0][1].get("match"), bracket.next_for(prompt.subject)
            if not match or match.number != number:
                raise Refusal(f"Match {number} was fought. Answer or decline its question first.")
        if self.is_paid and not bracket.outcome:
            raise Refusal("The prizes have been paid. Undo that first.")

    @classmethod
    def recap_of(cls, changes: Sequence[LoggedChange]) -> Iterable[tuple[Topic, str]]:
        """Name the champion. Only the result that makes one has a wording."""
        titles = (each.wording for each in changes if "results" in each.fields)
        return [(Topic.ADVANCES, title) for title in titles if title]

    def loose_end(self, scene: Scene) -> str | None:
        if self.is_paid:
            return None
        return f"{self.name} has {'prizes to pay' if self.bracket.outcome else 'no champion yet'}"


class Entrant(Record, frozen=True, kw_only=True):
    """A character or a foe in the tournament. Players are told only its name."""

    kind = "entrant"
    audience = GM_ONLY
    tournament: str
    name: str
    character: str | None = None
    profile: Profile | None = None  # For a foe, a copy of the numbers that it was entered with.

    @property
    def needs(self) -> tuple[str, ...]:
        return (self.tournament, self.character) if self.character else (self.tournament,)

    @classmethod
    def by_key(cls, scene: Scene) -> dict[str, Self]:
        return {each.key: each for each in scene.unowned if isinstance(each, cls)}

    @classmethod
    def names(cls, scene: Scene) -> dict[str, str]:
        return {key: each.name_in(scene) for key, each in cls.by_key(scene).items()}

    def name_in(self, scene: Scene) -> str:
        """Return its name, which for a character is whatever their sheet now says."""
        return scene.sheets[self.character].name if self.character else self.name

    def tournament_in(self, scene: Scene) -> Tournament:
        tournament = scene.find(self.tournament)
        assert isinstance(tournament, Tournament)
        return tournament


def match_title(scene: Scene, match: Match) -> str:
    first, second = map(Entrant.names(scene).get, match.entrants)
    return f"Match {match.number}: {first} v {second}"
