"""Odds that cannot be folded exactly, estimated by playing the real action on drafts that are thrown away."""

from collections import Counter, defaultdict
from random import Random

from stocs_desktop.campaign.action import Action
from stocs_desktop.campaign.draft import Draft
from stocs_desktop.campaign.table_dice import TableDice
from stocs_desktop.campaign.view import View
from stocs_desktop.rules.combat.odds import Odds


class Estimate:
    def __init__(self, view: View, action: Action, seed: int = 0) -> None:
        self._view, self._action, self._generator = view, action, Random(seed)
        self.trials = 0
        self._hits = 0
        self._counts: dict[str, Counter[str]] = defaultdict(Counter)

    def try_once(self) -> None:
        draft = Draft(
            self._view.records, self._view.ruleset, TableDice(None, self._generator), luck_for_death_only=True
        )
        self._action.apply(draft)
        self.trials += 1
        self._hits += draft.to_hit is None or draft.to_hit.success
        for who, strikes in draft.strikes.items():
            self._counts[who].update({effect for strike in strikes for effect in strike.effects()})

    def odds(self, who: str) -> Odds:
        counts, trials = self._counts[who], max(1, self.trials)
        return Odds(
            self._hits / trials, counts["wound"] / trials, counts["knock_out"] / trials, counts["mortal"] / trials
        )
