// Blended by minimum, this leaves in each channel the distance to the nearest piece of that kind.
#include "common.glsl"
in vec2 local;
flat in vec2 half_size;
flat in float corner_radius;
flat in int channel;
out vec4 result;

const vec4 OUT_OF_REACH = vec4(1.0);  // which leaves the other channels as they are

void main() {
    bvec4 is_own = equal(ivec4(channel), ivec4(0, 1, 2, 3));
    result = mix(OUT_OF_REACH, vec4(box_distance(local, half_size, corner_radius)), is_own);
}
