#version 330 core

// One chunk of a model, or a cube, in one cell. `voxels/instances.py` says what the attributes hold.
uniform sampler2D meshes;  // a row for each chunk, with three texels for each corner
uniform sampler2D panes;   // for each: its middle and half its size, in clip space; then the size of a cell there
uniform mat3 view;
uniform vec4 eye;    // the sine and cosine of its yaw, its distance, and 1 if the view has a focus
uniform vec3 glide;

in vec4 place;   // x, y, z and width
in vec4 paint;   // colour and light
in vec4 around;  // a bit for each block in the layers below, level and above; the pane
in vec4 look;    // the way that a wall faces, the chunk, the traits

out vec4 colour;
noperspective out vec2 within;  // the pane, from -1 to 1
out vec2 on_face; // from the middle of a cube's face, in cells
out float rim;    // how much a model's surface turns away from the eye
flat out vec3 face;  // half its size; and 0 for a side, 1 for a top, 2 for where a wall is cut
flat out int traits;

const int WALL = 1, JOINED = 2, FACES_EYE = 4, RIDES = 8, GLASS = 32, LIQUID = 64, SLAB = 128, MARK = 256;
const float STUB = 0.3;

bool has(int trait) {
    return (traits & trait) != 0;
}

float block_at(vec3 step) {
    int layer = int(step.y < -0.5 ? around.x : step.y < 0.5 ? around.y : around.z);
    return float(layer >> int(3.0 * step.z + step.x + 4.5) & 1);
}

void main() {
    int chunk = int(look.z);
    traits = int(look.w);
    vec4 corner = texelFetch(meshes, ivec2(3 * gl_VertexID, chunk), 0);
    vec4 surface = texelFetch(meshes, ivec2(3 * gl_VertexID + 1, chunk), 0);
    vec4 own = texelFetch(meshes, ivec2(3 * gl_VertexID + 2, chunk), 0);
    vec3 p = corner.xyz, normal = surface.xyz, base = paint.rgb * surface.w + own.rgb;
    float glow = corner.w, shade = 1.0;
    face = vec3(0.5, 0.5, normal.y);
    on_face = vec2(0.0);

    if (chunk == 0) {
        // A corner is darker for each block that stands beside it.
        vec3 along = abs(normal.x) > 0.5 ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0);
        vec3 rising = 1.0 - abs(normal) - along;
        vec3 one = 2.0 * p * along, other = 2.0 * p * rising;
        float beside = block_at(normal + one) + block_at(normal + other);
        shade = 1.0 - 0.17 * (beside + max(block_at(normal + one + other), beside - 1.0));
        vec3 size = vec3(place.w, 1.0, 1.0);
        if (has(WALL)) {
            float standing = smoothstep(0.02, 0.22, dot(look.xy, eye.xy));
            // Nor does a wall stand between the eye and the focus.
            float aside = abs(dot(place.xz, vec2(eye.y, -eye.x))), ahead = dot(place.xz, eye.xy);
            standing *= max(smoothstep(1.2, 1.6, aside), smoothstep(0.0, 0.3, -ahead));
            size.y = clamp(mix(STUB, 5.0, standing * standing) - place.y, 0.0, 1.0);
            if (normal.y > 0.5) {
                face.z = 2.0;
                shade = 1.0;
            }
        } else if (has(SLAB)) {
            size.y = 0.2;
        } else if (has(LIQUID) && block_at(vec3(0.0, 1.0, 0.0)) == 0.0) {
            size.y = 0.86;
        } else if (has(GLASS)) {
            size *= 0.96;
        }
        if (size.y == 0.0 || has(JOINED) && block_at(normal) > 0.0) {
            size = vec3(0.0);
        }
        p *= size;
        on_face = vec2(dot(p, along), dot(p, rising));
        face.xy = 0.5 * vec2(dot(size, along), dot(size, rising));
        p.y += (1.0 - size.y) * (has(SLAB) ? 0.5 : has(GLASS) ? 0.0 : -0.5);
        glow = has(MARK) ? 0.35 : 0.0;
    } else {
        vec2 way = has(FACES_EYE) ? eye.xy : vec2(0.0, 1.0);
        mat2 turn = mat2(way.y, -way.x, way.x, way.y);
        p.xz = turn * p.xz;
        normal.xz = turn * normal.xz;
        // What a turn through the fourth dimension is leaving behind dwindles.
        p = (p + vec3(0.0, 0.5, 0.0)) * min(1.0, place.w) - vec3(0.0, 0.5, 0.0);
    }
    p += place.xyz - (has(RIDES) ? vec3(0.0) : glide);

    // The sky's light comes from over the viewer's left shoulder, and a lamp hangs above the focus.
    vec3 turned = view * normal;
    float sky = 0.6 + 0.24 * normal.y + 0.22 * max(0.0, dot(turned, vec3(-0.6, 0.45, 0.66)));
    vec3 to_lamp = vec3(0.0, 1.0, 0.0) - p;
    float lamp = eye.w * max(0.25, dot(normal, normalize(to_lamp))) / (1.0 + 0.13 * dot(to_lamp, to_lamp));
    float in_sight = step(0.5, paint.a);
    vec3 light = vec3(sky * mix(1.0, 0.9, eye.w)) + in_sight * lamp * vec3(0.62, 0.5, 0.3);
    light *= shade * mix(0.36, 1.0, paint.a) / (1.0 + 0.22 * eye.w * max(0.0, -p.y - 0.5));
    vec3 cold = mix(base, dot(base, vec3(0.33)) * vec3(0.72, 0.84, 1.35), 0.3);
    colour = vec4(mix(cold, base, in_sight) * mix(light, vec3(mix(0.35, 1.05, paint.a)), glow), own.a);
    rim = 1.0 - abs(turned.z);

    vec4 pane = texelFetch(panes, ivec2(0, int(around.w)), 0);
    vec2 scale = texelFetch(panes, ivec2(1, int(around.w)), 0).xy;
    vec3 seen = view * p;
    float w = 1.0 - seen.z / eye.z;
    within = scale * seen.xy / pane.zw / max(w, 0.05);
    vec2 at = scale * seen.xy;
    gl_Position = vec4(pane.xy * w + at, 1.1 * w - 0.42, w);
    gl_ClipDistance[0] = pane.z * w - at.x;
    gl_ClipDistance[1] = pane.z * w + at.x;
    gl_ClipDistance[2] = pane.w * w - at.y;
    gl_ClipDistance[3] = pane.w * w + at.y;
}
