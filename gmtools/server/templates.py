"""A template loader that keeps the source's layout out of the page."""

import re

from django.template import Origin
from django.template.loaders import filesystem

_INDENT = re.compile(r"^ +", re.MULTILINE)
# These tags and comments write nothing themselves, so alone on a line they would leave it blank.
_SILENT_LINE = re.compile(
    r"^(\{% (?:if|elif|else|for|empty|with|end\w+) [^%\n]*%\}|\{#.*#\})\n", re.MULTILINE
)


class Loader(filesystem.Loader):
    """Drops indentation and blank lines, so that pages are smaller and quicker to render."""

    def get_contents(self, origin: Origin) -> str:
        return _SILENT_LINE.sub(r"\1", _INDENT.sub("", super().get_contents(origin)))
