"""From runs of samples to trajectories: the free glides and the bounces in them, placed on the table."""
