"""What a pack's file holds."""

from typing import Annotated, Any

from msgspec import Meta, Struct

PREFIX = "pack-"  # No built-in module's id starts with this.


class Pack(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    id: Annotated[str, Meta(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$", max_length=24)]
    name: Annotated[str, Meta(min_length=1, max_length=60)]
    version: Annotated[str, Meta(max_length=20)] = "1"
    summary: Annotated[str, Meta(max_length=300)] = ""
    credit: Annotated[str, Meta(max_length=300)] = ""
    lists: dict[str, list[dict[str, Any]]] = {}  # The rows of each list, by `Brewable.key`.

    @property
    def module_id(self) -> str:
        return PREFIX + self.id
