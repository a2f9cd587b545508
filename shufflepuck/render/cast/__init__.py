"""The opponents as they are seen."""
