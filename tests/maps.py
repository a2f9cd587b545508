"""Maps that no shipped table resembles."""

ROOM = """\
111000111111
100000000001
100000000001
100000000001
100000000001
100000220001
100000000001
100000000001
100000000001
100000000001
111111000001
"""

WIDE = "\n".join(["1" * 9 + "0" * 6 + "1" * 9, *["1" + "0" * 22 + "1"] * 12, "111" + "0" * 5 + "1" * 16])

# The goals are round a corner from each other, and each half has a wall to get round.
CORRIDOR = """\
1000011111111111
1000000000000001
1000000000000001
1000000000000001
1000000000000001
1000000000000001
1111111000000001
1000000000000001
1000000000000001
1000000000000001
1000000000000001
1000000000000001
1000000000000001
1000000001111111
1000000000000001
1000000000000001
1000000000000001
1000000000000001
1000000000000001
1111111111100001
"""

MAPS = {"room": ROOM, "wide": WIDE, "corridor": CORRIDOR}
SHIPPED = [
    "classic",
    "cafe",
    "glacier",
    "hourglass",
    "orbit",
    "pinball",
    "quarry",
    "regulation",
    "saloon",
    "thaw",
    "velvet",
    "windmill",
]


def chequered(side=320, band=130):
    """Open floor down the middle, and a band of chequers on either side of it."""
    end = "1" * (side // 2 - 20) + "0" * 40 + "1" * (side // 2 - 20)
    chequers = "10" * band
    bands = [chequers[row % 2 :][:band] for row in range(side - 2)]
    return "\n".join([end, *(f"1{tiles}{'0' * (side - 2 - 2 * band)}{tiles}1" for tiles in bands), end])
