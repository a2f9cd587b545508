"""Where the table lies in a recording, whatever its unit, its axes and its camera's slant.

The bounces lie on four known lines. `rail_search` finds them, `adjustment` finds the `camera` that puts them
where the table's rails are, and `survey` does both for one camera's runs, which `grouping` chooses.
"""
