"""The columns of a rule, worked out from its type, so that a new rule needs no code to be shown."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import msgspec
from msgspec import inspect
from msgspec.structs import replace

from stocs_desktop.campaign.house_rules.notation import (
    LIST_LIMIT,
    Faces,
    Notation,
    Number,
    Options,
    Several,
    Switch,
    Throw,
    Words,
    bare,
    disclosed,
    enclosed,
    quoted,
    split_outside_quotes,
)
from stocs_desktop.campaign.model.errors import Refusal
from stocs_desktop.campaign.text.typed_values import SPAN_LIMIT
from stocs_desktop.campaign.text.wording import capitalised
from stocs_desktop.rules.common.dice import Pool
from stocs_desktop.rules.common.rule_files import Rule, Style, field_styles
from stocs_desktop.rules.stocs.characters.sheet import ATTRIBUTES

MODIFIER_LIMIT = 999
ABOUT_LIMIT = 2000
NEEDED = object()  # stands in a cell that has no value yet, and as the default of a column that needs one

Cells = tuple[Any, ...]


@dataclass(frozen=True)
class Unread:
    """Stands in a cell whose text makes no sense, so that what was typed is not lost."""

    text: str
    cause: str


@dataclass(frozen=True, eq=False)
class Column:
    """`path` leads from a row to the cell. A default of None means that the row simply lacks it."""

    path: tuple[str, ...]
    heading: str
    notation: Notation
    default: Any = NEEDED
    also: tuple[str, ...] = ()
    refers: str = ""

    @cached_property
    def field(self) -> str:
        return self.path[-1] if self.path else ""

    def take(self, row: Any) -> Any:
        if isinstance(self.notation, Faces):
            return row.low, row.high
        for step in self.path:
            if isinstance(row, dict):
                row = row.get(step, self.default)
            else:
                row = row[int(step)] if isinstance(row, tuple) else getattr(row, step)
        return row

    def write(self, cell: Any) -> str:
        if isinstance(cell, Unread):
            return cell.text
        return "" if cell is None or cell is NEEDED else self.notation.write(cell)

    def read(self, text: str, decimal_mark: str = "") -> Any:
        """Nothing, a dash or n/a is the column's default."""
        text = " ".join(text.split())
        if not text or (text.lower() in ("-", "–", "—", "−", "n/a") and not isinstance(self.notation, Words)):
            return () if isinstance(self.notation, Several | Things) else self._blank()
        return self.notation.read(text, decimal_mark)

    def _blank(self) -> Any:
        if isinstance(self.notation, Words) and not self.notation.shortest:
            return ""
        return False if isinstance(self.notation, Switch) and self.default is NEEDED else self.default

    def check(self, cell: Any) -> None:
        if cell is NEEDED:
            raise Refusal(f"It needs {self.notation.wanted}.")
        if isinstance(cell, Unread):
            raise Refusal(cell.cause)
        if cell is not None:
            self.notation.check(cell)


def as_fields(columns: Sequence[Column], cells: Cells) -> dict[str, Any]:
    """A row, ready to be converted to its type."""
    row: dict[str, Any] = {}
    for column, cell in zip(columns, cells, strict=True):
        holder = row
        for step in column.path[:-1]:
            holder = holder.setdefault(step, {})
        if isinstance(column.notation, Faces):
            holder["low"], holder["high"] = cell
        elif cell is not None and cell != column.default:
            holder[column.field] = msgspec.to_builtins(cell) if isinstance(cell, tuple | Pool) else cell
    return row


@dataclass(frozen=True)
class Things(Notation):
    """Whole rows inside a cell, such as a beast's attacks: `Bite: Kind Melee, Damage 1d10+4; Claws: …`."""

    kind: type
    columns: tuple[Column, ...]

    def write(self, value: Sequence[Any]) -> str:
        name, *rest = self.columns
        return "; ".join(
            f"{enclosed(name.take(thing))}: "
            + ", ".join(f"{c.heading} {enclosed(c.write(c.take(thing)))}" for c in rest if c.take(thing) != c.default)
            for thing in value
        )

    def read(self, text: str, decimal_mark: str = "") -> tuple[Any, ...]:
        return tuple(self._one(piece, decimal_mark) for piece in split_outside_quotes(text, ";"))

    def _one(self, text: str, decimal_mark: str) -> Any:
        name, *parts = split_outside_quotes(text, r":|,(?![0-9])") or [""]
        cells = {column: column.default for column in self.columns} | {self.columns[0]: disclosed(name)}
        for part in parts:
            fits = [column for column in self.columns if part.lower().startswith(f"{column.heading.lower()} ")]
            if not fits:
                raise Refusal(f"{quoted(part)} does not start with a heading. It takes {self.wanted}.")
            column = max(fits, key=lambda column: len(column.heading))
            cells[column] = column.read(disclosed(part[len(column.heading) :].strip()), decimal_mark)
        self._check_one(cells)
        return msgspec.convert(as_fields(self.columns, tuple(cells.values())), self.kind)

    def _check_one(self, cells: Mapping[Column, Any]) -> None:
        for column, cell in cells.items():
            try:
                column.check(cell)
            except Refusal as refusal:
                raise Refusal(f"{column.heading} of {quoted(cells[self.columns[0]])}: {refusal}") from None

    def check(self, value: Sequence[Any]) -> None:
        if len(value) > LIST_LIMIT:
            raise Refusal(f"A list can have at most {LIST_LIMIT} entries.")
        for thing in value:
            self._check_one({column: column.take(thing) for column in self.columns})

    @property
    def wanted(self) -> str:
        needed = ", ".join(f"{column.heading} …" for column in self.columns[1:] if column.default is NEEDED)
        return f"a list with semicolons, each like “Name: {needed}”"


