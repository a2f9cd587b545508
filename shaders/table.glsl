// The table's surface and rails, shaded from a map of the distances to its pieces.
uniform sampler2D field;
uniform sampler2D zones;  // the distances to ice and to cloth
// These two are not constants, or a change of table would wait for a new shader.
uniform bool has_zones;
uniform int hole_steps;  // down a line of sight into a hole
uniform vec2 field_half_size;
uniform vec2 half_size;  // of the playing surface
uniform float border;    // the thickness of the outer walls
uniform float rail_height;
uniform float corner_radius;
uniform vec4 corner_ends;  // how far from the middle each curve ends: near left, near right, far left, far right
uniform vec2 near_goal;  // its centre and half width
uniform vec2 far_goal;
uniform vec3 markings;
uniform vec3 side_colours[2];  // near and far

// To the nearest piece of each kind, and negative inside it.
struct Distances {
    float wall;
    float open_floor;
    float hole;
    float obstacle;
};

// To what fills the nearest rounded corner, and negative inside it.
float corner_distance(vec2 point) {
    vec2 ends = point.y < 0.0 ? corner_ends.xy : corner_ends.zw;
    float end = point.x < 0.0 ? ends.x : ends.y;
    vec2 short_of = vec2(end - abs(point.x), -box_distance(point, half_size, corner_radius));
    return length(max(short_of, 0.0)) + min(max(short_of.x, short_of.y), 0.0);
}

vec2 on_field(vec2 point) { return point / field_half_size * 0.5 + 0.5; }

Distances distances_at(vec2 point) {
    vec4 channels = texture(field, on_field(point));
    float corner = corner_distance(point);
    return Distances(min(channels.r, corner), max(channels.g, -corner), channels.b, channels.a);
}

// Each half's lights have its side's colour, and go grey towards the centre line.
vec3 trim_colour() {
    const vec3 GREY = vec3(0.45);
    const float FULL_FROM = 0.25;  // of the way to the end
    float along = place.y / half_size.y;
    vec3 side_colour = side_colours[along < 0.0 ? 0 : 1];
    return mix(GREY, side_colour, smoothstep(0.0, FULL_FROM, abs(along)));
}

// How much of this pixel a line covers, whose middle is `offset` away.
float stripe(float offset, float width) { return inside(abs(offset) - width / 2.0); }

vec2 nearer_goal() { return place.y < 0.0 ? near_goal : far_goal; }

float from_goal_line() { return half_size.y - abs(place.y); }

// The centre spot, circle and line.
float centre_markings() {
    const float LARGEST_CIRCLE = 0.17;
    const float CIRCLE_SHARE = 0.3;  // of the table's width
    const float CIRCLE_LINE_WIDTH = 0.008;
    const float CENTRE_LINE_WIDTH = 0.009;
    const float SPOT_RADIUS = 0.014;

    float from_centre = length(place.xy);
    float radius = min(LARGEST_CIRCLE, CIRCLE_SHARE * half_size.x);
    float circle = stripe(from_centre - radius, CIRCLE_LINE_WIDTH);
    float spot = inside(from_centre - SPOT_RADIUS);
    float line = stripe(place.y, CENTRE_LINE_WIDTH) * inside(radius - from_centre);
    return max(max(circle, spot), line);
}

// The distance to the crease: a half circle round the goal, or a straight line if the goal is very wide.
float crease_distance() {
    const float VERY_WIDE = 0.7;  // of the table's width
    const float STRAIGHT_DEPTH = 0.22;
    const float CLEARANCE = 0.06;  // past the goal's posts

    float centre = nearer_goal().x;
    float half_width = nearer_goal().y;
    if (half_width > VERY_WIDE * half_size.x) return from_goal_line() - STRAIGHT_DEPTH;
    return length(vec2(place.x - centre, from_goal_line())) - half_width - CLEARANCE;
}

// The crease, and a fainter line a third of the way to each end.
float side_markings(float crease) {
    const float CREASE_LINE_WIDTH = 0.008;
    const float CREASE_LINE_OPACITY = 0.6;  // a brighter line would break the outline of a paddle that stands on it
    const float THIRD_LINE_WIDTH = 0.005;
    const float THIRD_LINE_OPACITY = 0.6;
    float third_line = stripe(abs(place.y) - half_size.y / 3.0, THIRD_LINE_WIDTH);
    return max(CREASE_LINE_OPACITY * stripe(crease, CREASE_LINE_WIDTH), THIRD_LINE_OPACITY * third_line);
}

