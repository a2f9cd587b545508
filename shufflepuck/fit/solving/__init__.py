"""From trajectories to the five values that make the engine play them, with their standard errors."""
