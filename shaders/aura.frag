// The glow of moving things or, flattened onto the table, their shadows. Both are blurred afterwards.
#include "solid.glsl"
uniform sampler2D still;
uniform sampler2D still_depths;
uniform bool is_shadow;
out vec4 result;

const float SHADOW_OPACITY = 0.5;
const float GLOW = 0.6;
const float DEPTH_SLACK = 1e-4;
const float LEAST_MIRRORING = 0.01;  // only the playing surface mirrors

void main() {
    bool is_hidden = place.z < 0.0;
    if (is_shadow) {
        float on_surface = step(LEAST_MIRRORING, texture(still, screen_place()).a);
        result = vec4(0.0, 0.0, 0.0, SHADOW_OPACITY * on_surface);
    } else {
        float scenery_depth = texture(still_depths, screen_place()).r;
        is_hidden = is_hidden || gl_FragCoord.z > scenery_depth + DEPTH_SLACK;
        result = vec4(colour * min(finish_glow(), 1.0) * GLOW, 0.0);
    }
    if (is_hidden) discard;
}
