"""The rulebook as a referee reads and changes it: every rule is a grid of cells in plain words."""
