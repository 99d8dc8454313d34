// A textured mesh under one light: both stages in one file.
struct Scene {
    view_projection: mat4x4f,
    model: mat4x4f,
    light: vec3f,
    ambient: f32,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var albedo: texture_2d<f32>;
@group(0) @binding(2) var smooth_sampler: sampler;

struct Surface {
    @builtin(position) position: vec4f,
    @location(0) normal: vec3f,
    @location(1) uv: vec2f,
}

@vertex
fn place(@location(0) position: vec3f, @location(1) normal: vec3f, @location(2) uv: vec2f) -> Surface {
    let world = scene.model * vec4(position, 1);
    return Surface(scene.view_projection * world, (scene.model * vec4(normal, 0)).xyz, uv);
}

@fragment
fn shade(surface: Surface) -> @location(0) vec4f {
    let color = textureSample(albedo, smooth_sampler, surface.uv);
    if color.a < 0.5 {
        discard;
    }
    let diffuse = saturate(dot(normalize(surface.normal), scene.light));
    return vec4(color.rgb * mix(scene.ambient, 1, diffuse), 1);
}
