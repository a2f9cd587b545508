// The room and the table. They are drawn once for each view, so they can afford to be rich.
#include "common.glsl"
#include "mesh.glsl"
#include "lighting.glsl"
#include "room.glsl"
#include "table.glsl"

uniform sampler2DShadow shadows;
uniform mat4 lamp_camera;
uniform sampler2D reflection;  // the same scenery, mirrored in the playing surface
uniform vec2 shaded_places[PATRONS];
uniform bool is_mirrored;
out vec4 result;  // light, and how well it mirrors moving things

const float LOWEST_MIRRORED = 0.0005;
const float HIGHEST_MIRRORED = 1.1;  // the bulbs over that would look like pucks

// The share of the overhead lamp that this fragment sees.
float lit_share() {
    const float LIFT = 0.008;  // off the surface, which must not shade itself
    const float DEPTH_SLACK = 0.0004;
    const float SLACK_PER_SOFTNESS = 0.25;
    const float LEAST_SOFTNESS = 0.0011;  // as a share of the map of shadows
    const float SOFTENING = 0.011;        // likewise, for each metre under the table
    const float UNDERSIDE = -0.05;

    vec4 lamp_clip = lamp_camera * vec4(place + normalize(normal) * LIFT, 1.0);
    vec3 on_map = lamp_clip.xyz / lamp_clip.w * 0.5 + 0.5;
    bool is_off_map = lamp_clip.w <= 0.0 || any(greaterThan(abs(on_map.xy - 0.5), vec2(0.5)));
    if (is_off_map) return 1.0;

    // The further below the table's top, the further from whatever casts the shadow, and the softer.
    float softness = LEAST_SOFTNESS + SOFTENING * clamp(UNDERSIDE - place.z, 0.0, 1.0);
    float slack = SLACK_PER_SOFTNESS * softness + DEPTH_SLACK;
    float turns = hash(gl_FragCoord.xy);
    float lit_taps = 0.0;
    for (int tap = 0; tap < SHADOW_TAPS; tap++) {
        vec2 offset = disc_point(tap, SHADOW_TAPS, turns) * softness;
        lit_taps += textureLod(shadows, on_map + vec3(offset, -slack), 0.0);
    }
    return lit_taps / float(SHADOW_TAPS);
}

// Adds the scenery's reflection to the playing surface. Returns how well it mirrors.
float polish(inout Material material, vec3 view, float gloss) {
    const float SQUARE_ON = 0.1;
    const float EDGE_ON = 0.5;  // this much more
    const float BRIGHTEST = 2.0;
    const float GAIN = 0.6;
    float grazing = 1.0 - view.z;
    float mirroring = gloss * (SQUARE_ON + EDGE_ON * grazing * grazing * grazing);
    material.glow += min(texture(reflection, screen_place()).rgb, BRIGHTEST) * mirroring * GAIN;
    return mirroring;
}

// The share of the light that reaches the floor past the patrons.
float past_patrons() {
    const float DARKEST = 0.2;
    const float SQUARED_REACH = 0.19;
    float nearest = SQUARED_REACH;
    for (int patron = 0; patron < PATRONS; patron++) {
        vec2 away = place.xy - shaded_places[patron];
        nearest = min(nearest, dot(away, away));
    }
    return mix(DARKEST, 1.0, smoothstep(0.0, SQUARED_REACH, nearest));
}

void main() {
    bool is_unseen = is_mirrored && (place.z < LOWEST_MIRRORED || place.z > HIGHEST_MIRRORED);
    Material material = plain_material();
    vec3 view = normalize(eye - place);
    float mirroring = 0.0;
#if PATTERN == SURFACE
    float gloss = surface(material, view);
    mirroring = polish(material, view, gloss);
#elif PATTERN == RAIL
    is_unseen = is_unseen || is_past_cabinet();
    rail(material);
#elif PATTERN == BRICKS
    bricks(material, place.xz);
#elif PATTERN == PLANKS
    planks(material, place.xy);
#else
    if (mesh_pattern() == WOOD) wood(material);
    if (mesh_pattern() == BOTTLE) bottle(material, view);
    if (mesh_pattern() == SKYLINE) skyline(material, place.xz);
#endif
    result = vec4(shade(material, lit_share()), mirroring);
#if PATTERN == PLANKS
    result.rgb *= past_patrons();
#endif
    if (is_unseen) discard;  // last, since derivatives after it would be undefined
}
