"""Who acts before whom."""


def order_key(*, vehicle: bool, initiative: int, joined: int) -> tuple[bool, int, int]:
    """Vehicles first, even before someone faster; then the highest initiative; ties in order of joining."""
    return not vehicle, -initiative, joined
