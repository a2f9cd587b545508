"""The characters as 3D figures: how they are modelled, posed and animated."""
