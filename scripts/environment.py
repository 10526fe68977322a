"""Install the locked dependencies into `.venv`, using nothing but Python."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def program(environment: str, name: str) -> str:
    return str(ROOT / environment / ("Scripts" if os.name == "nt" else "bin") / name)


def install(*, for_tests: bool) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs before anything has checked.
        sys.exit(f"gmtools needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    command = [_uv(), "sync", "--frozen", "--inexact", "--quiet"]
    if not (ROOT / ".venv").exists():
        print("Installing gmtools. This happens once.", flush=True)
        command += ["--python", sys.executable]
    _run(command if for_tests else [*command, "--no-dev"], "Is the network up?")


def run_installed(name: str, *arguments: str) -> None:
    """Replace this process with one of the installed programs."""
    command = [program(".venv", name), *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def _uv() -> str:
    if found := shutil.which("uv") or shutil.which(program(".uv", "uv")):
        return found
    _run([sys.executable, "-m", "venv", ".uv"], "On Debian or Ubuntu, install python3-venv.")
    pip = [program(".uv", "python"), "-m", "pip", "--disable-pip-version-check"]
    _run([*pip, "install", "--quiet", "uv"], "Is the network up?")
    return program(".uv", "uv")


def _run(command: list[str], advice: str) -> None:
    # Install into `.venv`, even if the user has another environment active.
    variables = {**os.environ, "VIRTUAL_ENV": ".venv", "UV_PROJECT_ENVIRONMENT": ".venv"}
    if subprocess.call(command, cwd=ROOT, env=variables):
        sys.exit(f"Could not install gmtools: `{' '.join(command)}` failed. {advice}")
