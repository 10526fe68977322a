"""The real settings, with the baseline view mounted."""

from gmtools.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.baseline"
