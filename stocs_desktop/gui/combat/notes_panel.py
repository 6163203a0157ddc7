"""The referee's notes on the fight."""

from PySide6.QtWidgets import QWidget

from stocs_desktop.campaign.actions.notes import WriteNote
from stocs_desktop.gui.live import LiveCampaign, Panel
from stocs_desktop.gui.widgets.note_edit import NotesEdit


class NotesPanel(Panel):
    def __init__(self, live: LiveCampaign, parent: QWidget) -> None:
        super().__init__(live, "combat/notes", parent)
        self.notes = self.form.child(NotesEdit, "notes")
        self.notes.edited.connect(
            lambda text, run: live.do(WriteNote(owner=self.view.campaign.fight, topic="referee", text=text, run=run))
        )

    def refresh(self) -> None:
        fight = self.view.fight
        self.notes.setEnabled(fight is not None)
        self.notes.set_text(self.view.note(fight.id, "referee") if fight else "")
