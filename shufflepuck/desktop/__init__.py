"""The window, the input devices and the pace of frames. Importing this package loads no library."""
