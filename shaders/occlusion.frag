// Contact shadows: how much of the space around each point is filled.
#include "common.glsl"
uniform sampler2D depths;
uniform mat4 from_screen;
uniform vec3 eye;
uniform vec2 lens;  // the share of the picture that a metre covers, a metre away
in vec2 uv;
out vec4 result;

const float REACH = 0.2;

vec3 place_at(vec2 at) {
    vec4 p = from_screen * vec4(vec3(at, texture(depths, at).r) * 2.0 - 1.0, 1.0);
    return p.xyz / p.w;
}

void main() {
    vec3 place = place_at(uv), normal = normalize(cross(dFdx(place), dFdy(place)) + 1e-12);
    float filled = 0.0, twist = hash(gl_FragCoord.xy);
    for (int i = 0; i < SHADOW_TAPS; i++) {
        vec3 to = place_at(uv + disc_point(i, SHADOW_TAPS, twist) * lens * REACH / distance(eye, place)) - place;
        float far = length(to) + 1e-4;
        filled += max(dot(to, normal) / far - 0.15, 0.0) * (1.0 - smoothstep(0.5 * REACH, 2.0 * REACH, far));
    }
    filled *= 1.0 - smoothstep(0.48, 0.5, max(abs(uv.x - 0.5), abs(uv.y - 0.5)));  // nothing is known past the edge
    result = vec4(vec3(max(1.0 - 2.6 * filled / float(SHADOW_TAPS), 0.2)), 1.0);
}
