"""The units that books give lengths, weights, speeds, times and prices in."""

from fractions import Fraction

# Each kind of measure: the names of a unit, and its size in the kind's first unit.
# `span` and `money` are what the rules' columns call seconds and the game's currency.
_MEASURES = (
    {
        "m metre meter": "1",
        "km kilometre kilometer": "1000",
        "cm centimetre centimeter": "0.01",
        "mm": "0.001",
        "ft foot feet ' ’ ′": "0.3048",
        "yd yard": "0.9144",
        "mi mile": "1609.344",
        "nmi": "1852",
    },
    {
        "kg kilo kilogram kilogramme": "1",
        "g gram gramme": "0.001",
        "t tonne ton": "1000",
        "lb pound": "0.45359237",
        "oz ounce": "0.028349523125",
    },
    {
        "km/h kmh kph kmph km/hr": "1",
        "mph mi/h": "1.609344",
        "kn kt knot": "1.852",
        "m/s": "3.6",
    },
    {
        "span s sec second": "1",
        "min minute": "60",
        "h hr hour": "3600",
        "day": "86400",
        "wk week": "604800",
        "yr year": "31536000",
    },
    {
        "money $ € £ cr credit dollar": "1",
        "k kcr thousand": "1000",
        "mcr million": "1000000",
    },
)


def _sizes(measure: dict[str, str]) -> dict[str, Fraction]:
    sizes = {name: Fraction(size) for names, size in measure.items() for name in names.split()}
    plurals = {f"{name}s": size for name, size in sizes.items() if len(name) > 1}
    return plurals | sizes


_SIZES = [_sizes(measure) for measure in _MEASURES]


def _spelt_plainly(unit: str) -> str:
    return unit.lower().strip().removesuffix(".")


def is_unit(word: str) -> bool:
    return any(_spelt_plainly(word) in sizes for sizes in _SIZES)


def scale_between(unit: str, wanted: str) -> Fraction | None:
    """What a figure in `unit` is multiplied by, or nothing if the two do not measure the same thing."""
    unit = _spelt_plainly(unit)
    for sizes in _SIZES:
        if unit in sizes and wanted in sizes:
            return sizes[unit] / sizes[wanted]
    return None
