"""A picture of a fit: some shots as recorded and as predicted, the values, and all the misses."""
