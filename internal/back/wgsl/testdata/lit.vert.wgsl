struct Camera {
    viewProjection: mat4x4f,
    eye: vec3f,
}

struct Object {
    model: mat4x4f,
}

@group(0) @binding(0) var<uniform> camera: Camera;
@group(0) @binding(99) var<uniform> object: Object;

fn inverse(x: mat3x3f) -> mat3x3f {
    let _1 = x[1].y * x[2].z - x[1].z * x[2].y;
    let _2 = x[1].x * x[2].z - x[1].z * x[2].x;
    let _3 = x[1].x * x[2].y - x[1].y * x[2].x;
    let _4 = mat3x3f(vec3f(_1, -(x[0].y * x[2].z - x[0].z * x[2].y), x[0].y * x[1].z - x[0].z * x[1].y), vec3f(-_2, x[0].x * x[2].z - x[0].z * x[2].x, -(x[0].x * x[1].z - x[0].z * x[1].x)), vec3f(_3, -(x[0].x * x[2].y - x[0].y * x[2].x), x[0].x * x[1].y - x[0].y * x[1].x));
    return _4 * (1.0 / (x[0].x * _1 - x[0].y * _2 + x[0].z * _3));
}

struct Outputs {
    @builtin(position) clip_position: vec4f,
    @location(0) worldPosition: vec3f,
    @location(1) worldNormal: vec3f,
    @location(2) surfaceUV: vec2f,
}

@vertex
fn main(
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
) -> Outputs {
    var out: Outputs;
    let _1 = object.model * vec4f(position, 1.0);
    out.worldPosition = _1.xyz;
    out.worldNormal = transpose(inverse(mat3x3f(object.model[0].xyz, object.model[1].xyz, object.model[2].xyz))) * normal;
    out.surfaceUV = uv;
    out.clip_position = camera.viewProjection * _1;
    return out;
}
