"""The data folder, which holds the database and the secret key."""

import os
import secrets
from pathlib import Path

import platformdirs


def location() -> Path:
    chosen = os.environ.get("GMTOOLS_DATA")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("gmtools", False)


def prepared() -> Path:
    folder = location()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    """Made on first use. Losing it signs every browser out."""
    file = folder / "secret-key"
    if not file.exists() or not file.read_text():
        file.touch(mode=0o600)
        file.write_text(secrets.token_urlsafe(48))
    return file.read_text()
