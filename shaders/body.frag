// The puck, the paddles and the moving blocks.
#include "common.glsl"
#include "tone_map.glsl"
#include "mesh.glsl"
#include "lighting.glsl"
#include "impostor.glsl"
out vec4 result;

const float FULLY_LIT = 1.0;

void main() {
    float opacity = opacity_at(place.z);
    result = vec4(tone_map(shade(plain_material(), FULLY_LIT)), 1.0) * opacity;
#if MIRRORED
    if (place.z < 0.0) discard;
#endif
}
