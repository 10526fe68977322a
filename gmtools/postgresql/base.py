"""Django's PostgreSQL backend, with columns that hold whatever SQLite's do.

A campaign must play the same on both, and move between them. So the differences are removed
here, for every model at once:

- SQLite ignores a text's `max_length`, and all its integers have 64 bits.
- `jsonb` sorts keys, rewrites numbers and refuses NUL. JSON is kept as the text that was written,
  so no query can look inside it.
- PostgreSQL's text cannot hold NUL, even to search for it. It is sent as U+FFFD.
"""

import json
from typing import Any

from django.db.backends.postgresql import base, operations
from psycopg.abc import Buffer
from psycopg.types.string import StrDumperUnknown

_INTEGERS = [
    f"{sign}{size}IntegerField" for sign in ("", "Positive") for size in ("Small", "", "Big")
]


class _TextDumper(StrDumperUnknown):
    def dump(self, obj: str) -> Buffer | None:
        return super().dump(obj.replace("\0", "\N{REPLACEMENT CHARACTER}"))


class DatabaseOperations(operations.DatabaseOperations):
    def adapt_json_value(self, value: Any, encoder: type[json.JSONEncoder] | None) -> str:
        return json.dumps(value, cls=encoder)

    def adapt_integerfield_value(self, value: Any, internal_type: str) -> Any:
        return value

    def integer_field_range(self, internal_type: str) -> tuple[int, int]:
        return 0 if internal_type.startswith("Positive") else -(2**63), 2**63 - 1


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = DatabaseOperations
    data_types = {
        **base.DatabaseWrapper.data_types,
        **dict.fromkeys(_INTEGERS, "bigint"),
        "CharField": "text",
        "JSONField": "text",
    }

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        connection.adapters.register_dumper(str, _TextDumper)
        return connection
