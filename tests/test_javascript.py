import re
from graphlib import TopologicalSorter

from tests.server import ROOT

_IMPORT = re.compile(r'^import [^"]*"([^"]+)"', re.MULTILINE)


def test_javascript_imports_exist_and_form_no_cycle():
    imports = {
        file: [(file.parent / path).resolve() for path in _IMPORT.findall(file.read_text("utf-8"))]
        for file in (ROOT / "static" / "js").rglob("*.js")
    }
    assert any(imports.values())
    assert set(TopologicalSorter(imports).static_order()) == set(imports)


def test_nothing_needs_the_popover_api_or_nested_css_which_ios_16_lacks():
    files = [*(ROOT / "static").rglob("*.[cj]s*"), *(ROOT / "templates").rglob("*.html")]
    lacking = re.compile(
        r"popovertarget|\spopover[>=]|:popover-open|(show|hide|toggle)Popover|^\s*&[ :.]",
        re.MULTILINE,
    )
    assert len(files) > 100
    assert [file.name for file in files if lacking.search(file.read_text("utf-8"))] == []
