"""`python -m tracker`, and the entry point of a bundle."""

import sys

from tracker.cli.main import main

if __name__ == "__main__":
    if getattr(sys, "frozen", False):
        from multiprocessing import freeze_support

        freeze_support()  # A bundle starts its worker processes by running itself.
    sys.exit(main())
