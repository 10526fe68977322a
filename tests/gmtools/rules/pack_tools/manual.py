"""The worked examples of docs/packs.md, which has the only copy of each."""

import re
from pathlib import Path

PAGE = (Path(__file__).parents[4] / "docs" / "packs.md").read_text(encoding="utf-8")


def section(heading):
    return re.search(rf"(?ms)^## {heading}\n(.*?)(?=^## |\Z)", PAGE)[1]


def blocks(text, language="toml"):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", text)


HOUSE_RULE, WIZARD, SMALL_GAME = (
    "\n".join(blocks(section(each))) for each in ("A house rule", "A wizard", "A whole game")
)
