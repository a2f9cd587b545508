// The table's surface and rails, shaded from a map of the distances to its shapes.
uniform sampler2D field;  // to the nearest wall, floor, hole and obstacle
uniform vec2 field_size;
uniform vec2 half_size;
uniform vec2 frame_size;  // the walls' thickness and height
uniform vec4 goals;       // centre and half width of the near one, then of the far one
uniform vec3 markings;
uniform vec3 side_colours[2];

vec4 distances(vec2 p) { return texture(field, p / field_size * 0.5 + 0.5); }

vec3 trim_colour(float y) {
    float along = y / half_size.y;
    return mix(vec3(0.45), side_colours[along < 0.0 ? 0 : 1], smoothstep(0.0, 0.25, abs(along)));
}

float stripe(float offset, float width) { return inside(abs(offset) - width / 2.0); }

// Returns how well it mirrors.
float surface(inout Material m, vec3 view) {
    vec2 p = place.xy;
    vec4 to = distances(p);
    to.r = min(to.r, to.a);
    vec3 trim = trim_colour(p.y);
    vec2 goal = p.y < 0.0 ? goals.xy : goals.zw;
    float from_end = half_size.y - abs(p.y), ring = min(0.17, 0.3 * half_size.x);

    float white = max(stripe(length(p) - ring, 0.008), inside(length(p) - 0.014));
    white = max(white, stripe(p.y, 0.009) * inside(ring - length(p)));
    float crease = goal.y > 0.7 * half_size.x ? from_end - 0.22 : length(vec2(p.x - goal.x, from_end)) - goal.y - 0.06;
    float coloured = max(stripe(crease, 0.008), 0.6 * stripe(abs(p.y) - half_size.y / 3.0, 0.005));
    float air_hole = inside(length(fract(p * 24.0) - 0.5) / 24.0 - 0.0017);

    m.colour *= (0.95 + 0.1 * noise(p * vec2(5.0, 3.0))) * (1.0 - 0.8 * air_hole) * (1.0 + 0.18 * inside(crease));
    m.colour = mix(mix(m.colour, trim * 0.7, coloured), markings, white);
    m.colour *= 1.0 - 0.85 * exp(-to.r / 0.05);  // so that the trim's own colour shows
    m.glow = trim * (0.4 * exp(-to.r / 0.024) + 0.09 * exp(-to.r / 0.075) * (1.0 - smoothstep(0.15, 0.3, to.r)) + 0.4 * coloured);
    m.glow += trim * 0.3 * exp(-length(vec2(max(abs(p.x - goal.x) - goal.y, 0.0), from_end)) / 0.05);

    // A hole is a shaft: follow the line of sight down to where it meets the side.
    float rim = stripe(to.b - 0.008, 0.016), hazard = stripe(fract((p.x + p.y) * 22.0) - 0.5, 0.5);
    m.colour = mix(m.colour, mix(vec3(0.01), vec3(0.75, 0.72, 0.68), hazard), rim);
    float depth = 0.0;
    for (int i = 1; i <= HOLE_STEPS; i++)
        depth += 1.0 - smoothstep(-0.004, 0.008, distances(p - view.xy / view.z * 0.008 * float(i)).b);
    float open = inside(to.b - 0.001), sunk = smoothstep(0.0, 0.6 * frame_size.x, -from_end);
    float solid = (1.0 - open) * (1.0 - sunk);
    m.colour *= solid;
    m.glare = 0.3 * solid;  // glare would hide the puck
    m.glow = m.glow * solid + open * vec3(0.11, 0.025, 0.012) * exp(-0.55 * depth);
    return solid;
}

float from_floor_at(vec2 p) {
    vec4 to = distances(p);
    return max(to.g, -to.a);
}

// Wood, edged with metal along the floor, with a strip of light in the side.
void rail(inout Material m) {
    float from_floor = from_floor_at(place.xy), band = 0.72 * frame_size.y;
    vec2 texel = vec2(0.002, 0.0);
    vec2 outward = vec2(from_floor_at(place.xy + texel) - from_floor_at(place.xy - texel),
                        from_floor_at(place.xy + texel.yx) - from_floor_at(place.xy - texel.yx)) / 0.004;
    vec2 beyond = abs(place.xy) - half_size;
    m.colour *= grain(beyond.y > beyond.x && beyond.y > 0.0 ? place.yx : place.xy);
    m.colour *= 0.55 + 0.45 * smoothstep(0.0, 0.012, from_floor - band);

    float is_metal = inside(from_floor - band);
    if (m.normal.z > 0.5) {
        float across = from_floor / band;
        float slope = is_metal * (smoothstep(0.65, 1.0, across) + smoothstep(0.0, 0.45, across) - 1.0);
        m.normal = normalize(m.normal + vec3(outward * slope * 0.9, 0.0));
        m.glow = trim_colour(place.y) * 2.4 * inside(across - 0.22);
    } else {
        m.glow = trim_colour(place.y) * is_metal * (0.12 + 1.6 * stripe(place.z / frame_size.y - 0.45, 0.13));
    }
    m.colour = mix(m.colour, vec3(0.42, 0.42, 0.45), is_metal);
    m.metal = 0.55 * is_metal;
}
