"""The memory taken by many edits of one large row: python -m tests.benchmarks.trail [EDITS]. Linux only."""

import re
import sys
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from stocs_desktop.campaign.actions.sheets import SetPortrait
from tests.support.table import Table, character

ROW_BYTES = 67_500  # which is stored as 90,000 characters


def resident_megabytes():
    kilobytes = re.search(r"VmRSS:\s+(\d+)", Path("/proc/self/status").read_text())[1]
    return int(kilobytes) / 1000


def growth(edits):
    random = Random(1)
    with TemporaryDirectory() as folder:
        table = Table(Path(folder) / "a.stocs")
        with closing(table.store):
            table.join(character("Ana"))
            before = resident_megabytes()
            for _ in range(edits):
                table.do(SetPortrait(who="Ana", jpeg=random.randbytes(ROW_BYTES)))
            return resident_megabytes() - before


if __name__ == "__main__":
    edits = int(sys.argv[1]) if sys.argv[1:] else 1000
    print(f"{growth(edits):.1f} MB more after {edits} edits")
