"""The 2D6 rules in a campaign."""
