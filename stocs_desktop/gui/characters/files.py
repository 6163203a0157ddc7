"""Sending a character as a file, and taking one in."""

from pathlib import Path

from msgspec.structs import asdict, replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QRadioButton, QWidget

from stocs_desktop.campaign.actions.imports import ImportCharacter
from stocs_desktop.campaign.entities import Character, Vehicle, new_id
from stocs_desktop.campaign.errors import Refusal
from stocs_desktop.campaign.wording import number
from stocs_desktop.exchange.characters import (
    SUFFIX,
    Parcel,
    already_here,
    dump_character,
    load_character,
    rules_differing,
)
from stocs_desktop.exchange.reading import read_limited
from stocs_desktop.gui.characters.notes_tab import is_stored_portrait
from stocs_desktop.gui.live import LiveCampaign
from stocs_desktop.gui.look.theme import lines
from stocs_desktop.gui.widgets.controls import ElidedLabel
from stocs_desktop.gui.widgets.dialog import FormDialog
from stocs_desktop.gui.widgets.file_dialogs import ask_file_to_save, write_file
from stocs_desktop.gui.widgets.text import caption, local_money
from stocs_desktop.rules.books import GAME_TITLES
from stocs_desktop.rules.characters.experience import HALVES
from stocs_desktop.rules.characters.sheet import Sheet
from stocs_desktop.rules.values import NAME_LIMIT

FILTER = f"Characters (*{SUFFIX});;All files (*)"
_PARTS = {
    "scores": "attributes",
    "typed_skills": "skills",
    "raised_scores": "attributes raised by experience",
    "raised_skills": "skills raised by experience",
    "set_aside": "",
    "stage": "",
}


def export_character(live: LiveCampaign, parent: QWidget, who: str) -> None:
    name = live.view.get(Character, who).name
    if path := ask_file_to_save(parent, f"Export {name}", f"{name}{SUFFIX}", FILTER):
        write_file(path, dump_character(live.view, who))
        live.told.emit(f"Saved {path.name}. It holds the sheet and portrait, without wounds or the referee’s notes.")


def read_character(live: LiveCampaign, path: Path) -> Parcel:
    data = read_limited(path)
    try:
        parcel = load_character(data)
        if parcel.game != live.view.game:
            raise Refusal(f"{parcel.name} is for {GAME_TITLES[parcel.game]}, and this campaign is not.")
        if parcel.portrait and not is_stored_portrait(parcel.portrait):
            raise Refusal("Its portrait is damaged, or larger than the app makes them.")
        rules_differing(live.view, parcel)
    except Refusal as refusal:
        raise Refusal(f"Cannot import {path.name}. {refusal}") from refusal
    return parcel


def _changed_parts(old: Character, new: Character) -> list[str]:
    before, after = asdict(old.stats), asdict(new.stats)
    parts = [_PARTS.get(key, key.replace("_", " ")) for key in before if before[key] != after[key] and key != "cash"]
    if before.get("cash") != after.get("cash"):
        parts.append(f"cash, from {local_money(before['cash'])} to {local_money(after['cash'])}")
    return list(filter(None, dict.fromkeys([*["name"] * (old.name != new.name), *parts])))


class ImportDialog(FormDialog):
    imported = Signal(str)

    def __init__(self, live: LiveCampaign, parent: QWidget, parcel: Parcel) -> None:
        super().__init__(parent, "characters/import", "Import a character", "Import", 36)
        self._live, self._parcel, child, view = live, parcel, self.form.child, live.view
        self._known = already_here(view, parcel)
        free = not view.find(Character, parcel.id) and not view.find(Vehicle, parcel.id)
        self._new_id = parcel.id if free and not self._known else new_id()
        self.update_it, self.copy = child(QRadioButton, "update"), child(QRadioButton, "copy")
        self.accept_sheet, self.report = child(QCheckBox, "accept"), child(QPlainTextEdit, "report")
        child(ElidedLabel, "name").setText(parcel.name)
        child(QWidget, "ways").setVisible(self._known is not None)
        if self._known:
            self.update_it.setText(caption(f"Update {self._known.name}", lines(30)))
        self.update_it.toggled.connect(self._explain)
        self._explain()
        self.ok.setFocus()

    @property
    def _updated(self) -> Character | None:
        return self._known if self.update_it.isChecked() else None

    def _action(self, *, accepted: bool) -> ImportCharacter:
        """Only the referee can accept a sheet that breaks the rules, whatever the file says."""
        parcel, view = self._parcel, self._live.view
        name = f"{parcel.name[: NAME_LIMIT - 5]} copy" if self._known and not self._updated else parcel.name
        id, sheet = self._updated.id if self._updated else self._new_id, parcel.sheet
        action = ImportCharacter(id, name, parcel.role, sheet, parcel.portrait)
        if not isinstance(sheet, Sheet):
            return action
        strict = replace(action, sheet=replace(sheet, stage="draft" if sheet.stage == "draft" else "finished"))
        if not view.ruleset.faults(view, strict.result(view)):
            return action
        return replace(action, sheet=replace(sheet, stage="accepted")) if accepted else strict

    def _explain(self) -> None:
        view, parcel = self._live.view, self._parcel
        result = self._action(accepted=False).result(view)
        wrong, rules = view.ruleset.faults(view, result), rules_differing(view, parcel)
        told = []
        if old := self._updated:
            told.append(f"Changes: {', '.join(_changed_parts(old, result)) or 'none'}.")
            told.append("Kept: wounds, timers, ammunition, experience awards and your notes.")
        elif isinstance(parcel.sheet, Sheet) and (earned := sum(max(0, a.halves) for a in parcel.sheet.experience)):
            told.append(f"Comes with {number(earned / HALVES)} experience awarded elsewhere.")
        if isinstance(parcel.sheet, Sheet):
            sheet = parcel.sheet
            method = {"points": "bought with points", "rolled": "rolled", "typed": "typed in"}[sheet.method]
            told.append(
                f"Rated by Aptitude {sheet.aptitude}, not built by the rules."
                if sheet.aptitude
                else f"Attributes were {method}."
            )
            told.append("\n".join(["Not legal here:", *(f"• {p.text}" for p in wrong)]) if wrong else "Legal here.")
        listed = {thing for kind in ("weapons", "armour") for thing in getattr(view.records.rulebook(), kind)}
        if own := [thing.name for thing in (*parcel.sheet.weapons, *parcel.sheet.armour) if thing not in listed]:
            told.append(f"Gear that is not as in your catalogue: {', '.join(own)}.")
        told.append(
            "\n".join(["Built under other rules (yours → theirs):", *(f"• {line}" for line in rules)])
            if rules
            else "Built under the same rules."
        )
        self.report.setPlainText("\n\n".join(told))
        self.accept_sheet.setVisible(bool(wrong))

    def submit(self) -> None:
        self._live.attempt(action := self._action(accepted=self.accept_sheet.isChecked()))
        self.imported.emit(action.id)
