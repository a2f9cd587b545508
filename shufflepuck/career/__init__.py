"""The player's career: the tournament, records and challenges. It is plain data and rules, with no window."""
