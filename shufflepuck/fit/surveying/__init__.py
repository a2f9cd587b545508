"""From runs of samples to passages: the free glides and the bounces in them, placed on the table."""
