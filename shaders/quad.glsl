// For a rectangle that is drawn as a strip of four vertices, with no buffer of them.

// This vertex's corner: 0 or 1 each way.
vec2 corner() { return vec2(gl_VertexID & 1, gl_VertexID >> 1); }
