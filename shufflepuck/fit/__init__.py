"""From recorded shots to a table, by `reading`, `segmenting`, `solving`, `cross_validation` and `plotting`.

`fitting.py` runs the steps in order. It needs scipy, which comes with the extra `fit`.
"""
