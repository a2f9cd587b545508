// A character's features on a clear background, in display colours. figure.frag lays them on its head.
// The numbers within each feature are its drawing, in the radii of an eye or the half width of the mouth.
in vec2 uv;
out vec4 painting;  // premultiplied

uniform vec4 face_area;  // the x and z of its bottom left corner, and its size
uniform vec4 eyes;   // the x and z of the right one's middle, and its radii
uniform vec2 mouth;  // its z, and its half width
uniform float iris_size;
uniform float brow_thickness;
uniform vec3 face_colours[5];
uniform vec4 expression[5];  // docs/characters.md says what each number does

#define WHITE face_colours[0]
#define IRIS face_colours[1]
#define LID face_colours[2]
#define BROW face_colours[3]
#define LINE face_colours[4]

#define look expression[0].xy
#define lids expression[0].z
#define wink expression[0].w
#define beam expression[1].x
#define screw expression[1].y
#define stare expression[1].z
#define tears expression[1].w
#define frown expression[2].x
#define brows expression[2].y
#define quizzical expression[2].z
#define blush expression[2].w
#define smile expression[3].x
#define opening expression[3].y
#define wide expression[3].z
#define teeth expression[3].w
#define smirk expression[4].x
#define wobble expression[4].y
#define tongue expression[4].z
#define clock expression[4].w

const vec3 PUPIL = vec3(0.06, 0.04, 0.09);
const vec3 ENAMEL = vec3(1.0, 0.98, 0.94);
const vec3 THROAT = vec3(0.3, 0.04, 0.09);
const vec3 TONGUE = vec3(0.98, 0.42, 0.48);
const vec3 FLUSH = vec3(1.0, 0.25, 0.25);
const vec3 WATER = vec3(0.45, 0.82, 1.0);
const float STROKE = 0.0045;  // m to either side of a line
const float SHUT = 0.85;      // lids that are lower than this leave only a line

float pixel;  // m

// How much of this pixel lies where `edge`, in metres, is negative.
float within(float edge) { return clamp(0.5 - edge / pixel, 0.0, 1.0); }

void paint(vec3 colour, float cover) { painting = mix(painting, vec4(colour, 1.0), cover); }

// In these, `point` is in the eye's radii from its middle, with x outwards. `side` is the sign of its x.

void cheek(vec2 point) {
    vec2 from_cheek = (point - vec2(0.6, -1.55)) * vec2(1.0, 1.6);
    paint(FLUSH, min(blush, 0.85) * clamp(1.3 - 1.3 * dot(from_cheek, from_cheek), 0.0, 1.0));

    float ripple = 0.06 * sin(7.0 * point.y + 12.0 * clock);
    float off_stream = abs(point.x - 0.35 + 0.12 * point.y) - (0.2 - 0.06 * point.y + ripple);
    float past_ends = max(point.y + 0.2, -2.9 * tears - point.y);
    paint(WATER, 0.9 * within(max(off_stream, past_ends) * eyes.z));
}

void open_eye(vec2 point, float side, float lowered) {
    float radius = min(eyes.z, eyes.w);
    float past_ball = (length(point) - 1.0) * radius;
    float past_cheek = (point.y + 1.3 - 1.1 * beam + 0.35 * point.x * point.x) * eyes.w;
    float past_eye = max(past_ball, -past_cheek);
    paint(LINE, within(past_eye - 0.7 * STROKE));

    float iris_radius = iris_size * (1.0 - 0.5 * stare);
    vec2 roving = clamp(look, -1.0, 1.0) * (1.05 - 0.75 * iris_radius);
    vec2 from_pupil = (point * vec2(side, 1.0) - roving + vec2(0.08 * side, 0.0)) * eyes.zw / radius;
    float from_middle = length(from_pupil);
    vec3 ball = mix(WHITE, IRIS, within((from_middle - iris_radius) * radius));
    ball = mix(ball, PUPIL, within((from_middle - 0.66 * iris_radius) * radius));
    float from_glint = length(from_pupil - iris_radius * vec2(-0.34, 0.38));
    ball = mix(ball, vec3(1.0), within((from_glint - 0.27 * iris_radius) * radius));

    float lid_height = 1.15 - 1.9 * lowered - 0.3 * abs(frown) + 0.42 * frown * point.x - 0.1 * point.x * point.x;
    float under_lid = (lid_height - point.y) * eyes.w;
    ball = mix(ball, LID, within(under_lid));
    ball = mix(ball, LINE, within(abs(under_lid) - STROKE));
    paint(ball, within(past_eye));
}

