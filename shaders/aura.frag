// The glow of moving things or, flattened onto the table, their shadows. Both are blurred afterwards.
#include "solid.glsl"
uniform sampler2D still;
uniform bool is_shadow;
out vec4 result;

void main() {
    float on_surface = step(0.01, texture(still, screen_place()).a) * step(0.0, place.z);
    result = is_shadow ? vec4(0.0, 0.0, 0.0, 0.5 * on_surface)
                       : vec4(colour * min(finish.z, 1.0) * (int(finish.w) == FACE ? 0.12 : 0.6), 0.0);
}
