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

// As the mesh has it, before any pattern.
Material plain_material() {
    return Material(colour, normalize(normal), mesh_roughness(), mesh_metal(), colour * mesh_glow(), 1.0);
}

// The colour that it scatters.
vec3 matte_of(Material material) { return material.colour * (1.0 - material.metal); }

// The colour that it mirrors, when it is seen square on.
vec3 sheen_of(Material material) {
    const vec3 NON_METAL = vec3(0.04);
    return mix(NON_METAL, material.colour, material.metal);
}

// What a polished thing mirrors: a dark room under a wide, warm light.
vec3 surroundings(vec3 direction, float roughness) {
    const float DARKNESS = 0.02;
    const vec3 CEILING = vec3(0.9, 0.82, 0.7);
    const float CEILING_STARTS = 0.55;  // these two are the z of a direction
    const float CEILING_FULL = 0.95;
    const vec3 SIGN_SIDE = vec3(0.16, 0.08, 0.15);
    const vec3 BAR_SIDE = vec3(0.24, 0.15, 0.08);
    const float HORIZON_FALLOFF = 14.0;

    float overhead = smoothstep(CEILING_STARTS - roughness, CEILING_FULL, direction.z);
    float horizon = 1.0 / (1.0 + HORIZON_FALLOFF * direction.z * direction.z);
    vec3 walls = mix(SIGN_SIDE, BAR_SIDE, 0.5 + 0.5 * direction.x);
    return DARKNESS + CEILING * overhead + walls * horizon;
}

// The light that comes from no one lamp. There is most of it near the table.
vec3 room_light(Material material, vec3 view, float lit) {
    const float FALLOFF = 0.22;  // 1/m^2
    const vec3 AMBIENT = vec3(0.025, 0.025, 0.045);
    const float FAR_AMBIENT = 0.4;    // what remains of it far from the table
    const float FROM_ABOVE = 0.3;     // the share of it that favours what faces up
    const float IN_SHADOW = 0.35;     // the share of a reflection that remains there
    const float GRAZING_SHEEN = 0.3;  // anything smooth mirrors more when it is seen edge on
    const float ROUGH_DULLING = 0.7;
    const float LEAST_FACING = 0.02;

    float near_table = 1.0 / (1.0 + FALLOFF * dot(place.xy, place.xy));
    float upward = (1.0 - FROM_ABOVE) + FROM_ABOVE * material.normal.z;
    vec3 scattered = matte_of(material) * AMBIENT * upward * (FAR_AMBIENT + near_table);

    float edge_on = 1.0 - max(dot(material.normal, view), LEAST_FACING);
    float grazing = edge_on * edge_on;
    vec3 sheen = sheen_of(material) + grazing * grazing * GRAZING_SHEEN * (1.0 - material.roughness);
    vec3 mirrored = surroundings(reflect(-view, material.normal), material.roughness);
    float unshadowed = IN_SHADOW + (1.0 - IN_SHADOW) * lit;
    float polish = 1.0 - ROUGH_DULLING * material.roughness;
    return scattered + mirrored * near_table * unshadowed * material.glare * sheen * polish;
}

// The overhead lamp has a shade, which lets little out to the sides.
float beam(vec3 to_lamp) {
    const float SPILL = 0.06;
    const float OUTER_COSINE = 0.62;
    const float INNER_COSINE = 0.88;
    return SPILL + (1.0 - SPILL) * smoothstep(OUTER_COSINE, INNER_COSINE, to_lamp.z);
}

// The brightness of a lamp's own reflection, by the GGX distribution.
float highlight(Material material, vec3 view, vec3 to_lamp) {
    const float BRIGHTEST = 40.0;
    const float LEAST_COSINE = 0.3;
    float alpha = material.roughness * material.roughness;
    float alpha_squared = alpha * alpha;
    vec3 halfway = normalize(to_lamp + view);
    float aligned = dot(material.normal, halfway);
    float spread = aligned * aligned * (alpha_squared - 1.0) + 1.0;
    return min(alpha_squared / (4.0 * spread * spread * max(dot(halfway, view), LEAST_COSINE)), BRIGHTEST);
}

// All the light that leaves this fragment for the eye. `lit` is the share of lamp 0 that it sees.
vec3 shade(Material material, float lit) {
    const float LAMP_SIZE = 0.12;      // m^2: nothing close to a lamp burns out
    const float EXTRA_FALLOFF = 0.25;  // 1/m^2: the lesser lamps light only their own corners

    vec3 view = normalize(eye - place);
    vec3 light = room_light(material, view, lit);
    for (int lamp = 0; lamp < LAMPS; lamp++) {
        vec3 to_lamp = lamp_places[lamp] - place;
        float squared_distance = dot(to_lamp, to_lamp);
        to_lamp *= inversesqrt(squared_distance);
        float strength = max(dot(material.normal, to_lamp), 0.0) / (squared_distance + LAMP_SIZE);
        strength *= lamp == 0 ? lit * beam(to_lamp) : 1.0 / (1.0 + EXTRA_FALLOFF * squared_distance);
        vec3 gleam = sheen_of(material) * highlight(material, view, to_lamp) * material.glare;
        light += lamp_colours[lamp] * strength * (matte_of(material) + gleam);
    }
    return light + material.glow;
}
