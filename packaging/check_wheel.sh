#!/usr/bin/env bash
# Builds the wheel and paints the demo from it alone, which fails if resources/ or ui/ were left out.
# Usage: packaging/check_wheel.sh PYTHON, where PYTHON already has the app's dependencies.
set -euo pipefail
python=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
project=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"$python" -m pip install -q --no-deps --target "$scratch/site" "$project"
cd "$scratch/site"
"$python" -c 'import pathlib, stocs_desktop.bundle as b; assert pathlib.Path.cwd() in b.FORMS.parents, b.FORMS'
QT_QPA_PLATFORM=offscreen STOCS_HOME="$scratch/home" "$python" -m stocs_desktop --demo --screenshot "$scratch/demo.png" 2>"$scratch/log" \
    || { cat "$scratch/log"; exit 1; }
test -s "$scratch/demo.png"
echo "The wheel runs the demo."
