// Whatever moves. It is drawn on a clear layer, and hides itself behind the still picture.
#include "common.glsl"
#include "solid.glsl"
#include "lighting.glsl"
#include "face.glsl"

uniform sampler2D still;  // its alpha says how well each pixel mirrors
uniform sampler2D still_depths;
out vec4 result;

const float REFLECTION_GAIN = 1.7;
const float REFLECTION_FALLOFF = 1.5;  // for each metre above the surface
const float DEPTH_SLACK = 2e-5;
const vec3 VISOR_COLOUR = vec3(0.004);
const float FULLY_LIT = 1.0;

void main() {
    float opacity = 1.0;
#if MIRRORED
    if (place.z < 0.0) discard;
    opacity = texture(still, screen_place()).a * REFLECTION_GAIN / (1.0 + REFLECTION_FALLOFF * place.z);
#else
    if (gl_FragCoord.z > texture(still_depths, screen_place()).r + DEPTH_SLACK) discard;
#endif
    Material material = plain_material();
#if HAS_FACE
    if (finish_pattern() == FACE) {
        material.glow *= face(local.xz);
        material.colour = VISOR_COLOUR;
    }
#endif
    result = vec4(develop(shade(material, FULLY_LIT)), 1.0) * opacity;
}
