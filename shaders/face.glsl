// A figure's face, lit on its visor.
uniform vec2 eye_half_size;
uniform float eye_half_spacing;
uniform float eye_slant;    // of the upper lids: positive is fierce
uniform float eye_opening;  // from 0 to 1
uniform vec2 gaze;          // from -1 to 1 each way
uniform float feeling;      // from -1, gloom, to 1, joy

float eyes_distance(vec2 point, float joy, float gloom) {
    const vec2 MIDDLE = vec2(0.0, 0.014);
    const vec2 ROVING = vec2(0.02, 0.012);  // at a full glance
    const float ROUNDNESS = 0.85;
    const float GLOOMY_SLANT = -0.7;
    const float LID_DROP = 0.75;  // half heights for each unit of slant
    const float CHEEK_RADIUS = 1.3;  // half heights, like the next two
    const float CHEEK_DEPTH = 2.5;
    const float CHEEK_RISE = 1.7;  // in joy, which leaves an arch

    vec2 from_eye = point - gaze * ROVING - MIDDLE;
    from_eye.x = abs(from_eye.x) - eye_half_spacing;
    vec2 half_size = eye_half_size * vec2(1.0, eye_opening);
    float eyeball = box_distance(from_eye, half_size, min(half_size.x, half_size.y) * ROUNDNESS);

    float slant = eye_slant + gloom * (GLOOMY_SLANT - eye_slant);
    float lid_slope = eye_half_spacing > 0.0 ? slant : 0.0;  // a single eye's lid stays level
    float under_lid = from_eye.y - half_size.y * (1.0 - LID_DROP * abs(slant)) - lid_slope * from_eye.x;

    vec2 from_cheek = from_eye + vec2(0.0, half_size.y * (CHEEK_DEPTH - CHEEK_RISE * joy));
    float over_cheek = half_size.y * CHEEK_RADIUS - length(from_cheek);
    return max(max(eyeball, under_lid), over_cheek);
}

float mouth_distance(vec2 point, float joy) {
    const float DEPTH = 0.036;  // below the middle of the face
    const float ROVING = 0.006;
    const float HALF_WIDTH = 0.028;
    const float HALF_THICKNESS = 0.003;  // and twice that in joy
    const float RESTING_CURVE = 4.0;     // 1/m
    const float FELT_CURVE = 14.0;       // 1/m
    const float SAG = 0.0004;            // for each unit of curve, so that its ends stay put

    float curve = RESTING_CURVE + FELT_CURVE * feeling;
    vec2 from_mouth = point - gaze * ROVING + vec2(0.0, DEPTH + SAG * curve);
    float off_line = abs(from_mouth.y - curve * from_mouth.x * from_mouth.x);
    return max(off_line - HALF_THICKNESS - HALF_THICKNESS * joy, abs(from_mouth.x) - HALF_WIDTH);
}

// How brightly a point of the visor shines.
float face(vec2 point) {
    const float HALO = 0.035;
    const float HALO_FALLOFF = 9000.0;  // 1/m^2

    float joy = max(feeling, 0.0);
    float gloom = max(-feeling, 0.0);
    float edge = min(eyes_distance(point, joy, gloom), mouth_distance(point, joy));
    return inside(edge) + HALO / (1.0 + HALO_FALLOFF * edge * edge);
}
