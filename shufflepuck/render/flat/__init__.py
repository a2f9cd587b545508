"""Flat drawing: panels, text and diagrams."""
