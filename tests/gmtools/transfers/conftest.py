import pytest

from gmtools.cli import main


@pytest.fixture
def run(cast, tmp_path, monkeypatch, capsys):
    """Run a command on the test's own database, which is open already."""
    monkeypatch.chdir(tmp_path)
    for command in ("export", "import"):
        monkeypatch.setattr(f"gmtools.commands.{command}.open_database", lambda: None)

    def run(*arguments):
        try:
            main(arguments)
        except SystemExit as stop:
            return stop.code, capsys.readouterr().err
        return 0, "".join(capsys.readouterr())

    return run
