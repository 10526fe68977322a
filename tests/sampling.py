"""A pytest plugin that leaves the costliest tests out of a quick run.

A run is quick unless it has `--all`, or chooses its own tests by path, `-k` or `-m`. The sample
depends only on the names of the tests, so it is the same on every run.
"""

from collections import defaultdict
from hashlib import sha256
from math import ceil

import pytest

from characters.rules.registry import RULESETS

SHARE_OF_BROWSER_TESTS = 1 / 8


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run every test in full, not a sample")


def pytest_report_header(config):
    return "a quick sample: --all runs every test" if _is_quick(config) else []


def pytest_collection_modifyitems(config, items):
    if _is_quick(config):
        kept = sample(items)
        config.hook.pytest_deselected(items=[item for item in items if item not in kept])
        items[:] = [item for item in items if item in kept]


@pytest.fixture
def rounds(request):
    """Choose how often a long test repeats itself: `rounds(quick=3, full=50)`."""
    return lambda *, quick, full: quick if _is_quick(request.config) else full


def sample(items):
    """Return the tests of a quick run."""
    kept = {item for item in items if not item.get_closest_marker("slow")}
    for cases in _grouped(kept, lambda item: (item.parent, item.name.partition("[")[0])):
        if {_ruleset(case) for case in cases} >= set(RULESETS):
            kept -= set(cases[1:])
    in_a_browser = [item for item in kept if "chromium" in item.fixturenames]
    for tests in _grouped(in_a_browser, lambda item: item.path.parent):
        kept -= set(tests[ceil(len(tests) * SHARE_OF_BROWSER_TESTS) :])
    return kept


def _grouped(items, key):
    """Return groups of tests, each shuffled by the hashes of their names."""
    groups = defaultdict(list)
    for item in sorted(items, key=lambda item: sha256(item.name.encode()).digest()):
        groups[key(item)].append(item)
    return groups.values()


def _ruleset(item):
    ruleset = item.callspec.params.get("ruleset") if hasattr(item, "callspec") else None
    return ruleset if isinstance(ruleset, str) else None


def _is_quick(config):
    has_paths = config.args_source is pytest.Config.ArgsSource.ARGS
    return not (config.option.all or has_paths or config.option.keyword or config.option.markexpr)
