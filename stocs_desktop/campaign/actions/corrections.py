"""Correcting a recent action, as one step."""

from stocs_desktop.campaign.corrections.amendment import Amendment
from stocs_desktop.campaign.corrections.outcome import work_out
from stocs_desktop.campaign.corrections.replay import Timeline
from stocs_desktop.campaign.engine.action import Action
from stocs_desktop.campaign.engine.draft import Draft
from stocs_desktop.campaign.model.entities import Correction
from stocs_desktop.campaign.model.events import Corrected
from stocs_desktop.campaign.model.view import View
from stocs_desktop.campaign.text.wording import capitalised


class Correct(Action, tag="Correct", kw_only=True):
    """`entry` is the number of one of the action's log entries. Everything since is played again, and logged afresh."""

    entry: int
    change: Amendment

    def apply(self, draft: Draft) -> str:
        view = View(draft.records)
        dice = draft.dice
        timeline = Timeline(view, self.entry)
        outcome = work_out(view, timeline, self.change, dice.table, luck_for_death_only=dice.death_only)
        draft.changes |= outcome.end.changes
        draft.entries += [entry for played in outcome.played for entry in played.entries]
        label = f"{'striking' if self.change.strike else 'correcting'} {timeline.played[timeline.place].label}"
        replaced = sorted(
            (c for c in view.in_group(Correction, "") if c.since >= timeline.since), key=lambda c: c.until
        )
        notes = (
            *(note for c in replaced for note in c.notes),
            (capitalised(label), (*outcome.lost, *outcome.differences)),
        )
        plays = tuple(played.as_play() for played in outcome.played)
        draft.put(Correction(str(timeline.until + 1), timeline.since, timeline.until, plays, notes))
        for title, told in notes:
            draft.log(Corrected(title, told), secret=True)
        draft.alerts.append(draft.entries[-1])
        return label
