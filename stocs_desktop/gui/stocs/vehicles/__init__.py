"""The garage, and the dialogs for driving."""