// The shade of the bare surface: mottled, pricked with air holes, and paler in the crease.
float surface_shade(float crease) {
    const vec2 MOTTLES_PER_METRE = vec2(5.0, 3.0);
    const float MOTTLING = 0.1;
    const float AIR_HOLES_PER_METRE = 24.0;
    const float AIR_HOLE_RADIUS = 0.0017;
    const float AIR_HOLE_DARKENING = 0.8;
    const float CREASE_LIGHTENING = 0.18;

    float mottle = (1.0 - MOTTLING / 2.0) + MOTTLING * noise(place.xy * MOTTLES_PER_METRE);
    float from_air_hole = length(fract(place.xy * AIR_HOLES_PER_METRE) - 0.5) / AIR_HOLES_PER_METRE;
    float air_hole = inside(from_air_hole - AIR_HOLE_RADIUS);
    return mottle * (1.0 - AIR_HOLE_DARKENING * air_hole) * (1.0 + CREASE_LIGHTENING * inside(crease));
}

// How much of this pixel is on one of a web of cracks, whose cells are about one unit across.
float cracks(vec2 point, float width) {
    float nearest = 8.0;
    float second = 8.0;
    for (int row = -1; row <= 1; row++) {
        for (int column = -1; column <= 1; column++) {
            vec2 cell = floor(point) + vec2(column, row);
            float from_seed = distance(point, cell + vec2(hash(cell), hash(cell + 31.0)));
            second = min(second, max(nearest, from_seed));
            nearest = min(nearest, from_seed);
        }
    }
    return 1.0 - smoothstep(0.0, width, second - nearest);
}

// Clear and blue in its depths, crazed, and white with frost along its edge. It is dark enough to show the puck.
vec3 ice_colour(float from_edge) {
    const vec3 DEEP = vec3(0.035, 0.15, 0.27);
    const vec3 CLOUDY = vec3(0.1, 0.27, 0.39);
    const vec3 FROST = vec3(0.55, 0.72, 0.82);
    const vec2 CLOUDS_PER_METRE = vec2(9.0, 5.0);
    const float FLOES_PER_METRE = 7.0;
    const float CRACK_WIDTH = 0.035;  // of a floe
    const float CRACK_OPACITY = 0.55;
    const float WANDER = 0.22;  // of a floe, by which a crack strays from the straight
    const float KINKS_PER_METRE = 30.0;
    const float CRYSTALS_PER_METRE = 110.0;
    const float FROST_REACH = 0.014;

    float cloud = noise(place.xy * CLOUDS_PER_METRE);
    vec2 crooked = place.xy * FLOES_PER_METRE + WANDER * noise(place.xy * KINKS_PER_METRE);
    float crack = CRACK_OPACITY * cracks(crooked, CRACK_WIDTH) * noise(crooked);
    float crystals = 0.4 + noise(place.xy * CRYSTALS_PER_METRE);
    float frost = exp(-max(from_edge, 0.0) / (FROST_REACH * crystals));
    return mix(mix(DEEP, CLOUDY, cloud), FROST, max(crack, frost));
}

// Woven baize, with a stitched hem.
vec3 cloth_colour(float from_edge) {
    const vec3 GREEN = vec3(0.02, 0.16, 0.045);
    const vec3 RED = vec3(0.22, 0.015, 0.03);
    const vec3 THREAD = vec3(0.6, 0.5, 0.28);
    const float THREADS_PER_METRE = 75.0;
    const float WEAVE = 0.2;
    const float NAP_PER_METRE = 140.0;
    const float NAP = 0.35;
    const float HEM_WIDTH = 0.016;
    const float HEM_SHADE = 0.55;
    const float STITCH_WIDTH = 0.0035;
    const float STITCHES_PER_METRE = 45.0;
    const float STITCH_SHARE = 0.62;

    bool is_table_green = colour.g > max(colour.r, colour.b);
    vec2 threads = sin(2.0 * PI * THREADS_PER_METRE * place.xy);
    float nap = NAP * (noise(place.xy * NAP_PER_METRE) - 0.5);
    vec3 woven = (is_table_green ? RED : GREEN) * (1.0 + WEAVE * threads.x * threads.y + nap);
    woven *= mix(HEM_SHADE, 1.0, smoothstep(0.0, HEM_WIDTH, from_edge));

    vec2 across_hem = vec2(dFdx(from_edge), dFdy(from_edge));
    bool runs_along_y = abs(dot(across_hem, vec2(dFdy(place.y), -dFdx(place.y))))
        > abs(dot(across_hem, vec2(dFdy(place.x), -dFdx(place.x))));
    float stitch = stripe(fract((runs_along_y ? place.y : place.x) * STITCHES_PER_METRE) - 0.5, STITCH_SHARE);
    return mix(woven, THREAD, stitch * stripe(from_edge - HEM_WIDTH, STITCH_WIDTH));
}

