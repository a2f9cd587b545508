"""From recorded shots to a table, by `reading` or `video`, then `placing`, `segmenting` and `solving`.

`fitting.py` runs the steps in order. It needs scipy and matplotlib, which come with the extra `fit`.
"""
