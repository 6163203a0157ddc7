"""Bringing a pasted column's figures into the unit that the rule keeps them in."""

from fractions import Fraction

from stocs_desktop.campaign.house_rules.notation import Number, bare, quoted
from stocs_desktop.campaign.house_rules.numbers import read_figure, split_unit, write_figure
from stocs_desktop.campaign.house_rules.units import is_unit, scale_between
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.exchange.headings import Answers

_NOT_UNITS = ("max", "maximum", "min", "effective", "eff", "loaded", "unloaded", "empty", "approx", "road", "total")


class Measure:
    """One pasted column of figures. A unit in a cell comes before the heading's."""

    def __init__(self, notation: Number, heading: str, unit: str, answers: Answers) -> None:
        self._notation = notation
        self._heading = heading
        self._own = notation.unit
        self._unit = unit
        self._scale = scale_between(unit, self._own)
        self._converted: dict[str, Fraction] = {}
        if unit and not self._scale and is_unit(self._own) and bare(unit) not in _NOT_UNITS:
            self._scale = self._ask_for_scale(answers)

    def _ask_for_scale(self, answers: Answers) -> Fraction | None:
        example = self._notation.write(2)
        answer = answers.ask(f"How much is 1 under {quoted(self._heading)}? For example, {example}")
        if not answer:
            return None
        figure, unit = split_unit(answer)
        size = read_figure(figure, whole=False)
        scale = scale_between(unit or self._own, self._own)
        if not size or not scale:
            raise Refusal(f"{quoted(answer)} is not an amount such as {example}.")
        return size * scale

    def in_own_unit(self, text: str, decimal_mark: str) -> str:
        figure, unit = split_unit(text.lower())
        scale = scale_between(unit, self._own) if unit else self._scale
        if not scale or (unit and self._notation.unit == "span"):
            return text
        if self._notation.unit == "span":
            seconds = read_figure(figure, whole=False, decimal_mark=decimal_mark)
            if seconds is None:
                return text
            return f"{round(seconds * scale)} s"
        if scale == 1:
            return text
        value = read_figure(figure, whole=False, decimal_mark=decimal_mark)
        if value is None:
            return text
        self._converted[unit or self._unit] = scale
        return write_figure(self._notation.rounded(value * scale))

    def notes(self) -> list[str]:
        own = "" if self._own == "money" else f" {self._own}"
        notes = [
            f"{quoted(self._heading)} is converted from {unit}, at {float(scale):.7g}{own} each, and rounded."
            for unit, scale in self._converted.items()
        ]
        if self._unit not in ("", self._own) and not self._scale:
            notes.append(f"In {quoted(self._heading)}, {quoted(self._unit)} is passed over, and changes no figure.")
        return notes
