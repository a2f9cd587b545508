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

# The rest are for a world with gravity.

# The least restitution that counts in telling a bounce from a rest, so that even dead bodies make impacts.
LEAST_REBOUND = 0.25
# m. A resting body is this much smaller while it flies. Twice this and DEEPEST come to under 1 µm.
SKIN = 2e-7
# The share of their overlap that a pair which comes to rest is pushed apart by, in a cycle.
PUSH_OUT = 0.5
# rad in a cycle. Nothing rests on a face that turns faster, nor goes round a curve in one such chord.
SHARPEST_TURN = 0.1
# A body's losses in one cycle, each 1 - restitution, after which its pile takes the rest of a blow as one.
PILE_LOSS = 3.0
# The effort of that. After twenty, the pile counts as pinched.
PILE_EFFORT = JAM_EFFORT // 40

# m/s. What a sweep may still change a speed by: in a pile that moves, a quarter of a skin in a cycle.
RELAXED_IN_MOTION = SKIN / CYCLE / 4
# m/s. The same in a pile that is nearly still, so that it can be seen to be still.
RELAXED = 1e-8
# m/s. The same until SMALL_WORK contacts have been swept. That makes a few bodies all but exact.
RELAXED_WHEN_SMALL = 1e-10
SMALL_WORK = 60
# Sweeps in one go. What is left then is met as impacts are.
MOST_SWEEPS = 500

# Cycles for which a pile must be still before it sleeps.
STILL_CYCLES = 50
# m/s. A resting body that drifts more slowly is still. It exceeds any speed that undoing an overlap leaves.
DRIFT = 5e-4
# The share of gravity that may be left unbalanced in a body that is still.
BALANCED = 2e-5
