package builtin

import (
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/eval"
)

var imageTypeArea = area{
	typeNames: []TypeName{
		{Name: "sampler", Type: types.Sampler, Need: &vulkanOnly},
		{Name: "samplerShadow", Type: types.SamplerShadow, Need: &vulkanOnly},
	},
	derive: deriveImageTypes,
}

var (
	samplers3D       = need{Desktop: 110, ES: 300, Extensions: extensions{dialect.OES_texture_3D}}
	shadowSamplers   = need{Desktop: 110, ES: 300, Extensions: extensions{dialect.EXT_shadow_samplers}}
	samplers1DArray  = need{Desktop: 130, Extensions: extensions{dialect.EXT_texture_array, dialect.EXT_gpu_shader4}}
	samplers2DArray  = need{Desktop: 130, ES: 300, Extensions: extensions{dialect.EXT_texture_array, dialect.EXT_gpu_shader4}}
	rectangles       = need{Desktop: 140, Extensions: extensions{dialect.ARB_texture_rectangle, dialect.EXT_gpu_shader4}, Or: &relaxedDesktop}
	samplersMS       = need{Desktop: 150, ES: 310, Extensions: extensions{dialect.ARB_texture_multisample}}
	samplersMSArray  = need{Desktop: 150, ES: 320, Extensions: extensions{dialect.ARB_texture_multisample, dialect.OES_texture_storage_multisample_2d_array}}
	bufferSamplers   = need{Desktop: 140, ES: 320, Extensions: extensions{dialect.EXT_texture_buffer, dialect.OES_texture_buffer, dialect.ARB_texture_buffer_object, dialect.EXT_gpu_shader4}}
	cubeArraySampler = need{Desktop: 400, ES: 320, Extensions: extensions{dialect.ARB_texture_cube_map_array,
		dialect.EXT_texture_cube_map_array, dialect.OES_texture_cube_map_array, dialect.ARB_gpu_shader5, dialect.NV_gpu_shader5}}
	externalSamplers = need{Extensions: extensions{dialect.OES_EGL_image_external, dialect.OES_EGL_image_external_essl3}}
	yuvSamplers      = need{Extensions: extensions{dialect.EXT_YUV_target}}

	images          = need{Desktop: 420, ES: 310, Extensions: extensions{dialect.ARB_shader_image_load_store, dialect.EXT_shader_image_load_store}}
	desktopImages   = need{Desktop: 420, Extensions: extensions{dialect.ARB_shader_image_load_store, dialect.EXT_shader_image_load_store}}
	bufferImages    = need{ES: 320, Extensions: extensions{dialect.EXT_texture_buffer, dialect.OES_texture_buffer}, Or: &desktopImages}
	cubeArrayImages = need{ES: 320, Extensions: extensions{dialect.EXT_texture_cube_map_array, dialect.OES_texture_cube_map_array}, Or: &desktopImages}

	es310      = need{ES: 310}
	halfTexels = need{Extensions: extensions{dialect.AMD_gpu_shader_half_float_fetch}, Rules: dialect.UnderOpenGL | dialect.UnderOpenGLSPIRV}
	wideTexels = need{Extensions: extensions{dialect.EXT_shader_image_int64}}
	tileImages = need{Extensions: extensions{dialect.EXT_shader_tile_image}, Rules: dialect.UnderVulkan}
)

// imageShape is what follows "sampler", "texture" or "image" in a type's name.
type imageShape struct {
	suffix                   string
	dim                      types.Dim
	traits                   types.Trait
	sampler, samplerReserved *need
	image, imageReserved     *need // nil if there is no such image or texture
}

var imageShapes = [...]imageShape{
	{"2D", types.Dim2D, 0, nil, nil, &images, &since130},
	{"Cube", types.DimCube, 0, nil, nil, &images, &since130},
	{"2DArray", types.Dim2D, types.Arrayed, &samplers2DArray, nil, &images, &since130},
	{"3D", types.Dim3D, 0, &samplers3D, &always, &images, &since130},
	{"1D", types.Dim1D, 0, &desktopOnly, &always, &desktopImages, &since130},
	{"1DArray", types.Dim1D, types.Arrayed, &samplers1DArray, &es300, &desktopImages, &since130},
	{"CubeArray", types.DimCube, types.Arrayed, &cubeArraySampler, &es310, &cubeArrayImages, &es310},
	{"2DRect", types.DimRect, 0, &rectangles, &always, &desktopImages, &since130},
	{"Buffer", types.DimBuffer, 0, &bufferSamplers, &since130, &bufferImages, &since130},
	{"2DMS", types.Dim2D, types.Multisampled, &samplersMS, &es300, &desktopImages, &es310},
	{"2DMSArray", types.Dim2D, types.Multisampled | types.Arrayed, &samplersMSArray, &es300, &desktopImages, &es310},
	{"2DShadow", types.Dim2D, types.Shadow, &shadowSamplers, &always, nil, nil},
	{"CubeShadow", types.DimCube, types.Shadow, &unsignedValues, nil, nil, nil},
	{"2DArrayShadow", types.Dim2D, types.Arrayed | types.Shadow, &samplers2DArray, nil, nil, nil},
	{"1DShadow", types.Dim1D, types.Shadow, &desktopOnly, &always, nil, nil},
	{"1DArrayShadow", types.Dim1D, types.Arrayed | types.Shadow, &samplers1DArray, &es300, nil, nil},
	{"CubeArrayShadow", types.DimCube, types.Arrayed | types.Shadow, &cubeArraySampler, &es310, nil, nil},
	{"2DRectShadow", types.DimRect, types.Shadow, &rectangles, &always, nil, nil},
	{"ExternalOES", types.Dim2D, types.External, &externalSamplers, nil, nil, nil},
	{yuvSuffix, types.Dim2D, types.External | types.YUV, &yuvSamplers, nil, nil, nil},
}

