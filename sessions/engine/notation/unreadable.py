"""The refusal of a typed roll."""

from sessions.engine.refusals import Refusal


class Unreadable(Refusal):
    """`code` names the cause for programs.

    `spellings` are whole rolls that the player may have meant. `as_comment` is the roll with the
    words at fault made a comment.
    """

    def __init__(self, code: str, cause: str, *spellings: str, as_comment: str = "") -> None:
        sentences = [cause]
        if spellings:
            sentences.append(f"Write {' or '.join(f'“{each}”' for each in spellings)}.")
        if as_comment:
            sentences.append(f"For a comment, write “{as_comment}”.")
        super().__init__(" ".join(sentences))
        self.code, self.cause, self.spellings, self.as_comment = code, cause, spellings, as_comment


def quoted(text: str) -> str:
    return f"“{text}”" if len(text) <= 30 else f"“{text[:29]}…”"
