"""The `stocs` command."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType

from stocs_desktop import __version__


def load_app() -> ModuleType:
    # Nearly everything made before the first paint lives to the end, so looking for garbage in it wastes time.
    gc.disable()
    # PySide6 inspects every module imported after it, which costs SQLAlchemy a tenth of a second.
    import stocs_desktop.storage.opening  # noqa: F401
    from stocs_desktop.gui import app

    return app


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="stocs", description="An offline referee's desk for STOCS lite.")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a campaign; the last one if left out")
    source.add_argument("--demo", action="store_true", help="open a fresh copy of the demo")
    parser.add_argument("--screenshot", type=Path, metavar="OUT.png", help="save the first screen and exit")
    parser.add_argument("--version", action="version", version=__version__)
    options = parser.parse_args(arguments)
    if options.screenshot and sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

    app = load_app()
    if options.screenshot:
        return int(app.screenshot(options.file, options.screenshot, demo=options.demo))
    return int(app.run(options.file, demo=options.demo))


if __name__ == "__main__":
    sys.exit(main())
