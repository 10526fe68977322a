"""What a scene holds of a tournament."""

from collections.abc import Iterable, Sequence

from msgspec import Struct, field

from characters.rules.rows import Profile
from characters.rules.scene import Scene
from characters.rules.sheet import Editable
from gmtools.rules.tournament.bracket import Bracket, Match, MatchResult
from sessions.engine.audience import GM_ONLY, Audience
from sessions.engine.records import LoggedChange, Record, Topic
from sessions.engine.refusals import Refusal

FEWEST_ENTRANTS, MOST_ENTRANTS = 2, 16


class Bout(Struct, frozen=True):
    """A match that was opened as a fight. `bodies` gives the entrant that each fighter is."""

    match: str
    fight: str
    bodies: dict[str, str]

    def is_on(self, scene: Scene) -> bool:
        return bool(scene.fight and scene.fight.key == self.fight)


class Tournament(Editable, frozen=True, kw_only=True):
    """`draw` lists its entrants from the top of the bracket down. `results` go by match number.

    What was `paid` to each entrant is kept, because the house rule on prizes may change.
    """

    kind = "tournament"
    first: int
    second: int
    three_wins: int
    draw: tuple[str, ...] = ()
    results: dict[str, MatchResult] = field(default_factory=dict)
    bout: Bout | None = None
    paid: dict[str, int] | None = None

    @property
    def is_paid(self) -> bool:
        return self.paid is not None

    @property
    def bracket(self) -> Bracket:
        return Bracket(self.draw, self.results)

    def in_the_ring(self, scene: Scene) -> Match | None:
        """The match that the present fight is to settle."""
        if not (self.bout and self.bout.is_on(scene)):
            return None
        return next((each for each in self.bracket.ready if each.number == self.bout.match), None)

    def check(self, scene: Scene) -> None:
        entered, bracket = entrants(scene), self.bracket
        people = [each.character for each in entered.values() if each.character]
        if self != tournament_in(scene):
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
        """Of all its results, only the one that makes a champion has a wording."""
        titles = (each.wording for each in changes if "results" in each.fields)
        return [(Topic.ADVANCES, title) for title in titles if title]

    def loose_end(self, scene: Scene) -> str | None:
        if self.is_paid:
            return None
        return f"{self.name} has {'prizes to pay' if self.bracket.outcome else 'no champion yet'}"


class Entrant(Record, frozen=True, kw_only=True):
    """A character or else a foe, who has a copy of the `profile` that it was entered with.

    The record is the GM's. The rules tell everyone its name, and nothing more.
    """

    kind = "entrant"
    tournament: str
    name: str
    character: str | None = None
    profile: Profile | None = None

    @property
    def needs(self) -> tuple[str, ...]:
        return (self.tournament, self.character) if self.character else (self.tournament,)

    @property
    def audience(self) -> Audience:
        return GM_ONLY


def tournament_in(scene: Scene) -> Tournament | None:
    return next((each for each in scene.loose if isinstance(each, Tournament)), None)


def tournament_of(scene: Scene, entrant: Entrant) -> Tournament:
    tournament = scene.find(entrant.tournament)
    assert isinstance(tournament, Tournament)
    return tournament


def entrants(scene: Scene) -> dict[str, Entrant]:
    return {each.key: each for each in scene.loose if isinstance(each, Entrant)}


def names(scene: Scene) -> dict[str, str]:
    """By entrant. A character goes by whatever their sheet calls them now."""
    return {
        key: scene.sheets[each.character].name if each.character else each.name
        for key, each in entrants(scene).items()
    }


def billing(scene: Scene, match: Match) -> str:
    first, second = map(names(scene).get, match.entrants)
    return f"Match {match.number}: {first} v {second}"
