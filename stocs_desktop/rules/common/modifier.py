"""A row of a table of modifiers."""

from stocs_desktop.rules.common.values import Name, Origin, Value


class Modifier(Value):
    name: Name
    modifier: int
    origin: Origin = "supplied"
