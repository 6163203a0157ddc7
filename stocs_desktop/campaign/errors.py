"""The two ways in which an action does not happen. Both messages are written for the referee."""


class Refusal(Exception):
    """The action makes no sense as things stand. Nothing was changed."""


class StoreError(Exception):
    """The campaign file could not be read or written. Nothing was changed."""
