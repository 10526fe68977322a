"""Each model mirrors a record of `gmtools.rules`, field for field."""

from gmtools.models import (
    convenience,
    domain,
    downtime,
    loot,
    paper,
    prep,
    requests,
    secret_doors,
    tournament,
    wages,
)

__all__ = [
    "convenience",
    "domain",
    "downtime",
    "loot",
    "paper",
    "prep",
    "requests",
    "secret_doors",
    "tournament",
    "wages",
]
