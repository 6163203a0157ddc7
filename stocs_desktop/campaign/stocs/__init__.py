"""STOCS lite's rules, applied to a campaign."""
