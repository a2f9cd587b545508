"""Gravity in the plane, and the rest that it leads to. Start with `falling`."""
