"""The game in its window: the screens, and what joins them."""
