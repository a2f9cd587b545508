from shufflepuck.physics import Body, Impact, World
__all__ = ["Body", "Impact", "World"]
