// Noise and distances, for any fragment shader. Lengths in all these shaders are in the room's metres.
const float PI = 3.14159265;
const float GOLDEN_ANGLE = 2.39996;  // rad

// A number from 0 to 1 that looks random. The factors mean nothing.
float hash(vec2 point) {
    vec3 scrambled = fract(point.xyx * vec3(0.1131, 0.1379, 0.1731));
    scrambled += dot(scrambled, scrambled.yzx + 27.17);
    return fract((scrambled.x + scrambled.y) * scrambled.z);
}

// Smooth bumps from 0 to 1, about one unit across.
float noise(vec2 point) {
    vec2 cell = floor(point);
    vec2 share = smoothstep(0.0, 1.0, fract(point));
    float below = mix(hash(cell), hash(cell + vec2(1, 0)), share.x);
    float above = mix(hash(cell + vec2(0, 1)), hash(cell + vec2(1, 1)), share.x);
    return mix(below, above, share.y);
}

// The distance to a box with rounded corners, which is negative inside it.
float box_distance(vec2 point, vec2 half_size, float radius) {
    vec2 past = abs(point) - half_size + radius;
    return length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - radius;
}

// How much of this pixel lies where `edge` is negative.
float inside(float edge) {
    float per_pixel = max(fwidth(edge), 1e-6);
    return clamp(0.5 - edge / per_pixel, 0.0, 1.0);
}

// Point `index` of `count`, spread evenly over the unit disc and rotated by `turns`.
vec2 disc_point(int index, int count, float turns) {
    float angle = GOLDEN_ANGLE * float(index) + 2.0 * PI * turns;
    float radius = sqrt((float(index) + 0.5) / float(count));
    return radius * vec2(cos(angle), sin(angle));
}
