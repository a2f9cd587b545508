// From light to display values, for any shader.
const float GAMMA = 2.2;  // of a display

// Very bright colours go white, as they do on film.
vec3 tone_map(vec3 light) {
    const float BLEACHING = 0.045;  // the share of any excess that spills into all three colours
    float brightest = max(light.r, max(light.g, light.b));
    light += BLEACHING * max(brightest - 1.0, 0.0);
    vec3 film_curve = light * (2.4 * light + 0.22) / (light * (2.35 * light + 0.85) + 0.22);
    return pow(clamp(film_curve, 0.0, 1.0), vec3(1.0 / GAMMA));
}
