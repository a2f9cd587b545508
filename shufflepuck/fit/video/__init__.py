"""From a video to the puck's track in pixels. It needs av and OpenCV, which come with the extra `video`.

`recording.py` runs the steps in order: `frames` decodes, `background` tells what moves, `blobs` measures it,
and `tracking` finds which of it is the puck.
"""
