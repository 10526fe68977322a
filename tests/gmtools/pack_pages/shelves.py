"""A pack to test with, and helpers that use the pages of Rule packs."""

from django.core.files.uploadedfile import SimpleUploadedFile

from gmtools.rules.campaign_packs import stored

MARSH = """\
id = "marsh"
name = "The Marsh"
version = "1"
summary = "Wet work."
ruleset = "adept"

[[house_rules]]
name = "Reed craft"
text = "Marsh folk shoot well."
effects = [{ kind = "bonus", to = "skill", of = "archery", amount = 2 }]

[[skills]]
name = "Punting"
text = "Poling a boat."
first_stat = "dexterity"

[[gear]]
name = "Leech jar"
text = "Fat and eager."
armour = 1
effects = [{ kind = "button", name = "Bleed", then = [{ heal = "d6 + 1" }] }]

[[foes]]
name = "Bog hound"
hp = 77
damage = "d8"

[[tables]]
name = "Weather"
rows = ["Mist of [[Omens]]", "Drizzle of [[Omens]]"]

[[tables]]
name = "Omens"
rows = ["herons", "eels"]

[[notes]]
name = "The truth"
text = "The ferryman did it."
"""


def changed(text, *pairs):
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new)
    return text


def toml_file(text):
    return SimpleUploadedFile("pack.toml", text if isinstance(text, bytes) else text.encode())


def save(cast, text, *route, **typed):
    """Preview a pack and save it, and return the campaign's record of it."""
    route = route or ("add-pack",)
    page = cast.gm.send(*route, text=text, **typed)
    assert page.status_code == 200, page.context["form"].faults or page.context["form"].errors
    preview = page.context["preview"]
    assert not preview.why_not_save
    assert cast.gm.send(*route, text=text, save=preview.fingerprint, **typed).status_code == 302
    return stored.pack_with_id(cast.scene, preview.pack.module_id)


def why_not_save(cast, text):
    return cast.gm.send("add-pack", text=text).context["preview"].why_not_save


def unowned(cast, kind):
    return {each.name: each for each in cast.scene.unowned if isinstance(each, kind)}


def row(cast, who, kind, name):
    (found,) = (each for each in cast.scene.sheets[who].all(kind) if each.name == name)
    return found


def names(cast, who, kind):
    return [each.name for each in cast.scene.sheets[who].all(kind)]


def switch(cast, is_on):
    cast.gm.does("add-ons", **{"pack-marsh": str(is_on)})
