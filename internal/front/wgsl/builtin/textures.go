package builtin

import "github.com/goshade/goshade/internal/spv/grammar"

// The families that several rows share.
const (
	planar   = "2d 2d_array cube cube_array"
	filtered = "2d 2d_array 3d cube cube_array"
	depths   = "depth_2d depth_2d_array depth_cube depth_cube_array"
	mipped   = "1d " + filtered + " " + depths
	multi    = "multisampled_2d depth_multisampled_2d"
	stored   = "storage_1d storage_2d storage_2d_array storage_3d"
)

// textures holds the functions on textures. A layer is there only for an array, and an offset is
// optional, and there only for two or three dimensions.
var textures = [...]Row{
	{"textureSample", "1d " + filtered + ": V4(texture sampler coords layer offset)", f32, Derivative, Does{Form: Sample}},
	{"textureSample", depths + ": S(texture sampler coords layer offset)", f32, Derivative, Does{Form: Sample}},
	{"textureSampleBias", filtered + ": V4(texture sampler coords layer bias offset)", f32, Derivative, Does{Form: Sample}},
	{"textureSampleGrad", filtered + ": V4(texture sampler coords layer ddx ddy offset)", f32, 0, Does{Form: Sample}},
	{"textureSampleLevel", "1d " + filtered + ": V4(texture sampler coords layer lod offset)", f32, 0, Does{Form: Sample}},
	{"textureSampleLevel", depths + ": S(texture sampler coords layer level offset)", f32, 0, Does{Form: Sample}},
	{"textureSampleCompare", depths + ": S(texture comparer coords layer depth offset)", f32, Derivative, Does{Form: Sample}},
	{"textureSampleCompareLevel", depths + ": S(texture comparer coords layer depth offset)", f32, 0, Does{Form: SampleFirstLevel}},
	{"textureSampleBaseClampToEdge", "2d external: V4(texture sampler coords)", f32, 0, Does{Form: SampleClamped}},

	{"textureGather", planar + ": V4(component texture sampler coords layer offset)", texels, 0, Does{Form: Gather}},
	{"textureGather", depths + ": V4(texture sampler coords layer offset)", f32, 0, Does{Form: Gather}},
	{"textureGatherCompare", depths + ": V4(texture comparer coords layer depth offset)", f32, 0, Does{Form: Gather}},

	{"textureLoad", "1d 2d 2d_array 3d: V4(texture texel layer level)", texels, 0, Does{Form: Load}},
	{"textureLoad", "depth_2d depth_2d_array: S(texture texel layer level)", f32, 0, Does{Form: Load}},
	{"textureLoad", "multisampled_2d: V4(texture texel sample)", texels, 0, Does{Form: Load}},
	{"textureLoad", "depth_multisampled_2d: S(texture texel sample)", f32, 0, Does{Form: Load}},
	{"textureLoad", "external: V4(texture texel)", f32, 0, Does{Form: Load}},
	{"textureLoad", stored + ": V4(texture texel layer)", texels, Reads, Does{Form: Load}},
	{"textureStore", stored + ": void(texture texel layer V4)", texels, Effect | Writes, Does{Form: Store}},

	{"textureDimensions", mipped + " " + multi + " external " + stored + ": size(texture)", texels, 0, Does{Form: Dimensions}},
	{"textureDimensions", mipped + ": size(texture level)", texels, 0, Does{Form: Dimensions}},
	{"textureNumLayers", "2d_array cube_array depth_2d_array depth_cube_array storage_2d_array: u32(texture)", texels, 0, Does{Form: NumLayers}},
	{"textureNumLevels", mipped + ": u32(texture)", texels, 0, Does{Form: QueryImage, Op: grammar.OpImageQueryLevels}},
	{"textureNumSamples", multi + ": u32(texture)", texels, 0, Does{Form: QueryImage, Op: grammar.OpImageQuerySamples}},
}
