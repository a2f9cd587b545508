// The glow of moving things or, flattened onto the table, their shadows. Both are blurred afterwards.
#include "mesh.glsl"
uniform sampler2D scenery;
uniform sampler2D scenery_depths;
uniform bool is_shadow;
out vec4 result;

const float SHADOW_OPACITY = 0.5;
const float GLOW = 0.6;
const float DEPTH_SLACK = 1e-4;
const float LEAST_MIRRORING = 0.01;  // only the playing surface mirrors

void main() {
    bool is_hidden = place.z < 0.0;
    if (is_shadow) {
        float on_surface = step(LEAST_MIRRORING, texture(scenery, screen_place()).a);
        result = vec4(0.0, 0.0, 0.0, SHADOW_OPACITY * on_surface);
    } else {
        float scenery_depth = texture(scenery_depths, screen_place()).r;
        is_hidden = is_hidden || gl_FragCoord.z > scenery_depth + DEPTH_SLACK;
        result = vec4(colour * min(mesh_glow(), 1.0) * GLOW, 0.0);
    }
    if (is_hidden) discard;
}
