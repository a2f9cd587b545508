// A knot of a net that lies over a picture, moved to where another camera would see what is under it.
uniform sampler2D depths;
uniform mat4 from_screen;  // of the camera that took the picture
uniform mat4 camera;
out vec2 uv;

const float OUTSKIRTS = 0.4;  // the outermost knots lie this far past the picture, so that no edge shows

void main() {
    // Each strip is a row. The top one comes first, so that near things are drawn over far ones.
    ivec2 knot = ivec2(gl_VertexID >> 1, SQUARES - gl_InstanceID - (gl_VertexID & 1));
    uv = vec2(knot - 1) / float(SQUARES - 2);
    uv = mix(uv, vec2(-OUTSKIRTS), lessThan(knot, ivec2(1)));
    uv = mix(uv, vec2(1.0 + OUTSKIRTS), greaterThan(knot, ivec2(SQUARES - 1)));
    vec4 place = from_screen * vec4(vec3(uv, textureLod(depths, uv, 0.0).r) * 2.0 - 1.0, 1.0);
    gl_Position = camera * (place / place.w);
    gl_Position.z = 0.0;
}
