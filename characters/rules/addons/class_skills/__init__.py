"""Class skills: a thief's kind of chance, for every class."""

from characters.rules.addons.class_skills import rolls
from characters.rules.chapters import Chapter, read_rules

CLASS_SKILLS = Chapter(
    id="class-skills",
    name="Class skills",
    summary="Every class is good at its own trade, and anyone may try another's.",
    credit="“Thief-like skills for all”, by Claytonian",
    rules=read_rules(__name__),
    rolls=[rolls.class_skill],
)
