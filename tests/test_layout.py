"""No folder grows too full to take in at a glance. import-linter checks the rest of the layout."""

from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_no_folder_has_more_than_twenty_modules():
    tops = ("characters", "gmtools", "scripts", "sessions", "static", "tests")
    modules = (
        path for top in tops for path in (ROOT / top).rglob("*") if path.suffix in (".py", ".js")
    )
    counts = Counter(path.parent for path in modules if path.parent.name != "migrations")
    assert counts[ROOT / "sessions" / "engine"]
    assert [folder for folder, count in counts.items() if count > 20] == []
