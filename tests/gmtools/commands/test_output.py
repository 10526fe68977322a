"""The commands print on a terminal of any encoding."""

import subprocess

import pytest

from tests.server import command, environment


@pytest.mark.parametrize(
    ("encoding", "arguments", "status", "printed"),
    [
        ("cp1252", ["roll", "d20-1", "--faces", "7"], 0, "7 - 1 = 6"),
        ("utf-8", ["roll", "d20-1", "--faces", "7"], 0, "7 − 1 = 6"),
        ("ascii", ["roll", "d6*2", "--faces", "4"], 0, "4 x 2 = 8"),
        ("cp1252", ["verify", "café-Ж.json"], 2, "café-\\u0416.json: No such file"),
        ("ascii", ["roll", "4d6kh3>=10"], 2, 'Write "4d6kh3 vs 10".'),
    ],
)
def test_a_sign_that_the_terminal_lacks_is_spelt_plainly(
    tmp_path, encoding, arguments, status, printed
):
    variables = environment(tmp_path, PYTHONIOENCODING=encoding)
    ran = subprocess.run(command(*arguments), env=variables, capture_output=True, encoding=encoding)
    assert ran.returncode == status
    assert printed in ran.stdout + ran.stderr
