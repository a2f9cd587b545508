// Soft discs, rings and ribbons: shadows, glows, trails and sparks.
uniform sampler2D still_depths;
uniform sampler2D still;
uniform bool is_on_surface;
in vec2 offset;
in vec4 colour;  // premultiplied, so that an alpha of 0 only adds light
in vec4 clip;
flat in vec2 edges;  // the radius of full strength, and the width of the fade; a negative width makes a ring
out vec4 result;

void main() {
    float is_seen = step(gl_FragCoord.z, texture(still_depths, clip.xy / clip.w * 0.5 + 0.5).r + 6e-5);
    if (is_on_surface) is_seen *= min(20.0 * texture(still, clip.xy / clip.w * 0.5 + 0.5).a, 1.0);
    float away = length(offset) - edges.x;
    float strength = 1.0 - smoothstep(0.0, abs(edges.y), edges.y < 0.0 ? abs(away) : away);
    result = colour * strength * strength * is_seen;
}
