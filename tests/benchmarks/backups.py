"""Times a backup, a copy and a check of the small and large campaigns: python -m tests.benchmarks.backups"""

from contextlib import closing
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from stocs_desktop.storage.backups import Backups
from stocs_desktop.storage.opening import open_campaign
from tests.benchmarks.campaigns import SIZES, seed

if __name__ == "__main__":
    for size in SIZES:
        with TemporaryDirectory() as name, closing(open_campaign(seed(Path(name) / "a.stocs", size))) as store:
            backups = Backups(Path(name), store.path)
            times = [perf_counter(), *(perf_counter() for _ in backups.take(store, "played")), perf_counter()]
            backups.save_copy(store, Path(name) / "copy.stocs")
            checks = [perf_counter(), *(perf_counter() for _ in backups.all()[0].check()), perf_counter()]
            print(
                f"{store.path.stat().st_size / 1e6:.1f} MB: backup {(times[-1] - times[0]) * 1000:.0f} ms,",
                f"longest step {max(b - a for a, b in pairwise(times)) * 1000:.0f} ms,",
                f"copy {(checks[0] - times[-1]) * 1000:.0f} ms,",
                f"check {(checks[-1] - checks[0]) * 1000:.0f} ms,",
                f"its longest step {max(b - a for a, b in pairwise(checks)) * 1000:.0f} ms",
            )
