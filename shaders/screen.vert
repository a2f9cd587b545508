// One rectangle of the target, for passes that work on pictures.
#include "quad.glsl"
uniform vec4 region;  // left, bottom, right and top, from 0 to 1
out vec2 uv;

void main() {
    uv = mix(region.xy, region.zw, corner());
    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
}
