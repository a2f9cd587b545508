// Blended by minimum, this leaves the distance to the nearest wall, floor, hole and obstacle.
#include "common.glsl"
in vec2 local;
flat in vec4 shape;
out vec4 result;

void main() {
    result = mix(vec4(1.0), vec4(box(local, shape.xy, shape.z)), equal(vec4(shape.w), vec4(0, 1, 2, 3)));
}