def _number(kind: inspect.IntType | inspect.FloatType, style: Style, *, alone: bool) -> Number:
    """A whole number with no bounds of its own is a modifier. A bare count that stands alone is a small one."""
    unit = style.unit or ("modifier" if kind.ge is None else "plain")
    small = kind.ge is None or (alone and unit in ("plain", "factor", "divisor", "AAM", "VAM"))
    most = min(kind.le or SPAN_LIMIT, MODIFIER_LIMIT if small else SPAN_LIMIT) if style.most is None else style.most
    least = (-MODIFIER_LIMIT if kind.ge is None else kind.ge) if style.least is None else style.least
    return Number(isinstance(kind, inspect.IntType), least, most, unit)


def _notation(kind: inspect.Type, style: Style, *, alone: bool = False) -> Notation:
    match kind:
        case inspect.BoolType():
            return Switch()
        case inspect.IntType() | inspect.FloatType():
            return _number(kind, style, alone=alone)
        case inspect.StrType():
            return Words(kind.min_length or 0, kind.max_length or ABOUT_LIMIT)
        case inspect.LiteralType():
            return Options(tuple(map(str, kind.values)))
        case inspect.StructType() if kind.cls is Pool:
            return Throw(style.least, style.most, style.unit)
        case inspect.VarTupleType(item_type=inspect.StructType() as item) if item.cls is not Pool:
            return Things(item.cls, tuple(columns_of(item, Rule("", "", "supplied", None))))
        case inspect.VarTupleType():
            item_notation = _notation(kind.item_type, style)
            nested = isinstance(item_notation, Several)
            return Several(Several(item_notation.item, alternatives=True) if nested else item_notation)  # type: ignore[attr-defined]
    raise TypeError(f"No notation for {kind}")


def _style(rule: Rule, path: tuple[str, ...]) -> Style:
    """The rule's own word on a column comes before the common one."""
    style = rule.style
    for over in (field_styles().get(path[-1]) if path else None, rule.columns.get(".".join(path))):
        style = replace(style, **msgspec.to_builtins(over)) if over else style
    return style


def columns_of(
    kind: inspect.Type, rule: Rule, sample: Any = None, path: tuple[str, ...] = (), default: Any = NEEDED
) -> Iterator[Column]:
    """Nested records are laid flat. A `sample` row gives a mapping its keys, all of which are then needed."""
    style = _style(rule, path)
    if style.hidden:
        return
    if isinstance(kind, inspect.StructType) and kind.cls is not Pool:
        for field in kind.fields:
            if field.name == "low" and rule.die:
                die = f"d{rule.die}"
                names = ("roll", "die", "dice", "dieroll", f"1{die}", f"{die}roll", f"roll{die}", f"roll1{die}")
                yield Column(("low",), die, Faces(rule.die), also=names)
            elif field.name not in ("origin", "id") and not (field.name == "high" and rule.die):
                given = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
                yield from columns_of(field.type, rule, None, (*path, field.name), NEEDED if field.required else given)
    elif isinstance(kind, inspect.TupleType):
        for place, item in enumerate(kind.item_types):
            yield from columns_of(item, rule, None, (*path, str(place)))
    elif isinstance(kind, inspect.DictType):
        for key in sample or _keys(kind.key_type):
            own = rule.columns.get(key, Style()).heading or capitalised(key)
            notation = _notation(kind.value_type, style, alone=True)
            yield Column((*path, key), own, notation, NEEDED if sample else None, (bare(key),))
    else:
        field_name = path[-1] if path else "value"
        named = f"Part {int(field_name) + 1}" if field_name.isdigit() else capitalised(field_name.replace("_", " "))
        notation = _notation(kind, style, alone=not path or field_name.isdigit())
        also = (*style.also, *(() if field_name.isdigit() else (field_name,)))
        refers = "" if isinstance(notation, Things) else style.refers
        yield Column(path, style.heading or named, notation, default, tuple(map(bare, also)), refers)


def _keys(kind: inspect.Type) -> list[str]:
    """msgspec sorts a literal's values, and attributes have an order of their own."""
    keys = [str(key) for key in kind.values] if isinstance(kind, inspect.LiteralType) else []
    return list(ATTRIBUTES) if set(keys) == set(ATTRIBUTES) else keys
