// A picture that fades.
uniform sampler2D source;
uniform float opacity;
in vec2 uv;
out vec4 result;

void main() { result = vec4(texture(source, uv).rgb, 1.0) * opacity; }
