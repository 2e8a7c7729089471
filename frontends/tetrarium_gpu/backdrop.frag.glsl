#version 330 core

uniform float tile;

in vec2 local;
in vec3 ground;
in vec3 face;

out vec4 fragment;

void main() {
    float inside = float(max(abs(local.x), abs(local.y)) < 0.46 * tile);
    // A little noise keeps so gentle a gradient from showing bands.
    float noise = fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.0671, 0.00584)))) - 0.5;
    fragment = vec4(mix(ground, face, inside) + noise / 255.0, 1.0);
}
