"""Adding combatants: type a few letters, and a number for copies."""

from PySide6.QtWidgets import QCheckBox, QLineEdit, QPushButton, QWidget

from stocs_desktop.campaign.actions.combatants import Join
from stocs_desktop.campaign.engine.ruleset import ruleset_of
from stocs_desktop.campaign.model.entities import ROLE_NAMES, Character, Combatant, Listing
from stocs_desktop.campaign.model.summaries import Badge
from stocs_desktop.campaign.stocs.entities import Vehicle
from stocs_desktop.campaign.stocs.lookups import rules_of
from stocs_desktop.campaign.stocs.vehicles.words import chassis_text
from stocs_desktop.campaign.text.search import folded, matching, natural, split_count
from stocs_desktop.gui.combat.arrival import ArrivalBox
from stocs_desktop.gui.live import LiveCampaign
from stocs_desktop.gui.stocs.characters.npc_dialog import NpcDialog, is_npc_kind
from stocs_desktop.gui.stocs.combat.quick_forms import VehicleDialog
from stocs_desktop.gui.widgets.cells import Item, Row
from stocs_desktop.gui.widgets.dialog import FormDialog
from stocs_desktop.gui.widgets.rows import RowModel, RowView
from stocs_desktop.gui.widgets.text import caption

_SHELVES = ("template", "player", "npc", "vehicle", "archived")


class AddDialog(FormDialog):
    def __init__(self, live: LiveCampaign, parent: QWidget) -> None:
        super().__init__(parent, "combat/add", "Add combatant", "Add", 32)
        self._live = live
        view = live.view
        self._everyone = [*view.records.listings(Character), *view.records.listings(Vehicle)]
        members = view.in_group(Combatant, view.fight.id) if view.fight and not view.fight.ended else []
        self._present = {c.who for c in members if c.presence != "left"}
        self._count = 1
        self._name = ""
        self._shelves = ("vehicle", *_SHELVES) if view.fight and view.fight.is_chase else _SHELVES
        child = self.form.child
        self.search = child(QLineEdit, "search")
        self.archived = child(QCheckBox, "archived")
        self.found = child(RowView, "found")
        self.model: RowModel[Listing] = RowModel(self._row, self)
        self.found.attach(self.model, "Nobody by that name. Press Enter to create them.")
        self.found.setSelectionMode(RowView.SelectionMode.ExtendedSelection)
        self.found.doubleClicked.connect(self.accept)
        self.found.selectionModel().selectionChanged.connect(self._name_the_button)
        self.arrival = ArrivalBox(view, self.form)
        self.search.textChanged.connect(self._filter)
        self.found.steer_from(self.search)
        self.archived.toggled.connect(self._filter)
        child(QPushButton, "new_character").clicked.connect(self._new_character)
        for name, run in (("npcs", self._generate), ("new_vehicle", self._new_vehicle)):
            child(QPushButton, name).clicked.connect(run)
            child(QPushButton, name).setVisible(name in live.game_ui.extras)
        self._filter()

    def _row(self, listing: Listing) -> Row:
        participant = self._live.view.participant(listing.id)
        if isinstance(participant, Vehicle):
            kind = "Vehicle"
            icon = "car"
            facts = chassis_text(participant.chassis)
        else:
            kind = "Archived" if participant.archived else ROLE_NAMES[participant.role]
            icon = "user"
            facts = ruleset_of(self._live.view).roster_summary(self._live.view, participant).gear
        kind = "In the fight" if listing.id in self._present and listing.shelf != "archived" else kind
        detail = ": ".join(part for part in (listing.group, facts) if part)
        return Row((Item(Badge(listing.name, "muted", icon), detail, kind, "muted"),))

    def _filter(self) -> None:
        text = self.search.text().strip()
        offered = [row for row in self._everyone if row.shelf != "archived" or self.archived.isChecked()]
        is_a_name = any(folded(row.name) == folded(text) for row in offered) if text else False
        self._count, self._name = (1, text) if is_a_name else split_count(text)
        name = self._name if matching(offered, self._name) else self._name.removesuffix("s")
        typed = folded(name)

        def rank(row: Listing) -> tuple[bool, bool, bool, int, str]:
            plain = folded(row.name)
            return (
                plain != typed,
                typed not in plain,
                row.id in self._present,
                self._shelves.index(row.shelf),
                natural(row.name),
            )

        self.model.show(sorted(matching(offered, name), key=rank))
        self.found.select(next(iter(self.model.keys), None))
        self._name_the_button()

    def _name_the_button(self) -> None:
        chosen = [] if self.model.changing else self.found.selected_keys()
        names = chosen[0].name if len(chosen) == 1 else f"{len(chosen)} selected"
        copies = f"{self._count} × " if self._count != 1 else ""
        self.ok.setText(caption(f"Add {copies}{names}", 240) if chosen else "Create…")

    def _new_character(self) -> None:
        self._hand_over(self._live.game_ui.quick_character(self, self._name, self._count, self.arrival.arrival()))

    def _new_vehicle(self) -> None:
        self._hand_over(VehicleDialog(self._live, self, self._name, self.arrival.arrival()))

    def _generate(self) -> None:
        self._hand_over(NpcDialog(self._live, self, arrival=self.arrival.arrival(), count=self._count, like=self._name))

    def _hand_over(self, dialog: FormDialog) -> None:
        self.then(dialog)
        self.reject()

    def accept(self) -> None:
        if self.found.selected_keys():
            super().accept()
        elif "npcs" in self._live.game_ui.extras and is_npc_kind(rules_of(self._live.view), self._name):
            self._generate()
        else:
            self._new_character()

    def submit(self) -> None:
        ids = tuple(listing.id for listing in self.found.selected_keys())
        self._live.attempt(Join(ids=ids, count=self._count, arrival=self.arrival.arrival()))
