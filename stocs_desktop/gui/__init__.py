"""The window. The only importer of PySide6."""

import builtins

import PySide6  # noqa: F401

# PySide6 reads the source of every module imported after it, to serve `from __feature__`, which we never use.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
