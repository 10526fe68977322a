"""Keeping secrets out of the server's log, which gets pasted into bug reports."""

import logging
import re
import traceback
from collections.abc import Iterator, Sequence

HIDDEN = "[hidden]"

_LINK = re.compile(r"(/(?:join|recover|watch|unlock)/)(?!open/|close/)[^/\s]+")
# Codes, tokens, cookies and dice secrets are all at least this long. Names in code are lower case.
_RANDOM = re.compile(r"(?<![\w-])(?=[\w-]*[A-Z\d])[\w-]{22,}", re.ASCII)
_URL_PASSWORD = re.compile(r"(://[^/\s:@]*:)\S+(?=@)")
# From the first quote or bracket to the last, since a value may hold either.
_VALUES = re.compile(r"""(?<!\w)b?['"“].*['"”]|[\[{].*[\]}]""")
_NAMES_ONLY = (AttributeError, ImportError, NameError)


class NoSecrets(logging.Filter):
    """Rewrites a record. A traceback keeps its every line of code, and loses its values."""

    def filter(self, record: logging.LogRecord) -> bool:
        typed = _typed_secrets(record)
        record.msg, record.args = scrubbed(record.getMessage(), typed), None
        if record.exc_info and (error := record.exc_info[1]):
            record.exc_text = "".join(_told(error, typed, set())).rstrip()
        record.exc_info = None
        # uvicorn keeps a second copy of a message, for terminals.
        vars(record).pop("color_message", None)
        return True


def scrubbed(text: str, typed: Sequence[str] = ()) -> str:
    for secret in typed:
        text = text.replace(secret, HIDDEN)
    for pattern in (_LINK, _URL_PASSWORD):
        text = pattern.sub(rf"\1{HIDDEN}", text)
    return _RANDOM.sub(HIDDEN, text)


def _typed_secrets(record: logging.LogRecord) -> list[str]:
    # Only a form that has been read already: reading one here could fail in its turn.
    form = getattr(getattr(record, "request", None), "_post", {})
    return [value for name, value in form.items() if value and "pass" in name]


def _told(error: BaseException, typed: Sequence[str], seen: set[int]) -> Iterator[str]:
    seen.add(id(error))
    earlier = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    members = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    for each in (earlier, *members):
        if each and id(each) not in seen:
            yield from _told(each, typed, seen)
            yield "\nWhich led to:\n\n"
    yield "Traceback (most recent call last):\n"
    yield from traceback.format_tb(error.__traceback__)
    yield f"{type(error).__qualname__}: {_message_of(error, typed)}\n"


def _message_of(error: BaseException, typed: Sequence[str]) -> str:
    # PostgreSQL puts the failing row and the statement on the lines that follow.
    first_line = str(error).partition("\n")[0]
    # It quotes a constraint's name, and never a value, when one is broken.
    is_a_constraint = type(error).__name__.endswith(("IntegrityError", "Violation"))
    if not (is_a_constraint or isinstance(error, _NAMES_ONLY)):
        first_line = _VALUES.sub(HIDDEN, first_line)
    return scrubbed(first_line, typed)
