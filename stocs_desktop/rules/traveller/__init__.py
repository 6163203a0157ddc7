"""The second ruleset: 2D6 attacks, with Traveller-style wounds."""