// An arch in joy, a hammock in sleep, and an arrowhead when it is screwed up.
void shut_eye(vec2 point) {
    float arch = mix(-0.42, 0.62, clamp(2.0 * beam, 0.0, 1.0));
    float off_arch = abs(point.y + 0.15 - arch * (0.7 - point.x * point.x) - 0.25 * frown * point.x);
    off_arch /= length(vec2(1.0, 2.0 * arch * point.x));
    float off_arrow = abs(abs(point.y) - 0.33 * (point.x + 0.9));
    float off_line = screw > 0.5 ? off_arrow : off_arch;
    paint(LINE, within(max(off_line * eyes.w - 1.7 * STROKE, (abs(point.x) - 0.95) * eyes.z)));
}

void brow(vec2 point, float side) {
    float along = clamp(point.x, -0.8, 0.95);
    float arch = 0.24 * (1.0 - min(abs(frown), 1.0));
    float height = 1.42 + 0.38 * (brows + quizzical * side) - 0.2 * frown + 0.45 * frown * along;
    vec2 from_brow = (point - vec2(along, height - arch * along * along)) * eyes.zw;
    paint(BROW, within(length(from_brow) - brow_thickness * (1.0 - 0.25 * along)));
}

void lips(vec2 place) {
    float half_width = mouth.y * (1.0 + wide);
    float across = clamp(place.x / half_width - 0.2 * smirk, -1.0, 1.0);
    float past_corner = abs(place.x - 0.2 * smirk * half_width) - half_width;
    float quiver = 0.09 * wobble * sin(9.0 * across);
    float line = 0.42 * smile * (across * across - 0.45) + 0.3 * smirk * across + quiver;
    float gap = max(opening, 0.0) * sqrt(1.0 - across * across);
    float upward = clamp(0.4 - 0.5 * smile, 0.0, 0.7);  // a grin drops the jaw, and a wail lifts the lip

    float height = (place.y - mouth.x) / mouth.y;
    float under_top = line + upward * gap - height;
    float over_bottom = height - line + (1.0 - upward) * gap;
    float past_lips = -min(under_top, over_bottom) * mouth.y;
    paint(LINE, within(length(max(vec2(past_lips, past_corner), 0.0)) - 1.2 * STROKE));

    vec3 inner = mix(THROAT, TONGUE, within((over_bottom - 0.42 * opening + 0.9 * across * across) * mouth.y));
    inner = mix(inner, ENAMEL, within((under_top - teeth * opening + 0.02) * mouth.y));
    float off_gaps = min(abs(fract(across * 2.5) - 0.5) * 0.4, abs(under_top - over_bottom) * 0.5);
    inner = mix(inner, LINE, step(0.9, teeth) * 0.7 * within(off_gaps * mouth.y - 0.3 * STROKE));
    paint(inner, within(max(past_lips, past_corner) + 0.2 * STROKE));

    vec2 from_tongue = vec2(place.x / mouth.y - 0.3, under_top) / vec2(0.36, 0.7 * tongue + 1e-3);
    paint(TONGUE, step(0.05, tongue) * within(max(length(from_tongue) - 1.0, -under_top) * 0.36 * mouth.y));
}

void main() {
    vec2 place = face_area.xy + uv * face_area.zw;
    painting = vec4(0.0);
    pixel = fwidth(place.x);
    float side = place.x < 0.0 ? -1.0 : 1.0;
    vec2 point = (vec2(abs(place.x), place.y) - eyes.xy) / eyes.zw;
    float lowered = lids + max(wink * side, 0.0);

    cheek(point);
    if (lowered > SHUT) {
        shut_eye(point);
    } else {
        open_eye(point, side, lowered);
    }
    brow(point, side);
    lips(place);
}
