#version 330 core

// The surface of a model.
uniform vec4 eye;
uniform float haze;  // 0 for a solid model; else the alpha of one that shows through blocks, or from another slice

in vec4 colour;
noperspective in vec2 within;
in float rim;
flat in int traits;

out vec4 fragment;  // multiplied by its alpha

const int RIDES = 8, ELSEWHERE = 16;

void main() {
    vec2 fade = clamp((1.0 - abs(within)) * 7.0, 1.0 - eye.w, 1.0);
    float alpha = colour.a * fade.x * fade.y;
    vec3 own = colour.rgb;
    if (haze > 0.0) {
        own = mix(own, vec3(1.0), 0.3 * rim);
        alpha *= (traits & RIDES) != 0 ? 0.9 : haze * (0.7 + 0.6 * rim);
    }
    if ((traits & ELSEWHERE) != 0) {  // in stripes, like a hologram
        alpha *= 0.3 + 1.1 * clamp(0.5 + 1.5 * sin(within.y * 330.0), 0.0, 1.0);
    }
    fragment = vec4(own, 1.0) * min(alpha, 1.0);
}