// Lays ice and cloth on the surface. Returns how much of this pixel is cloth.
float lay_zones(inout Material material) {
    const float OVERLAP = 0.001;  // so that two zones that touch have no gap
    const float ICE_ROUGHNESS = 0.4;
    vec2 to_zones = texture(zones, on_field(place.xy)).rg - OVERLAP;
    float ice = inside(to_zones.r);
    float cloth = inside(to_zones.g);
    material.colour = mix(material.colour, ice_colour(-to_zones.r), ice);
    material.colour = mix(material.colour, cloth_colour(-to_zones.g), cloth);
    material.roughness = mix(mix(material.roughness, ICE_ROUGHNESS, ice), 1.0, cloth);
    return cloth;
}

// The light of the rails and the goals spills on the surface, and the coloured lines shine.
void light_surface(inout Material material, float from_rail, float coloured) {
    const float DARKENING = 0.85;  // beside a rail, so that the light's own colour shows
    const float DARKENING_REACH = 0.05;
    const float CLOSE_SPILL = 0.4;
    const float CLOSE_REACH = 0.024;
    const float WIDE_SPILL = 0.09;
    const float WIDE_REACH = 0.075;
    const float MAP_REACH = 0.3;  // the spill must end where the map of distances does
    const float LINE_GLOW = 0.4;
    const float GOAL_SPILL = 0.3;
    const float GOAL_REACH = 0.05;

    material.colour *= 1.0 - DARKENING * exp(-from_rail / DARKENING_REACH);
    float on_map = 1.0 - smoothstep(MAP_REACH / 2.0, MAP_REACH, from_rail);
    float close_spill = CLOSE_SPILL * exp(-from_rail / CLOSE_REACH);
    float wide_spill = WIDE_SPILL * exp(-from_rail / WIDE_REACH) * on_map;
    material.glow = trim_colour() * (close_spill + wide_spill + LINE_GLOW * coloured);

    float beside_goal = max(abs(place.x - nearer_goal().x) - nearer_goal().y, 0.0);
    float from_goal = length(vec2(beside_goal, from_goal_line()));
    material.glow += trim_colour() * GOAL_SPILL * exp(-from_goal / GOAL_REACH);
}

// Hazard stripes round each hole.
void paint_rim(inout Material material, float from_hole) {
    const float WIDTH = 0.016;
    const float STRIPES_PER_METRE = 22.0;
    const vec3 DARK = vec3(0.01);
    const vec3 PALE = vec3(0.75, 0.72, 0.68);
    float rim = stripe(from_hole - WIDTH / 2.0, WIDTH);
    float hazard = stripe(fract((place.x + place.y) * STRIPES_PER_METRE) - 0.5, 0.5);
    material.colour = mix(material.colour, mix(DARK, PALE, hazard), rim);
}

// A hole is a shaft: follow the line of sight down to where it meets the side. The deeper, the darker.
vec3 shaft_light(vec3 view) {
    const float STEP_DEPTH = 0.008;
    const vec3 AT_THE_TOP = vec3(0.11, 0.025, 0.012);
    const float DIMMING = 0.55;  // for each step

    float open_steps = 0.0;
    for (int steps = 1; steps <= hole_steps; steps++) {
        vec2 point = place.xy - view.xy / view.z * STEP_DEPTH * float(steps);
        open_steps += 1.0 - smoothstep(-STEP_DEPTH / 2.0, STEP_DEPTH, distances_at(point).hole);
    }
    return AT_THE_TOP * exp(-DIMMING * open_steps);
}

