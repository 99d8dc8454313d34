diagnostic(off, derivative_uniformity);

struct Push {
    cutoff: f32,
}

@group(0) @binding(0) var shadows: texture_depth_2d_array;
@group(0) @binding(100) var shadows_sampler: sampler_comparison;
@group(0) @binding(1) var picture: texture_2d<f32>;
@group(0) @binding(2) var linear: sampler;
@group(0) @binding(3) var marks: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(99) var<uniform> push: Push;

var<private> where_: vec4f;
var<private> sample_mask_1: array<i32, 1>;

fn lit(map: texture_depth_2d_array, map_sampler: sampler_comparison) -> f32 {
    return textureSampleCompare(map, map_sampler, where_.xy, i32(round(where_.z)), where_.w);
}

fn smod(x: vec2i, y: vec2i) -> vec2i {
    let _1 = x % y;
    return select(_1, _1 + y, ((_1 < vec2i(0)) != (y < vec2i(0))) & (_1 != vec2i(0)));
}

struct Outputs {
    @builtin(sample_mask) sample_mask_1: u32,
    @location(0) color: vec4f,
}

@fragment
fn main(
    @builtin(sample_mask) sample_mask: u32,
    @location(0) @interpolate(perspective, centroid) where_in: vec4f,
    @location(1) @interpolate(flat) texel: vec2i,
) -> Outputs {
    var out: Outputs;
    where_ = where_in;
    out.color = textureSample(picture, linear, where_.xy / vec2f(where_.w)) * lit(shadows, shadows_sampler);
    if out.color.w < push.cutoff {
        discard;
        out.sample_mask_1 = u32(sample_mask_1[0]);
        return out;
    }
    out.color += textureLoad(picture, texel + vec2i(1, -1), 0);
    textureStore(marks, smod(texel, vec2i(textureDimensions(marks))), out.color);
    sample_mask_1[0] = array<i32, 1>(i32(sample_mask))[0] & 5;
    out.sample_mask_1 = u32(sample_mask_1[0]);
    return out;
}
