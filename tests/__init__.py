"""The suite makes thousands of joins and moves from one address. Its servers inherit these."""

import os

os.environ["GMTOOLS_LIMITS"] = "off"
os.environ.pop("GMTOOLS_START_PASSPHRASE", None)
