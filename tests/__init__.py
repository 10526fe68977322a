"""The tests. Rate limits are off, because they make thousands of requests from one address."""

import os

os.environ["GMTOOLS_LIMITS"] = "off"
os.environ.pop("GMTOOLS_START_PASSPHRASE", None)
