// Soft discs, rings and ribbons: shadows, glows, trails and sparks.
uniform sampler2D scenery;  // its alpha says how well each pixel mirrors, which only the playing surface does
uniform sampler2D scenery_depths;
uniform bool is_on_surface;
in vec2 offset;  // from the sprite's middle, where 1 is its edge
in vec4 colour;  // premultiplied, so that an alpha of 0 only adds light
in vec4 clip;
flat in vec2 fade;  // the radius of full strength, and the width of the fade
out vec4 result;

const float DEPTH_SLACK = 6e-5;
const float SURFACE_PER_MIRRORING = 20.0;

void main() {
    vec2 on_screen = clip.xy / clip.w * 0.5 + 0.5;
    float visibility = step(gl_FragCoord.z, texture(scenery_depths, on_screen).r + DEPTH_SLACK);
    if (is_on_surface) visibility *= min(SURFACE_PER_MIRRORING * texture(scenery, on_screen).a, 1.0);

    float strength = 1.0 - smoothstep(0.0, fade.y, length(offset) - fade.x);
    result = colour * strength * strength * visibility;
}
