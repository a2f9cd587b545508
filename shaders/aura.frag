// The glow of moving things or, flattened onto the table, their shadows. Both are blurred afterwards.
#include "solid.glsl"
uniform sampler2D still;
uniform sampler2D still_depths;
uniform bool is_shadow;
out vec4 result;

void main() {
    if (place.z < 0.0) discard;
    if (!is_shadow && gl_FragCoord.z > texture(still_depths, screen_place()).r + 1e-4) discard;
    float on_surface = step(0.01, texture(still, screen_place()).a);
    result = is_shadow ? vec4(0.0, 0.0, 0.0, 0.5 * on_surface)
                       : vec4(colour * min(finish.z, 1.0) * (int(finish.w) == FACE ? 0.12 : 0.6), 0.0);
}