// Returns its gloss, which is 0 on cloth, in a hole or deep in a goal, and 1 elsewhere.
float surface(inout Material material, vec3 view) {
    const float LINE_SHADE = 0.7;
    const float HOLE_OVERLAP = 0.001;  // so that two holes that touch have no seam
    const float GOAL_DEPTH = 0.6;      // to where a goal is black, as a share of the border
    const float GLARE = 0.3;           // more would hide the puck

    Distances to = distances_at(place.xy);
    float crease = crease_distance();
    float coloured = side_markings(crease);
    material.colour *= surface_shade(crease);
    float matte = 0.0;
    if (has_zones) matte = lay_zones(material);
    material.colour = mix(material.colour, trim_colour() * LINE_SHADE, coloured);
    material.colour = mix(material.colour, markings, centre_markings());
    light_surface(material, min(to.wall, to.obstacle), coloured);
    paint_rim(material, to.hole);

    float in_hole = inside(to.hole - HOLE_OVERLAP);
    float in_goal = smoothstep(0.0, GOAL_DEPTH * border, -from_goal_line());
    float gloss = (1.0 - in_hole) * (1.0 - in_goal);
    material.colour *= gloss;
    material.glare = GLARE * gloss * (1.0 - matte);
    material.glow = material.glow * gloss + in_hole * shaft_light(view);
    return gloss * (1.0 - matte);
}

// The walls are square, and the cabinet's corners are round.
bool is_past_cabinet() {
    const float CORNER_RADIUS = 0.9;  // as a share of the border, as in the cabinet's mesh
    return box_distance(place.xy, half_size + border, CORNER_RADIUS * border) > 0.0;
}

// How far a point is inside a wall or an obstacle.
float from_floor_at(vec2 point) {
    Distances to = distances_at(point);
    return max(to.open_floor, -to.obstacle);
}

vec2 away_from_floor() {
    const float STEP = 0.002;
    float along_x = from_floor_at(place.xy + vec2(STEP, 0.0)) - from_floor_at(place.xy - vec2(STEP, 0.0));
    float along_y = from_floor_at(place.xy + vec2(0.0, STEP)) - from_floor_at(place.xy - vec2(0.0, STEP));
    return vec2(along_x, along_y) / (2.0 * STEP);
}

// Wood, edged with metal along the floor, with strips of light in the top and the side.
void rail(inout Material material) {
    const float EDGING_WIDTH = 0.72;  // as a share of the rail's height
    const vec3 EDGING_COLOUR = vec3(0.42, 0.42, 0.45);
    const float EDGING_METAL = 0.55;
    const float GROOVE_WIDTH = 0.012;  // the wood is darker beside the edging
    const float GROOVE_SHADE = 0.55;
    const float INNER_BEVEL_ENDS = 0.45;  // these three are shares of the way across the edging
    const float OUTER_BEVEL_STARTS = 0.65;
    const float TOP_LIGHT_ENDS = 0.22;
    const float BEVEL_SLOPE = 0.9;
    const float TOP_LIGHT_GLOW = 2.4;
    const float SIDE_LIGHT_HEIGHT = 0.45;  // these two are shares of the rail's height
    const float SIDE_LIGHT_WIDTH = 0.13;
    const float SIDE_LIGHT_GLOW = 1.6;
    const float SIDE_GLOW = 0.12;

    float from_floor = from_floor_at(place.xy);
    float edging_width = EDGING_WIDTH * rail_height;
    vec2 outward = away_from_floor();
    vec2 beyond = abs(place.xy) - half_size;
    bool is_end_wall = beyond.y > beyond.x && beyond.y > -corner_radius;
    material.colour *= grain(is_end_wall ? place.yx : place.xy);
    float past_groove = smoothstep(0.0, GROOVE_WIDTH, from_floor - edging_width);
    material.colour *= GROOVE_SHADE + (1.0 - GROOVE_SHADE) * past_groove;

    float edging = inside(from_floor - edging_width);
    bool is_top = material.normal.z > 0.5;
    if (is_top) {
        float across = from_floor / edging_width;
        float bevels = smoothstep(OUTER_BEVEL_STARTS, 1.0, across) + smoothstep(0.0, INNER_BEVEL_ENDS, across);
        float slope = edging * (bevels - 1.0);
        material.normal = normalize(material.normal + vec3(outward * slope * BEVEL_SLOPE, 0.0));
        material.glow = trim_colour() * TOP_LIGHT_GLOW * inside(across - TOP_LIGHT_ENDS);
    } else {
        float side_light = stripe(place.z / rail_height - SIDE_LIGHT_HEIGHT, SIDE_LIGHT_WIDTH);
        material.glow = trim_colour() * edging * (SIDE_GLOW + SIDE_LIGHT_GLOW * side_light);
    }
    material.colour = mix(material.colour, EDGING_COLOUR, edging);
    material.metal = EDGING_METAL * edging;
}
