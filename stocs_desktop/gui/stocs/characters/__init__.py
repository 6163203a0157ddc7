"""The tabs and dialogs of a STOCS sheet."""
