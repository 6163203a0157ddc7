"""The columns of a rule, worked out from its type, so that a new rule needs no code to be shown."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, get_args, get_type_hints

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

MODIFIER_LIMIT = 999
ABOUT_LIMIT = 2000
NEEDED = object()  # stands in a cell that has no value yet, and as the default of a column that needs one

_NO_RULE = Rule(title="", about="", origin="supplied", value=None)
_SMALL_UNITS = ("plain", "factor", "divisor", "AAM", "VAM")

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
            elif isinstance(row, tuple):
                row = row[int(step)]
            else:
                row = getattr(row, step)
        return row

    def write(self, cell: Any) -> str:
        if isinstance(cell, Unread):
            return cell.text
        if cell is None or cell is NEEDED:
            return ""
        return self.notation.write(cell)

    def read(self, text: str, decimal_mark: str = "") -> Any:
        """Nothing, a dash or n/a is the column's default."""
        text = " ".join(text.split())
        if not text or (text.lower() in ("-", "–", "—", "−", "n/a") and not isinstance(self.notation, Words)):
            return self._blank()
        return self.notation.read(text, decimal_mark)

    def _blank(self) -> Any:
        if isinstance(self.notation, Several | Things):
            return ()
        if isinstance(self.notation, Words) and not self.notation.shortest:
            return ""
        if isinstance(self.notation, Switch) and self.default is NEEDED:
            return False
        return self.default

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
        return "; ".join(map(self._write_one, value))

    def _write_one(self, thing: Any) -> str:
        name, *others = self.columns
        details = []
        for column in others:
            cell = column.take(thing)
            if cell != column.default:
                details.append(f"{column.heading} {enclosed(column.write(cell))}")
        return f"{enclosed(name.take(thing))}: {', '.join(details)}"

    def read(self, text: str, decimal_mark: str = "") -> tuple[Any, ...]:
        return tuple(self._read_one(piece, decimal_mark) for piece in split_outside_quotes(text, ";"))

    def _read_one(self, text: str, decimal_mark: str) -> Any:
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
    if kind.ge is None:
        unit = style.unit or "modifier"
        least: float = -MODIFIER_LIMIT
        limit = MODIFIER_LIMIT
    else:
        unit = style.unit or "plain"
        least = kind.ge
        limit = MODIFIER_LIMIT if alone and unit in _SMALL_UNITS else SPAN_LIMIT
    most = min(kind.le or limit, limit)
    if style.least is not None:
        least = style.least
    if style.most is not None:
        most = style.most
    return Number(whole=isinstance(kind, inspect.IntType), least=least, most=most, unit=unit, currency=style.currency)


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
            return Things(item.cls, tuple(columns_of(item, _NO_RULE)))
        case inspect.VarTupleType():
            item_notation = _notation(kind.item_type, style)
            if isinstance(item_notation, Several):
                return Several(Several(item_notation.item, alternatives=True))
            return Several(item_notation)
    raise TypeError(f"No notation for {kind}")


def _style(rule: Rule, path: tuple[str, ...]) -> Style:
    """The rule's own word on a column comes before the common one."""
    common = field_styles().get(path[-1]) if path else None
    own = rule.columns.get(".".join(path))
    style = rule.style
    for overlay in (common, own):
        if overlay:
            style = replace(style, **msgspec.to_builtins(overlay))
    return style


def _die_column(sides: int) -> Column:
    die = f"d{sides}"
    names = ("roll", "die", "dice", "dieroll", f"1{die}", f"{die}roll", f"roll{die}", f"roll1{die}")
    return Column(("low",), die, Faces(sides), also=names)


def _type_of(field: inspect.Field, record: type) -> inspect.Type:
    """msgspec sorts a literal's values, but a mapping's columns keep the order in which its keys were declared."""
    if not isinstance(field.type, inspect.DictType):
        return field.type
    keys, _ = get_args(get_type_hints(record)[field.name])
    return replace(field.type, key_type=inspect.LiteralType(get_args(keys)))


def _default_of(field: inspect.Field) -> Any:
    if field.required:
        return NEEDED
    if field.default_factory is msgspec.NODEFAULT:
        return field.default
    return field.default_factory()


def _record_columns(kind: inspect.StructType, rule: Rule, path: tuple[str, ...]) -> Iterator[Column]:
    for field in kind.fields:
        if field.name in ("origin", "id") or (rule.die and field.name == "high"):
            continue
        if rule.die and field.name == "low":
            yield _die_column(rule.die)
        else:
            yield from columns_of(_type_of(field, kind.cls), rule, path=(*path, field.name), default=_default_of(field))


def _mapping_columns(kind: inspect.DictType, rule: Rule, sample: Any, path: tuple[str, ...]) -> Iterator[Column]:
    notation = _notation(kind.value_type, _style(rule, path), alone=True)
    default = NEEDED if sample else None
    for key in sample or getattr(kind.key_type, "values", ()):
        heading = rule.columns.get(key, Style()).heading or capitalised(key)
        yield Column((*path, key), heading, notation, default, also=(bare(key),))


def _single_column(kind: inspect.Type, style: Style, path: tuple[str, ...], default: Any) -> Column:
    field = path[-1] if path else "value"
    if field.isdigit():
        heading = f"Part {int(field) + 1}"
        also = style.also
    else:
        heading = capitalised(field.replace("_", " "))
        also = (*style.also, field)
    notation = _notation(kind, style, alone=not path or field.isdigit())
    refers = "" if isinstance(notation, Things) else style.refers
    return Column(path, style.heading or heading, notation, default, also=tuple(map(bare, also)), refers=refers)


def columns_of(
    kind: inspect.Type, rule: Rule, *, sample: Any = None, path: tuple[str, ...] = (), default: Any = NEEDED
) -> Iterator[Column]:
    """Nested records are laid flat. A `sample` row gives a mapping its keys, all of which are then needed."""
    style = _style(rule, path)
    if style.hidden:
        return
    if isinstance(kind, inspect.StructType) and kind.cls is not Pool:
        yield from _record_columns(kind, rule, path)
    elif isinstance(kind, inspect.TupleType):
        for place, item in enumerate(kind.item_types):
            yield from columns_of(item, rule, path=(*path, str(place)))
    elif isinstance(kind, inspect.DictType):
        yield from _mapping_columns(kind, rule, sample, path)
    else:
        yield _single_column(kind, style, path, default)
