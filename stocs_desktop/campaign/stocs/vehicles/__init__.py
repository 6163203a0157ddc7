"""Vehicles in a campaign: who is in them, what befalls them, and the chase."""
