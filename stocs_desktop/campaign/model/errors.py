"""The two ways in which an action does not happen. Both messages are written for the referee."""

from typing import Literal

Fault = Literal["full", "read-only", "missing", "replaced", "busy", "locked", "damaged", "foreign", "newer", "other"]


class Refusal(Exception):
    """The action makes no sense as things stand. Nothing was changed."""


class StoreError(Exception):
    """The campaign file could not be read or written. Nothing was changed. `fault` decides the ways on."""

    def __init__(self, message: str, fault: Fault = "other") -> None:
        super().__init__(message)
        self.fault = fault