// yuvSuffix ends the one sampler type whose name starts with two underscores.
const yuvSuffix = "External2DY2YEXT"

// of returns the type of that shape, kind and texel, or types.Invalid if there is none.
func (s *imageShape) of(kind types.Kind, texel eval.Scalar) types.Type {
	switch {
	case s.image == nil && (kind != types.KindSampledImage || !texel.IsFloat()),
		s.traits&types.External != 0 && texel != eval.Float32,
		texel.Bits() == 64 && kind != types.KindImage:
		return types.Invalid
	}
	return types.Image(kind, texel, s.dim, s.traits)
}

var texelPrefixes = [...]struct {
	prefix string
	scalar eval.Scalar
	need   *need
}{
	{"", eval.Float32, nil}, {"i", eval.Int32, &unsignedValues}, {"u", eval.Uint32, &unsignedValues},
	{"f16", eval.Float16, &halfTexels}, {"i64", eval.Int64, &wideTexels}, {"u64", eval.Uint64, &wideTexels},
}

var attachmentNames = [...]struct {
	name   string
	dim    types.Dim
	traits types.Trait
	over   family
	need   *need
}{
	{"subpassInput", types.DimSubpass, 0, texels, &vulkanOnly},
	{"subpassInputMS", types.DimSubpass, types.Multisampled, texels, &vulkanOnly},
	{"attachmentEXT", types.DimTile, 0, f32 | i32 | u32, &tileImages},
}

func deriveImageTypes(c *collector) {
	for _, texel := range &texelPrefixes {
		for kind, stem := range [...]string{types.KindSampledImage: "sampler", types.KindTexture: "texture", types.KindImage: "image"} {
			if stem == "" || !c.mayWant(texel.prefix, stem) && !c.mayWant("__") {
				continue
			}
			for i := range imageShapes {
				shape, prefix := &imageShapes[i], texel.prefix
				if shape.suffix == yuvSuffix {
					prefix = "__"
				}
				if typ := shape.of(types.Kind(kind), texel.scalar); typ != types.Invalid && c.wants(prefix, stem, shape.suffix) {
					available, reserved := shape.needs(typ)
					c.typeName(typ, both(available, texel.need), reserved)
				}
			}
		}
		for _, a := range &attachmentNames {
			if a.over.has(texel.scalar) && c.wants(texel.prefix, a.name) {
				c.typeName(types.Image(types.KindImage, texel.scalar, a.dim, a.traits), both(a.need, texel.need), nil)
			}
		}
	}
}

func (s *imageShape) needs(typ types.Type) (available, reserved *need) {
	switch typ.Kind() {
	case types.KindTexture:
		return &vulkanOnly, nil
	case types.KindImage:
		available, reserved = s.image, s.imageReserved
	default:
		available, reserved = s.sampler, s.samplerReserved
	}
	if texel := typ.Scalar(); texel.Bits() != 32 {
		reserved = nil
	} else if texel.IsInt() && reserved != nil && typ.Kind() == types.KindSampledImage {
		reserved = both(reserved, &es300)
	}
	return available, reserved
}

// axes returns how many coordinates locate a point in one layer of an image.
func axes(image types.Type) int {
	switch image.Dim() {
	case types.Dim1D, types.DimBuffer:
		return 1
	case types.Dim3D, types.DimCube:
		return 3
	}
	return 2
}

func layers(image types.Type) int {
	if image.Is(types.Arrayed) {
		return 1
	}
	return 0
}

func sizeComponents(image types.Type) int {
	if image.Dim() == types.DimCube {
		return 2 + layers(image)
	}
	return axes(image) + layers(image)
}

// positionComponents is for whole coordinates, in which a cube's face and layer are one.
func positionComponents(image types.Type) int { return min(axes(image)+layers(image), 3) }

func hasLevels(image types.Type) bool {
	return image.Dim() <= types.DimCube && !image.Is(types.Multisampled)
}

func optionsOf(image types.Type) (options family) {
	if hasLevels(image) && !image.Is(types.External) {
		options |= mipmapped
	}
	if image.Is(types.Multisampled) {
		options |= multisampled
	}
	if axes(image) > 1 && !image.Is(types.External) {
		options |= mayBeSparse
	}
	return options
}
