# PyInstaller's spec for every system. Run it through build_app.py, which also tests and packs the result.

import os
import sys
from pathlib import Path

sys.path[:0] = [SPECPATH, str(Path(SPECPATH).parent)]

import app_icon
import contents
from notices import write_notices
from stocs_desktop import __version__
from stocs_desktop.gui.shell.campaign_window import APP_NAME

work = Path(workpath)
analysis = Analysis(
    [str(contents.PROJECT / "stocs_desktop" / "__main__.py")],
    pathex=[str(contents.PROJECT)],
    hiddenimports=contents.modules() + contents.HIDDEN_QT,
    datas=contents.data(),
    excludes=contents.UNUSED_MODULES,
)
if sys.platform == "linux":
    analysis.exclude_system_libraries(contents.LINUX_LIBRARIES)
binaries = [entry for entry in analysis.binaries if contents.is_used(entry[0])]
datas = [entry for entry in analysis.datas if contents.is_used(entry[0])]

code = [*analysis.scripts, *analysis.pure, *binaries]
# A namespace package has "-" for a source.
write_notices([Path(source) for _, source, kind in code if kind != "SYMLINK" and source != "-"], work / "licences")
datas += [(f"licences/{text.name}", str(text), "DATA") for text in (work / "licences").iterdir()]

name, options = APP_NAME, {}
if sys.platform == "win32":
    from PyInstaller.utils.win32 import versioninfo as info

    strings = {
        "FileDescription": APP_NAME,
        "FileVersion": __version__,
        "OriginalFilename": f"{APP_NAME}.exe",
        "ProductName": APP_NAME,
        "ProductVersion": __version__,
    }
    table = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in strings.items()])
    options["version"] = info.VSVersionInfo(
        info.FixedFileInfo(contents.version_numbers(), contents.version_numbers()),
        [info.StringFileInfo([table]), info.VarFileInfo([info.VarStruct("Translation", [0x0409, 0x04B0])])],
    )
    (work / "app.ico").write_bytes(app_icon.ico())
    options["icon"] = str(work / "app.ico")
elif sys.platform == "darwin":
    # With an identity, PyInstaller signs every library for the hardened runtime. Without, it signs ad hoc.
    options["codesign_identity"] = os.environ.get("MACOS_SIGNING_IDENTITY") or None
else:
    name = contents.LINUX_PROGRAM

program = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name=name, console=False, upx=False, **options)
folder = COLLECT(program, binaries, datas, name=APP_NAME, upx=False)
if sys.platform == "darwin":
    (work / "app.icns").write_bytes(app_icon.icns())
    BUNDLE(
        folder,
        name=f"{APP_NAME}.app",
        icon=str(work / "app.icns"),
        bundle_identifier=contents.BUNDLE_ID,
        info_plist=contents.info_plist(),
    )
