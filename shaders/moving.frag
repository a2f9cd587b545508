// Whatever moves. It is drawn on a clear layer, and hides itself behind the still picture.
#include "common.glsl"
#include "solid.glsl"
#include "lighting.glsl"
#include "face.glsl"

uniform sampler2D still;
uniform sampler2D still_depths;
out vec4 result;

void main() {
    float opacity = 1.0;
#if MIRRORED
    if (place.z < 0.0) discard;
    opacity = texture(still, screen_place()).a * 1.7 / (1.0 + 1.5 * place.z);
#else
    if (gl_FragCoord.z > texture(still_depths, screen_place()).r + 2e-5) discard;
#endif
    Material m = Material(colour, normalize(normal), finish.x, finish.y, colour * finish.z, 1.0);
    if (HAS_FACE == 1 && int(finish.w) == FACE) {
        m.glow *= face(local.xz);
        m.colour = vec3(0.004);
    }
    result = vec4(develop(shade(m, place, 1.0)), 1.0) * opacity;
}
