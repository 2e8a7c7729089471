#version 330 core

// The theme's background, with two far lights and a faint lattice.
uniform vec2 screen;
uniform float unit;
uniform vec3 ground;
uniform vec3 upper;
uniform vec3 lower;

out vec4 fragment;

float light(vec2 at, vec2 from) {
    vec2 way = (at - from) * vec2(1.1, 0.9);
    float near = max(0.0, 1.0 - dot(way, way));
    return near * near * near;
}

void main() {
    vec2 at = gl_FragCoord.xy / screen;
    float high = light(at, vec2(0.12, 1.1));
    float low = light(at, vec2(0.92, -0.12));
    vec2 cell = abs(fract((gl_FragCoord.xy - 0.5 * screen) / (2.0 * unit)) - 0.5) * 2.0 * unit;
    float lattice = float(min(cell.x, cell.y) < 0.51);
    vec3 colour = mix(mix(ground, upper, high * (0.17 + 0.045 * lattice)), lower, low * (0.17 + 0.045 * lattice));
    // A little noise keeps so gentle a gradient from showing bands.
    float noise = fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.0671, 0.00584)))) - 0.5;
    fragment = vec4(colour + noise / 255.0, 1.0);
}
