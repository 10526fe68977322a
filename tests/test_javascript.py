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
