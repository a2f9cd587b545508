"""One module per screen. `Screen.update` is the whole of a screen's duty."""
