// A figure's face, lit on its visor.
uniform vec4 eye_shape;   // half width, half height, half spacing and slant
uniform vec4 expression;  // gaze (x, y), mood from -1 to 1, and how open the eyes are

float face(vec2 p) {
    float mood = expression.z;
    vec2 q = p - expression.xy * vec2(0.02, 0.012) - vec2(0.0, 0.014);
    q.x = abs(q.x) - eye_shape.z;
    vec2 size = eye_shape.xy * vec2(1.0, expression.w);
    float eyes = box(q, size, min(size.x, size.y) * 0.85);
    float slant = eye_shape.w + min(mood, 0.0) * (0.7 + eye_shape.w);
    eyes = max(eyes, q.y - size.y * (1.0 - 0.75 * abs(slant)) - slant * q.x * step(0.001, eye_shape.z));
    eyes = max(eyes, size.y * 1.3 - length(q + vec2(0.0, size.y * (2.5 - 1.7 * max(mood, 0.0)))));

    float curve = 4.0 + 14.0 * mood;
    vec2 m = p - expression.xy * 0.006 + vec2(0.0, 0.036 + 0.0004 * curve);
    float mouth = max(abs(m.y - curve * m.x * m.x) - 0.003 - 0.003 * max(mood, 0.0), abs(m.x) - 0.028);
    float edge = min(eyes, mouth);
    return inside(edge) + 0.035 / (1.0 + 9000.0 * edge * edge);
}
