"""The licences that ship in the frozen program, worked out from the files that it really holds."""

import re
import shutil
import sys
from collections.abc import Iterable
from importlib.metadata import Distribution, distributions
from pathlib import Path

from contents import PROJECT

_TEXTS = PROJECT / "packaging" / "licences"
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
# Qt's wheels come without their licence.
_QT_WHEELS = re.compile(r"pyside6|shiboken6", re.IGNORECASE)
_QT = ("LGPL-3.0.txt", "GPL-3.0.txt", "Qt-third-party.txt")
# Native libraries, by the start of their file's name.
_NATIVE = {
    r"libicu": ("ICU", "ICU.txt"),
    r"libxcb-": ("XCB and its utilities", "XCB.txt"),
    r"(lib)?ffi": ("libffi", "Python.txt"),
    r"zlib|libz\.": ("zlib", "Python.txt"),
    r"(lib)?expat": ("Expat", "Python.txt"),
    r"libmpdec": ("libmpdec", "Python.txt"),
    r"(lib)?sqlite3": ("SQLite", "public domain"),
    r"vcruntime|msvcp|concrt": ("Microsoft Visual C++ runtime", "Microsoft's terms for distributable code"),
}
_PYTHON_ITSELF = re.compile(r"(lib)?python(\d.*)?|.*\.(py|pyd|cpython-.*\.so)", re.IGNORECASE)
_INTRODUCTION = """\
STOCS Desktop contains the work of others, listed below with the files in this folder that hold their terms.

Qt and Qt for Python (PySide6, Shiboken6) are copyright The Qt Company Ltd and other contributors. They are used,
unchanged, under the GNU Lesser General Public License, version 3. They are separate libraries, in the PySide6 and
shiboken6 folders, and you may replace them with builds of your own. Their source is at
https://download.qt.io/official_releases/qt/ and https://download.qt.io/official_releases/QtForPython/

Portions of this software are copyright The FreeType Project (www.freetype.org). It is based in part on the work of
the Independent JPEG Group.

"""


class UnknownLicence(Exception):
    pass


def _owners() -> dict[Path, Distribution]:
    homes = {owner: Path(str(owner.locate_file(""))).resolve() for owner in distributions()}
    return {home / file: owner for owner, home in homes.items() for file in owner.files or ()}


def _texts_of(library: Distribution) -> dict[str, Path]:
    if _QT_WHEELS.match(library.name):
        return {name: _TEXTS / name for name in _QT}
    files = [f for f in library.files or () if f.parts[0].endswith(".dist-info") and _LICENCE_FILE.match(f.name)]
    if not files:
        raise UnknownLicence(f"{library.name} came without a licence file.")
    return {f"{library.name}-{file.name.removesuffix('.txt')}.txt": Path(str(file.locate())) for file in files}


def write_notices(sources: Iterable[Path], folder: Path) -> None:
    """`sources` are the modules and libraries that were collected. One of unknown origin stops the build."""
    owners, python = _owners(), sys.version.split()[0]
    libraries: set[Distribution] = set()
    texts = {"Python.txt": _TEXTS / "Python.txt"}
    texts |= {
        "Inter.txt": PROJECT / "resources/fonts/LICENSE.txt",
        "Lucide.txt": PROJECT / "resources/icons/LICENSE.txt",
    }
    index = {f"Python {python}": "Python.txt", "The Inter typeface": "Inter.txt", "The Lucide icons": "Lucide.txt"}
    for source in sources:
        native = next((entry for start, entry in _NATIVE.items() if re.match(start, source.name, re.I)), None)
        if owner := owners.get(source.resolve()):
            libraries.add(owner)
        if native:
            name, terms = native
            index[name] = terms
            if terms.endswith(".txt"):
                texts[terms] = _TEXTS / terms
        elif not owner and ("site-packages" in source.parts or not _PYTHON_ITSELF.fullmatch(source.name)):
            raise UnknownLicence(f"No licence is known for {source}. Add one to notices.py, or leave the file out.")
    for library in libraries:
        own = _texts_of(library)
        texts |= own
        index[f"{library.name} {library.version}"] = ", ".join(own)

    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for name, text in texts.items():
        shutil.copyfile(text, folder / name)
    listing = "".join(f"{name}: {index[name]}\n" for name in sorted(index, key=str.lower))
    (folder / "README.txt").write_text(_INTRODUCTION + listing, encoding="utf-8")
