// The room and the table. They are drawn once per view, so they can afford to be rich.
#include "common.glsl"
#include "solid.glsl"
#include "lighting.glsl"
#include "room.glsl"
#include "table.glsl"

uniform sampler2DShadow shadows;
uniform mat4 lamp_camera;
uniform sampler2D reflection;
uniform bool is_mirrored;
out vec4 result;  // light, and how well it mirrors moving things

float lit_share(vec3 n) {
    vec4 seen = lamp_camera * vec4(place + n * 0.008, 1.0);
    vec3 at = seen.xyz / seen.w * 0.5 + 0.5;
    if (seen.w <= 0.0 || any(greaterThan(abs(at.xy - 0.5), vec2(0.5)))) return 1.0;
    // The further below the table's top, the further from whatever casts the shadow, and the softer.
    float softness = 0.0011 + 0.011 * clamp(-place.z - 0.05, 0.0, 1.0), twist = hash(gl_FragCoord.xy), sum = 0.0;
    for (int i = 0; i < SHADOW_TAPS; i++)
        sum += texture(shadows, at + vec3(disc_point(i, SHADOW_TAPS, twist) * softness, -0.25 * softness - 0.0004));
    return sum / float(SHADOW_TAPS);
}

void main() {
    if (is_mirrored && place.z < 0.0005) discard;
    Material m = Material(colour, normalize(normal), finish.x, finish.y, colour * finish.z, 1.0);
    vec3 view = normalize(eye - place);
    float mirroring = 0.0;
#if PATTERN == SURFACE
    float gloss = surface(m, view), grazing = 1.0 - view.z;
    mirroring = gloss * (0.1 + 0.5 * grazing * grazing * grazing);
    m.glow += min(texture(reflection, screen_place()).rgb, 2.0) * mirroring * 0.6;
#elif PATTERN == RAIL
    if (box(place.xy, half_size + frame_size.x, 0.9 * frame_size.x) > 0.0) discard;
    rail(m);
#elif PATTERN == BRICKS
    bricks(m, place.xz);
#elif PATTERN == PLANKS
    planks(m, place.xy);
#else
    int pattern = int(finish.w);
    if (pattern == WOOD) m.colour *= grain(abs(m.normal.y) > abs(m.normal.x) ? vec2(place.y + place.z, place.x) : vec2(place.x + place.z, place.y));
    if (pattern == BOTTLE) bottle(m, view);
    if (pattern == SKYLINE) skyline(m, place.xz);
#endif
    result = vec4(shade(m, place, lit_share(normalize(normal))), mirroring);
}
