"""From recorded shots to a table: `reading`, `surveying`, `solving`, `judging` and `plotting`.

`fitting.py` tells the whole story. It needs scipy, which comes with the extra `fit`.
"""
