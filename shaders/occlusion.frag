// Contact shadows: how open the space around each point is.
#include "common.glsl"
uniform sampler2D depths;
uniform mat4 from_screen;
uniform vec3 eye;
uniform vec2 lens;  // the share of the picture that a metre covers, a metre away
in vec2 uv;
out vec4 result;

const float REACH = 0.2;
const float LEAST_RISE = 0.15;  // as a sine: a flat surface must not shade itself
const float DARKENING = 2.6;
const float DARKEST = 0.2;
const float FADES_FROM = 0.48;  // from the middle of the picture, since nothing is known past its edge

vec3 place_at(vec2 on_screen) {
    vec3 clip = vec3(on_screen, texture(depths, on_screen).r) * 2.0 - 1.0;
    vec4 place = from_screen * vec4(clip, 1.0);
    return place.xyz / place.w;
}

void main() {
    vec3 place = place_at(uv);
    vec3 normal = normalize(cross(dFdx(place), dFdy(place)) + 1e-12);
    float turns = hash(gl_FragCoord.xy);
    float filled = 0.0;
    for (int tap = 0; tap < SHADOW_TAPS; tap++) {
        vec2 offset = disc_point(tap, SHADOW_TAPS, turns) * lens * REACH / distance(eye, place);
        vec3 to_neighbour = place_at(uv + offset) - place;
        float away = length(to_neighbour) + 1e-4;
        float rise = dot(to_neighbour, normal) / away;
        float nearness = 1.0 - smoothstep(0.5 * REACH, 2.0 * REACH, away);
        filled += max(rise - LEAST_RISE, 0.0) * nearness;
    }
    vec2 from_middle = abs(uv - 0.5);
    filled *= 1.0 - smoothstep(FADES_FROM, 0.5, max(from_middle.x, from_middle.y));
    float openness = max(1.0 - DARKENING * filled / float(SHADOW_TAPS), DARKEST);
    result = vec4(vec3(openness), 1.0);
}
