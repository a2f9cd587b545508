// Microfacet shading under the room's lamps. Lamp 0 hangs over the table and casts the shadows.
uniform vec3 eye;
uniform vec3 lamp_places[LAMPS];
uniform vec3 lamp_colours[LAMPS];

struct Material {
    vec3 colour;
    vec3 normal;
    float roughness;
    float metal;
    vec3 glow;
    float glare;  // how strongly it mirrors the lamps themselves
};

// What a polished thing mirrors: a dark room under a wide, warm light.
vec3 surroundings(vec3 direction, float roughness) {
    float overhead = smoothstep(0.55 - roughness, 0.95, direction.z);
    float horizon = 1.0 / (1.0 + 14.0 * direction.z * direction.z);
    vec3 walls = mix(vec3(0.16, 0.08, 0.15), vec3(0.24, 0.15, 0.08), 0.5 + 0.5 * direction.x);
    return 0.02 + vec3(0.9, 0.82, 0.7) * overhead + walls * horizon;
}

vec3 shade(Material m, vec3 place, float lit) {
    vec3 view = normalize(eye - place);
    float facing = max(dot(m.normal, view), 0.02);
    float alpha = m.roughness * m.roughness, alpha2 = alpha * alpha;
    vec3 mirror = mix(vec3(0.04), m.colour, m.metal), matte = m.colour * (1.0 - m.metal);
    float near_table = 1.0 / (1.0 + 0.22 * dot(place.xy, place.xy));

    vec3 light = matte * vec3(0.025, 0.025, 0.045) * (0.7 + 0.3 * m.normal.z) * (0.4 + near_table);
    float grazing = (1.0 - facing) * (1.0 - facing);
    light += surroundings(reflect(-view, m.normal), m.roughness) * near_table * (0.35 + 0.65 * lit) * m.glare
        * (mirror + grazing * grazing * 0.3 * (1.0 - m.roughness)) * (1.0 - 0.7 * m.roughness);
    for (int i = 0; i < LAMPS; i++) {
        vec3 to_lamp = lamp_places[i] - place;
        float distance2 = dot(to_lamp, to_lamp);
        to_lamp *= inversesqrt(distance2);
        float strength = max(dot(m.normal, to_lamp), 0.0) / (distance2 + 0.12);
        strength *= i == 0 ? lit * (0.06 + 0.94 * smoothstep(0.62, 0.88, to_lamp.z)) : 1.0 / (1.0 + 0.25 * distance2);
        vec3 halfway = normalize(to_lamp + view);
        float aligned = dot(m.normal, halfway), spread = aligned * aligned * (alpha2 - 1.0) + 1.0;
        float highlight = alpha2 / (4.0 * spread * spread * max(dot(halfway, view), 0.3));
        light += lamp_colours[i] * strength * (matte + mirror * min(highlight, 40.0) * m.glare);
    }
    return light + m.glow;
}
