"""The screens, panels and pages of STOCS lite."""
