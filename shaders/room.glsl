// The room's materials.

// Grain that runs along p.y.
float grain(vec2 p) {
    float wander = noise(p * vec2(9.0, 1.6));
    float rings = abs(fract(p.x * 21.0 + 2.6 * wander) - 0.5) * 2.0;
    return 0.38 + 0.34 * rings + 0.3 * wander + 0.42 * noise(p * vec2(260.0, 6.0));
}

// Courses of bricks or planks: the distance to the nearest joint, the way to it, and a number per piece.
vec4 courses(vec2 p, vec2 size, float stagger) {
    float course = floor(p.y / size.y);
    p.x += size.x * (0.5 * course + stagger * hash(vec2(course, 3.0)));
    vec2 within = (fract(p / size) - 0.5) * size, joint = size / 2.0 - abs(within);
    vec2 way = sign(within) * (joint.x < joint.y ? vec2(1, 0) : vec2(0, 1));
    return vec4(min(joint.x, joint.y), way, hash(floor(p / size) * 7.3));
}

void bricks(inout Material m, vec2 p) {
    vec4 piece = courses(p, vec2(0.21, 0.075), 0.0);
    float pitted = noise(p * 70.0), face = smoothstep(0.002, 0.007 + 0.003 * pitted, piece.x);
    m.colour *= mix(vec3(0.3), vec3(0.55 + 0.7 * piece.w) * (0.8 + 0.35 * pitted), face);
    vec2 tilt = piece.yz * (1.0 - smoothstep(0.004, 0.013, piece.x)) * 0.7 + (pitted - 0.5) * 0.12;
    m.normal = normalize(m.normal + vec3(tilt.x, 0.0, tilt.y));
}

void planks(inout Material m, vec2 p) {
    vec4 piece = courses(p.yx, vec2(1.5, 0.14), 1.0);
    m.colour *= grain(p * 0.7 + piece.w * 31.0) * (0.6 + 0.7 * piece.w) * (0.25 + 0.75 * smoothstep(0.001, 0.004, piece.x));
    m.roughness += 0.14 * piece.w;
}

// Glass that is lit from below.
void bottle(inout Material m, vec3 view) {
    float depth = max(dot(m.normal, view), 0.0);
    m.glow *= 0.12 + depth * depth * depth;
}

// The town at night, through a window.
void skyline(inout Material m, vec2 p) {
    float roof = 0.05 + 0.55 * hash(vec2(floor(p.x * 5.0), 1.0));
    vec2 pane = p * vec2(30.0, 22.0);
    float is_lit = step(0.7, hash(floor(pane))) * step(0.4, min(fract(pane.x), fract(pane.y)));
    m.glow = p.y > roof ? mix(vec3(0.13, 0.08, 0.2), vec3(0.015, 0.03, 0.11), clamp(p.y, 0.0, 1.0))
                        : vec3(0.004, 0.006, 0.018) + is_lit * vec3(0.9, 0.55, 0.2);
    m.colour = vec3(0.0);
}
