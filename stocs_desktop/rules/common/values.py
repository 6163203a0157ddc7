"""What every value in the game is made of."""

from typing import Annotated, Literal, TypeVar, dataclass_transform

from msgspec import Meta, Struct, field

NAME_LIMIT = 80
TEXT_LIMIT = 100_000

Name = Annotated[str, Meta(min_length=1, max_length=NAME_LIMIT)]
Label = Annotated[str, Meta(max_length=NAME_LIMIT)]
Text = Annotated[str, Meta(max_length=TEXT_LIMIT)]
Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Positive = Annotated[int, Meta(ge=1, le=1_000_000)]
Amount = Annotated[float, Meta(ge=0, le=1_000_000)]

Origin = Literal["book", "derived", "supplied", "house"]


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Value(Struct, frozen=True, omit_defaults=True):
    """Frozen, and stored without its defaults, which keeps the undo history small."""


T = TypeVar("T")


def narrowed(value: object, kind: type[T]) -> T:
    """The value, as the type that the caller knows it to have. Any other type is a bug."""
    if not isinstance(value, kind):
        raise TypeError(f"Expected {kind.__name__}, but found {type(value).__name__}")
    return value
