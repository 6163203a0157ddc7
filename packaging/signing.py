"""Signing, for whoever has a certificate. Without the environment variables named here, nothing is done."""

import json
import os
import subprocess
from pathlib import Path

_TIMESTAMPS = "http://timestamp.digicert.com"


def sign_for_windows(program: Path) -> None:
    """WINDOWS_SIGNING_THUMBPRINT names a certificate in the user's store. signtool must be on the path."""
    if thumbprint := os.environ.get("WINDOWS_SIGNING_THUMBPRINT"):
        digests = ("/fd", "SHA256", "/td", "SHA256")
        subprocess.run(["signtool", "sign", "/sha1", thumbprint, *digests, "/tr", _TIMESTAMPS, program], check=True)


def sign_for_macos(image: Path) -> None:
    """MACOS_SIGNING_IDENTITY names a Developer ID; MACOS_NOTARY_KEYCHAIN, where notarytool keeps its profile."""
    if not (identity := os.environ.get("MACOS_SIGNING_IDENTITY")):
        return
    subprocess.run(["codesign", "--sign", identity, "--timestamp", image], check=True)
    if not (keychain := os.environ.get("MACOS_NOTARY_KEYCHAIN")):
        return
    submit = [
        "xcrun",
        "notarytool",
        "submit",
        str(image),
        "--keychain",
        keychain,
        "--keychain-profile",
        "stocs",
        "--wait",
    ]
    verdict = json.loads(subprocess.check_output([*submit, "--output-format", "json"]))
    if verdict["status"] != "Accepted":  # notarytool exits with 0 either way
        raise SystemExit(f"Apple did not notarise {image.name}. See: xcrun notarytool log {verdict['id']}")
    subprocess.run(["xcrun", "stapler", "staple", image], check=True)
