"""What is wrong with a sheet."""

from stocs_desktop.rules.common.values import Value


class Problem(Value):
    """`subject` is the attribute or skill to look at, if there is one. A hint breaks no rule."""

    part: str  # the tab that mends it
    text: str
    fix: str
    subject: str = ""
    hint: bool = False
