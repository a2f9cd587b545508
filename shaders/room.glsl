// The room's materials. Each takes a point in the plane of its own surface.

// The shade of wood whose grain runs along y.
float grain(vec2 point) {
    const vec2 WANDERS_PER_METRE = vec2(9.0, 1.6);
    const vec2 FIBRES_PER_METRE = vec2(260.0, 6.0);
    const float RINGS_PER_METRE = 21.0;
    const float RINGS_WANDERED = 2.6;
    const float DARKEST = 0.38;
    const float RING_CONTRAST = 0.34;
    const float WANDER_CONTRAST = 0.3;
    const float FIBRE_CONTRAST = 0.42;

    float wander = noise(point * WANDERS_PER_METRE);
    float rings = abs(fract(point.x * RINGS_PER_METRE + RINGS_WANDERED * wander) - 0.5) * 2.0;
    float fibres = noise(point * FIBRES_PER_METRE);
    return DARKEST + RING_CONTRAST * rings + WANDER_CONTRAST * wander + FIBRE_CONTRAST * fibres;
}

// Its grain runs level, along whichever side this is.
void wood(inout Material material) {
    bool faces_an_end = abs(material.normal.y) > abs(material.normal.x);
    vec2 point = faces_an_end ? vec2(place.y + place.z, place.x) : vec2(place.x + place.z, place.y);
    material.colour *= grain(point);
}

// A brick or a plank.
struct Slab {
    float from_joint;  // the nearest one
    vec2 to_joint;     // its direction
    float tone;        // from 0 to 1, and different for each slab
};

// Slabs lie in courses along x. Each course is shifted by half a slab, and at random by up to `stagger` slabs.
Slab slab_at(vec2 point, vec2 size, float stagger) {
    const float COURSE_SEED = 3.0;
    const float TONE_SEED = 7.3;
    float course = floor(point.y / size.y);
    point.x += size.x * (0.5 * course + stagger * hash(vec2(course, COURSE_SEED)));
    vec2 from_middle = (fract(point / size) - 0.5) * size;
    vec2 from_joints = size / 2.0 - abs(from_middle);
    vec2 axis = from_joints.x < from_joints.y ? vec2(1, 0) : vec2(0, 1);
    float tone = hash(floor(point / size) * TONE_SEED);
    return Slab(min(from_joints.x, from_joints.y), sign(from_middle) * axis, tone);
}

void bricks(inout Material material, vec2 point) {
    const vec2 SIZE = vec2(0.21, 0.075);
    const float PITS_PER_METRE = 70.0;
    const vec3 MORTAR_SHADE = vec3(0.3);
    const float EDGE_TILT = 0.7;
    const float PIT_TILT = 0.12;

    Slab brick = slab_at(point, SIZE, 0.0);
    float pits = noise(point * PITS_PER_METRE);
    float clear_of_mortar = smoothstep(0.002, 0.007 + 0.003 * pits, brick.from_joint);
    float brick_shade = 0.55 + 0.7 * brick.tone;
    float pit_shade = 0.8 + 0.35 * pits;
    material.colour *= mix(MORTAR_SHADE, vec3(brick_shade) * pit_shade, clear_of_mortar);

    float on_rounded_edge = 1.0 - smoothstep(0.004, 0.013, brick.from_joint);
    vec2 tilt = brick.to_joint * on_rounded_edge * EDGE_TILT + (pits - 0.5) * PIT_TILT;
    material.normal = normalize(material.normal + vec3(tilt.x, 0.0, tilt.y));
}

void planks(inout Material material, vec2 point) {
    const vec2 SIZE = vec2(1.5, 0.14);
    const float GRAIN_SCALE = 0.7;
    const float GRAIN_SEED = 31.0;
    const float UNEVEN_WEAR = 0.14;  // of roughness

    Slab plank = slab_at(point.yx, SIZE, 1.0);
    float plank_shade = 0.6 + 0.7 * plank.tone;
    float joint_shade = 0.25 + 0.75 * smoothstep(0.001, 0.004, plank.from_joint);
    material.colour *= grain(point * GRAIN_SCALE + plank.tone * GRAIN_SEED) * plank_shade * joint_shade;
    material.roughness += UNEVEN_WEAR * plank.tone;
}

// Glass that is lit from below. It shines most where it is deepest.
void bottle(inout Material material, vec3 view) {
    const float EDGE_GLOW = 0.12;
    float depth = max(dot(material.normal, view), 0.0);
    material.glow *= EDGE_GLOW + depth * depth * depth;
}

// The town at night, through a window.
void skyline(inout Material material, vec2 point) {
    const float HOUSES_PER_METRE = 5.0;
    const float LOWEST_ROOF = 0.05;
    const float ROOF_RANGE = 0.55;
    const vec2 WINDOWS_PER_METRE = vec2(30.0, 22.0);
    const float DARK_WINDOWS = 0.7;  // as a share of them all
    const float WALL_SHARE = 0.4;    // of the way from one window to the next
    const vec3 LOW_SKY = vec3(0.13, 0.08, 0.2);
    const vec3 HIGH_SKY = vec3(0.015, 0.03, 0.11);
    const vec3 HOUSE = vec3(0.004, 0.006, 0.018);
    const vec3 LIT_WINDOW = vec3(0.9, 0.55, 0.2);

    float house = floor(point.x * HOUSES_PER_METRE);
    float roof = LOWEST_ROOF + ROOF_RANGE * hash(vec2(house, 1.0));
    vec2 grid = point * WINDOWS_PER_METRE;
    bool is_window = min(fract(grid.x), fract(grid.y)) >= WALL_SHARE;
    bool is_lit = hash(floor(grid)) >= DARK_WINDOWS;

    material.colour = vec3(0.0);
    material.glow = HOUSE;
    if (is_window && is_lit) material.glow += LIT_WINDOW;
    if (point.y > roof) material.glow = mix(LOW_SKY, HIGH_SKY, clamp(point.y, 0.0, 1.0));
}
