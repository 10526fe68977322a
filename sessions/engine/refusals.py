"""The ways in which a move does not happen."""


class Refusal(Exception):
    """The rules say no. The message is for the player; `field` names the input at fault."""

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class NotYours(Refusal):
    """This seat may not make that move."""


class NoSuchMove(Refusal):
    """The campaign's rules have no such move."""


class SecretRefusal(Refusal):
    """Its message holds something that only the GM may know."""
