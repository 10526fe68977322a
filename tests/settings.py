"""The real settings, on a data folder that is thrown away."""

import os
import tempfile

_folder = tempfile.TemporaryDirectory(prefix="gmtools-tests-")
os.environ["GMTOOLS_DATA"] = _folder.name
os.environ.pop("GMTOOLS_ADDRESS", None)

from gmtools.settings import *  # noqa: E402, F403
