// The scenery's last pass: contact shadows, glow, vignette and tone.
#include "common.glsl"
#include "tone_map.glsl"
uniform sampler2D source;  // light, and how well it mirrors
uniform sampler2D glow;
uniform sampler2D occlusion;
uniform vec2 pixel;  // as a share of the picture
in vec2 uv;
out vec4 result;

const int SAMPLES = 4;             // in a square
const float SAMPLE_SPACING = 0.5;  // pixels
const float DITHER = 1.0 / 255.0;  // which hides the bands in a dark gradient

float vignette() {
    const vec2 CENTRE = vec2(0.5, 0.55);
    const float DARKENING = 0.6;
    const float CLEAR_WITHIN = 0.12;  // these two are squared distances from the centre
    const float DARK_BEYOND = 0.55;
    vec2 centred = uv - CENTRE;
    return 1.0 - DARKENING * smoothstep(CLEAR_WITHIN, DARK_BEYOND, dot(centred, centred));
}

// Contact shadows spare the playing surface, which shades itself, and whatever shines.
float spared(vec4 seen) {
    const float PER_MIRRORING = 8.0;
    const vec3 PER_LIGHT = vec3(0.5);
    return clamp(max(seen.a * PER_MIRRORING, dot(seen.rgb, PER_LIGHT)), 0.0, 1.0);
}

void main() {
    float dimming = vignette();
    vec3 halo = texture(glow, uv).rgb;
    float openness = texture(occlusion, uv).r;
    result = vec4(0.0);
    for (int index = 0; index < SAMPLES; index++) {  // each is mapped alone, so bright edges stay smooth
        vec2 offset = (vec2(index % 2, index / 2) - 0.5) * SAMPLE_SPACING;
        vec4 seen = texture(source, uv + offset * pixel);
        vec3 light = seen.rgb * mix(openness, 1.0, spared(seen)) + halo;
        result += vec4(tone_map(light * dimming), seen.a) / float(SAMPLES);
    }
    result.rgb += (hash(gl_FragCoord.xy) - 0.5) * DITHER;
}
