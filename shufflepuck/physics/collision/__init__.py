"""How each pair of shapes meets: their gap, their time of impact and their contacts."""
