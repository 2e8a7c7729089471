#version 330 core

// A face of a block, of a ghost or of a liquid.
uniform vec4 eye;

in vec4 colour;
noperspective in vec2 within;
in vec2 on_face;
flat in vec3 face;
flat in int traits;

out vec4 fragment;  // multiplied by its alpha

const int WALL = 1, GLASS = 32, LIQUID = 64;

void main() {
    vec2 margin = face.xy - abs(on_face);
    float edge = min(margin.x, margin.y);
    vec3 own = colour.rgb;
    float alpha = 1.0;
    if ((traits & LIQUID) != 0) {
        vec2 wave = abs(fract(on_face * vec2(2.0, 1.0)) - 0.5);
        float crest = abs(fract(2.0 * on_face.y + 0.9 * wave.x * wave.x) - 0.5);
        float ripple = step(0.5, face.z) * clamp(1.0 - 22.0 * crest, 0.0, 1.0);
        own = own * 1.15 + 0.22 * ripple;
        alpha = 0.56 + 0.1 * ripple;
    } else if ((traits & GLASS) != 0) {
        float line = clamp(2.5 - 40.0 * edge, 0.0, 1.0);
        own = mix(own, vec3(1.0), 0.3 * line);
        alpha = 0.16 + 0.75 * line;
    } else {
        // A dark joint, and a bevel inside it. A wall's side has two courses, and its cut is dark.
        float joint = clamp(edge * 45.0, 0.0, 1.0), bevel = clamp(3.0 - edge * 38.0, 0.0, 1.0);
        float rise = on_face.y + face.y;
        float upright = rise < 0.5 ? abs(on_face.x - 0.17) : abs(on_face.x + 0.17);
        float mortar = clamp(min(abs(rise - 0.5), upright) * 60.0, 0.0, 1.0);
        float side = (traits & WALL) != 0 ? 0.78 + 0.22 * mortar : 1.0;
        float flat_part = face.z > 1.5 ? 0.58 + 0.24 * bevel : (face.z > 0.5 ? 1.0 : side) + mix(0.25, 0.07, eye.w) * bevel;
        own *= flat_part * (0.66 + 0.34 * joint);
    }
    vec2 fade = clamp((1.0 - abs(within)) * 7.0, 1.0 - eye.w, 1.0);
    fragment = vec4(own, 1.0) * alpha * fade.x * fade.y;
}
