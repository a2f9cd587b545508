const float PI = 3.14159265;

float hash(vec2 p) {
    vec3 q = fract(p.xyx * vec3(0.1131, 0.1379, 0.1731));
    q += dot(q, q.yzx + 27.17);
    return fract((q.x + q.y) * q.z);
}

float noise(vec2 p) {
    vec2 cell = floor(p), f = smoothstep(0.0, 1.0, fract(p));
    return mix(mix(hash(cell), hash(cell + vec2(1, 0)), f.x), mix(hash(cell + vec2(0, 1)), hash(cell + 1.0), f.x), f.y);
}

// The signed distance to a box with rounded corners.
float box(vec2 p, vec2 half_size, float radius) {
    vec2 d = abs(p) - half_size + radius;
    return length(max(d, 0.0)) + min(max(d.x, d.y), 0.0) - radius;
}

// How much of this pixel lies where `edge` is negative.
float inside(float edge) { return clamp(0.5 - edge / max(fwidth(edge), 1e-6), 0.0, 1.0); }

// Point `index` of `count`, spread evenly over the unit disc and turned by `twist`.
vec2 disc_point(int index, int count, float twist) {
    float angle = 2.39996 * float(index) + 2.0 * PI * twist;
    return sqrt((float(index) + 0.5) / float(count)) * vec2(cos(angle), sin(angle));
}

// From light to display values. Very bright colours go white, as they do on film.
vec3 develop(vec3 light) {
    light += 0.045 * max(max(light.r, max(light.g, light.b)) - 1.0, 0.0);
    vec3 curved = light * (2.4 * light + 0.22) / (light * (2.35 * light + 0.85) + 0.22);
    return pow(clamp(curved, 0.0, 1.0), vec3(1.0 / 2.2));
}
