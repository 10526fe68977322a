#!/usr/bin/env python
"""Django's command line, on the same data folder as `gmtools serve`."""

import os
import sys

from django.core.management import execute_from_command_line

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gmtools.settings")
    execute_from_command_line(sys.argv)
