#!/usr/bin/env bash
# Installs the app outside the checkout, from a wheel and from a git URL, and runs the self-test on each copy.
# Usage: packaging/check_wheel.sh PYTHON, where PYTHON already has the app's dependencies.
set -euo pipefail
python=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
project=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

check() {
    local site=$scratch/$1
    "$python" -m pip install -q --no-deps --no-compile --target "$site" "$2"
    export PYTHONPATH=$site QT_QPA_PLATFORM=offscreen
    "$python" -c 'import sys, stocs_desktop.bundle as b; assert b.FORMS.samefile(sys.argv[1]), b.FORMS' "$site/stocs_desktop/ui"
    "$site/bin/stocs" --self-test
}

from_wheel() {
    "$python" -m pip wheel -q --no-deps -w wheels "$project"
    check wheel wheels/*.whl
}

# A repository of its own, so that changes not yet committed are checked too.
from_git() {
    git init -q --bare repository
    git=(git -C "$project" --git-dir="$scratch/repository" --work-tree=. -c user.name=check -c user.email=)
    "${git[@]}" add -A
    "${git[@]}" commit -q --no-gpg-sign --no-verify -m check
    check git "git+file://$scratch/repository"
}

from_wheel >wheel.log 2>&1 &
wheel=$!
from_git >git.log 2>&1 &
failed=0
wait $! || { cat git.log; failed=1; }
wait $wheel || { cat wheel.log; failed=1; }
[ $failed = 0 ] || exit 1
echo "The self-test passes from a wheel and from a git URL."
