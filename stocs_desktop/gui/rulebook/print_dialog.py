"""Choosing which rules to print."""

from PySide6.QtWidgets import QRadioButton, QWidget

from stocs_desktop.campaign.house_rules.layout import Layout, layouts
from stocs_desktop.campaign.model.view import View
from stocs_desktop.gui.printing.dialog import PagesDialog
from stocs_desktop.gui.printing.pages import Page, Paper
from stocs_desktop.gui.rulebook.printed import rule_pages
from stocs_desktop.gui.widgets.text import caption


class RulesPrintDialog(PagesDialog):
    def __init__(self, parent: QWidget, view: View, open_rule: Layout) -> None:
        super().__init__(parent, "rulebook/print", "Print rules")
        self._view = view
        self._open_rule = open_rule
        self.in_play = self.form.child(QRadioButton, "in_play")
        self.one = self.form.child(QRadioButton, "one")
        self.every = self.form.child(QRadioButton, "every")
        self.one.setText(caption(open_rule.title, 200))
        self.follow(self.in_play, self.one, self.every)

    def make_pages(self, paper: Paper) -> tuple[str, list[Page]]:
        rules = list(layouts(self._view.game).values())
        if self.in_play.isChecked():
            title = "Referee’s screen"
            rules = [layout for layout in rules if layout.rule.in_play]
        elif self.one.isChecked():
            title = self._open_rule.title
            rules = [self._open_rule]
        else:
            title = "Rulebook"
        pages = rule_pages(self._view, title, rules, paper, explained=not self.in_play.isChecked())
        return f"{self._view.campaign.name} {title}", pages
