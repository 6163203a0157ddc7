"""One character's wounds, states and treatment."""
