"""Saving the log as Markdown."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressDialog, QWidget

from stocs_desktop.campaign.model.entries import Entry
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.exchange.log import entries, log_markdown
from stocs_desktop.gui.live import LiveCampaign
from stocs_desktop.gui.widgets.file_dialogs import ask_file_to_save, write_file

_BETWEEN_LOOKS = 500


def export_log(live: LiveCampaign, parent: QWidget, *, for_players: bool) -> None:
    what = "log for players" if for_players else "log"
    path = ask_file_to_save(parent, "Export the log", f"{live.view.campaign.name} {what}.md", "Markdown (*.md)")
    if not path:
        return
    store = live.session.store
    progress = QProgressDialog("Writing the log…", "Cancel", 0, store.newest_entry() + 1, parent)
    progress.setWindowModality(Qt.WindowModality.WindowModal)
    progress.setMinimumDuration(400)

    def watched() -> Iterator[Entry]:
        for done, entry in enumerate(entries(store)):
            if done % _BETWEEN_LOOKS == 0:
                progress.setValue(done)
                if progress.wasCanceled():
                    raise Refusal("The export was cancelled.")
            yield entry

    try:
        write_file(path, log_markdown(live.view, watched(), for_players=for_players))
        live.told.emit(f"Saved {path.name}.")
    finally:
        progress.close()
        progress.deleteLater()
