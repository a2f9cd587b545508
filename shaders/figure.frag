// A part of a character, which figure.vert has lit. That file explains the inputs.
#include "impostor.glsl"
uniform sampler2D face;
uniform vec4 face_area;  // as face.frag has it
in vec4 shown;
in vec3 spot;
out vec4 result;

void main() {
    vec3 colour = shown.rgb;
#if HAS_FACE
    vec4 features = texture(face, (spot.xy - face_area.xy) / face_area.zw);
    colour = colour * (1.0 - features.a) + features.rgb * shown.a;
#endif
    result = vec4(colour, 1.0) * opacity_at(spot.z);
#if MIRRORED
    if (spot.z < 0.0) discard;
#endif
}
