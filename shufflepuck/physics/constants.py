"""Every constant and tolerance of the engine, with its unit and its reason."""

CYCLES_PER_SECOND = 1000
CYCLE = 1 / CYCLES_PER_SECOND  # s
GRAVITY = 9.81  # m/s²
NEVER = float("inf")  # s: the time of an impact that does not happen

# m. Bodies stop this far short of contact: well above rounding, too small to add up over 1000 bounces.
BACKOFF = 1e-10
# m. A resting contact may sink this far before it is solved again, so that time always moves on.
SINK = 5e-8
# m. Bodies that overlap by more are moved apart.
SUNK = SINK / 2
# m. A path that clips a corner by less is a miss. It exceeds SINK, so seams never catch a sliding body.
GRAZE = 1e-7
# m. Bodies nearer than this are touching; all others bounce exactly.
TOUCH = 2e-7
# m. Bodies that overlap by more, and cannot be moved apart, are jammed, so that they sink no further.
DEEPEST = 5e-7
# m/s. A slower approach is what rounding leaves of a solved contact.
CREEP = 1e-7
# m/s. What the solver may leave of an approach.
SOLVED = CREEP / 10.0
# m/s. Lossy bodies that meet more slowly come to rest on each other.
BOUNCE_THRESHOLD = 1e-3
# s. A body that bounces off bumpers more often is rattling. Kicks would speed it up without end.
KICK_INTERVAL = 1e-3

# Impacts in a row with no flight between them, after which a body counts as pinched.
PINCH_HITS = 64
# The same for lossless bodies that no motor presses. Their chains end unaided, so they get far longer.
ELASTIC_PINCH_HITS = 1000
# Effort for one body in one cycle, after which it is jammed and stands still. A lossless bounce costs 1.
JAM_EFFORT = 50_000
# The effort of any other contact. Only a lossless chain is worth following much further.
CONTACT_EFFORT = 12
# Contacts solved together. A larger island is solved in overlapping parts.
MAX_CONTACTS = 64
# Steps toward a turning block. Running out reports an early, harmless contact.
MAX_ADVANCES = 64
# Relative softness of a contact, which keeps redundant contacts solvable.
SOFTNESS = 1e-12
# Two normals with a larger dot product belong to one flat wall.
SAME_WALL = 1 - 1e-4

# rad. A disc that meets the inside of a curve at a smaller angle runs along it, in chords of this angle.
RUNNING_ANGLE = 1e-3
# The same for a lossless disc. Its chords then gain under 0.01 mm on the curve in 500 m.
ELASTIC_RUNNING_ANGLE = 2e-4
# Chords in one cycle. A disc that would need more takes longer ones.
MOST_CHORDS = 500

# Cycles over which a motor's aim moves to a new target. A target renewed this often gives a steady speed.
MOTOR_GLIDE = 4
# s. Near its aim, a motor closes the distance with this time constant.
MOTOR_LAG = 0.005
# The share of its force that a motor plans to brake with. The rest is margin against overshoot.
MOTOR_BRAKING = 0.9
# m or rad. A motor this near has arrived; closing in for ever would end in slow subnormal numbers.
MOTOR_ARRIVED = 1e-12
