"""The window, the input devices, the clock, the screens and what is saved between runs."""
