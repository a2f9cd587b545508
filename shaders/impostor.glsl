// Whatever moves is drawn on a clear background, and hides itself behind the scenery.
uniform sampler2D scenery;  // its alpha says how well each pixel mirrors
uniform sampler2D scenery_depths;
uniform vec4 to_screen;  // from a sample of the impostor to a share of the picture: a factor, and then an offset

// How much shows of this fragment, which is `height` over the playing surface.
// One that is hidden is drawn clear, and not discarded, so that the depth test can come before the shading.
float opacity_at(float height) {
    const float REFLECTION_GAIN = 1.7;
    const float REFLECTION_FALLOFF = 1.5;  // for each metre above the surface
    const float DEPTH_SLACK = 2e-5;
    vec2 on_screen = gl_FragCoord.xy * to_screen.xy + to_screen.zw;
#if MIRRORED
    return texture(scenery, on_screen).a * REFLECTION_GAIN / (1.0 + REFLECTION_FALLOFF * height);
#else
    return step(gl_FragCoord.z, texture(scenery_depths, on_screen).r + DEPTH_SLACK);
#endif
}
