"""Reading a pack's text."""

from functools import lru_cache
from typing import Any

from msgspec import convert, toml

from characters.rules.packs.schema import Pack


@lru_cache(maxsize=32)
def read_pack(text: str) -> Pack:
    content = toml.decode(text, type=dict[str, Any])
    lists = {key: content.pop(key) for key in list(content) if key not in Pack.__struct_fields__}
    return convert(content | {"lists": lists}, Pack)
