"""A 2D6 sheet is never illegal, and the common wording covers all of it."""

from stocs_desktop.exchange.particulars import Particulars

PARTICULARS = Particulars()
