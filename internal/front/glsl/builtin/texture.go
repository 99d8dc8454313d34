package builtin

import (
	"slices"

	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// form says what a texture lookup does, and so which arguments follow its coordinates.
type form uint16

// The forms that bring an argument are in the order of the arguments.
const (
	withReference form = 1 << iota // to compare with, where the coordinates have no room for it
	withLod
	withSample
	withGradients
	withOffset
	withOffsets
	withClamp
	sparse
	withComponent
	withBias

	projective
	fetching
	gathering
	oldShadow // the result of the comparison fills a vec4
)

func (f form) has(forms form) bool { return f&forms != 0 }

// lookup is a texture function, for every sampler type that its form makes sense for.
type lookup struct {
	name string
	form form
	need *need
}

var (
	gathers = need{Desktop: 400, ES: 310, Extensions: extensions{dialect.ARB_texture_gather, dialect.ARB_gpu_shader5, dialect.NV_gpu_shader5}}
	// gpuShader5ES310 is for the parts of GL_ARB_gpu_shader5 that ES took first, such as most gathers.
	gpuShader5ES310 = need{Desktop: 400, ES: 310, Extensions: extensions{dialect.ARB_gpu_shader5, dialect.NV_gpu_shader5}}
	gatherLods      = need{Extensions: extensions{dialect.AMD_texture_gather_bias_lod}}
	sparseTextures  = need{Extensions: extensions{dialect.ARB_sparse_texture2}}
	sparseLods      = need{Extensions: extensions{dialect.AMD_texture_gather_bias_lod}, And: &sparseTextures}
	lodClamps       = need{Extensions: extensions{dialect.ARB_sparse_texture_clamp}}
	shadowLods      = need{Extensions: extensions{dialect.EXT_texture_shadow_lod}}
	shadowOffsets   = need{Desktop: 430, Extensions: extensions{dialect.EXT_texture_shadow_lod}}
	samplerless     = need{Extensions: extensions{dialect.EXT_samplerless_texture_functions}}
	externalES3     = need{Extensions: extensions{dialect.OES_EGL_image_external_essl3, dialect.EXT_YUV_target}}
	levelQueries    = need{Desktop: 430, Extensions: extensions{dialect.ARB_texture_query_levels}}
	sampleQueries   = need{Desktop: 450, Extensions: extensions{dialect.ARB_shader_texture_image_samples, dialect.EXT_shader_texture_image_samples}}
	fragmentMasks   = need{Extensions: extensions{dialect.AMD_shader_fragment_mask}}
)

var lookups = [...]lookup{
	{"texture", 0, &since130},
	{"textureProj", projective, &since130},
	{"textureLod", withLod, &since130},
	{"textureOffset", withOffset, &since130},
	{"textureProjOffset", projective | withOffset, &since130},
	{"textureLodOffset", withLod | withOffset, &since130},
	{"textureProjLod", projective | withLod, &since130},
	{"textureProjLodOffset", projective | withLod | withOffset, &since130},
	{"textureGrad", withGradients, &since130},
	{"textureGradOffset", withGradients | withOffset, &since130},
	{"textureProjGrad", projective | withGradients, &since130},
	{"textureProjGradOffset", projective | withGradients | withOffset, &since130},
	{"texelFetch", fetching, &since130},
	{"texelFetchOffset", fetching | withOffset, &since130},
	{"textureGather", gathering, &gathers},
	{"textureGatherOffset", gathering | withOffset, &gathers},
	{"textureGatherOffsets", gathering | withOffsets, &gpuShader5},

	{"sparseTextureARB", sparse, &sparseTextures},
	{"sparseTextureLodARB", sparse | withLod, &sparseTextures},
	{"sparseTextureOffsetARB", sparse | withOffset, &sparseTextures},
	{"sparseTextureLodOffsetARB", sparse | withLod | withOffset, &sparseTextures},
	{"sparseTextureGradARB", sparse | withGradients, &sparseTextures},
	{"sparseTextureGradOffsetARB", sparse | withGradients | withOffset, &sparseTextures},
	{"sparseTexelFetchARB", sparse | fetching, &sparseTextures},
	{"sparseTexelFetchOffsetARB", sparse | fetching | withOffset, &sparseTextures},
	{"sparseTextureGatherARB", sparse | gathering, &sparseTextures},
	{"sparseTextureGatherOffsetARB", sparse | gathering | withOffset, &sparseTextures},
	{"sparseTextureGatherOffsetsARB", sparse | gathering | withOffsets, &sparseTextures},

	{"textureClampARB", withClamp, &lodClamps},
	{"textureOffsetClampARB", withClamp | withOffset, &lodClamps},
	{"textureGradClampARB", withClamp | withGradients, &lodClamps},
	{"textureGradOffsetClampARB", withClamp | withGradients | withOffset, &lodClamps},
	{"sparseTextureClampARB", sparse | withClamp, &lodClamps},
	{"sparseTextureOffsetClampARB", sparse | withClamp | withOffset, &lodClamps},
	{"sparseTextureGradClampARB", sparse | withClamp | withGradients, &lodClamps},
	{"sparseTextureGradOffsetClampARB", sparse | withClamp | withGradients | withOffset, &lodClamps},

	{"textureGatherLodAMD", gathering | withLod, &gatherLods},
	{"textureGatherLodOffsetAMD", gathering | withLod | withOffset, &gatherLods},
	{"textureGatherLodOffsetsAMD", gathering | withLod | withOffsets, &gatherLods},
	{"sparseTextureGatherLodAMD", sparse | gathering | withLod, &sparseLods},
	{"sparseTextureGatherLodOffsetAMD", sparse | gathering | withLod | withOffset, &sparseLods},
	{"sparseTextureGatherLodOffsetsAMD", sparse | gathering | withLod | withOffsets, &sparseLods},
}

var textureArea = area{
	derive: deriveLookups,
	functions: []function{
		{"textureSize", "highp size(gsampler, level)", texels, &since130, steps(querySize)},
		{"textureSize", "highp size(gtexture, level)", texels, &samplerless, steps(querySize)},
		{"textureQueryLevels", "highp int(gsampler)", texels | mipmapped, &levelQueries, onImage(grammar.OpImageQueryLevels)},
		{"textureQueryLevels", "highp int(gtexture)", texels | mipmapped, &samplerless, onImage(grammar.OpImageQueryLevels)},
		{"textureSamples", "highp int(gsampler)", texels | multisampled, &sampleQueries, onImage(grammar.OpImageQuerySamples)},
		{"textureSamples", "highp int(gtexture)", texels | multisampled, &samplerless, onImage(grammar.OpImageQuerySamples)},
		{"textureQueryLod", "highp vec2(gsampler, direction)", texels | mipmapped,
			&need{Desktop: 400, Extensions: extensions{dialect.ARB_texture_query_lod}, And: &derivatives}, derivative(grammar.OpImageQueryLod)},
		{"textureQueryLOD", "highp vec2(gsampler, direction)", texels | mipmapped,
			&need{Extensions: extensions{dialect.ARB_texture_query_lod, dialect.EXT_texture_query_lod}, And: &derivatives}, derivative(grammar.OpImageQueryLod)},
		{"sparseTexelsResidentARB", "bool(int)", once, &sparseTextures, op(grammar.OpImageSparseTexelsResident)},
		// The extension allows the answer to be false for samples that are identical.
		{"textureSamplesIdenticalEXT", "bool(gsampler, position)", f32 | i32 | u32 | multisampled,
			&need{Extensions: extensions{dialect.EXT_shader_samples_identical}}, steps(zero)},
		{"fragmentMaskFetchAMD", "highp uint(gsampler, position); highp uint(subpassInputMS)", f32 | i32 | u32 | multisampled,
			&fragmentMasks, onImage(grammar.OpFragmentMaskFetchAMD)},
		{"fragmentFetchAMD", "S4(gsampler, position, uint); S4(subpassInputMS, uint)", f32 | i32 | u32 | multisampled,
			&fragmentMasks, onImage(grammar.OpFragmentFetchAMD)},
	},
}

func deriveLookups(c *collector) {
	for i := range lookups {
		if row := &lookups[i]; c.wants(row.name) {
			e := lookupExpansion{collector: c, form: row.form}
			e.addAll(row.need)
		}
	}
}

// lookupExpansion makes the overloads of one texture function.
type lookupExpansion struct {
	*collector
	form form
	// The unused ends of the latest allocations.
	overloads []Overload
	params    []Param
}

func (e *lookupExpansion) addAll(n *need) {
	if e.form.has(withClamp) && !e.form.has(withGradients) {
		n = both(n, &derivatives)
	}
	biased := both(n, &derivatives)
	for _, texel := range [...]eval.Scalar{eval.Float32, eval.Int32, eval.Uint32, eval.Float16} {
		if e.unwanted.has(texel) {
			continue
		}
		for i := range imageShapes {
			if sampler := imageShapes[i].of(types.KindSampledImage, texel); sampler != types.Invalid && e.form.appliesTo(sampler) {
				e.addSampler(sampler, n, biased)
			}
			if texture := imageShapes[i].of(types.KindTexture, texel); texture != types.Invalid && e.form.has(fetching) && e.form.appliesTo(texture) {
				e.addSampler(texture, n, nil)
			}
		}
	}
}

// appliesTo reports whether the form makes sense for a type of sampler.
func (f form) appliesTo(image types.Type) bool {
	dim, shadow := image.Dim(), image.Is(types.Shadow)
	switch {
	case image.Is(types.External):
		return f&^(projective|fetching) == 0
	case dim == types.DimBuffer || image.Is(types.Multisampled):
		return f == fetching || f == fetching|sparse && dim != types.DimBuffer
	case f.has(fetching) && (shadow || dim == types.DimCube),
		f.has(projective) && (dim == types.DimCube || image.Is(types.Arrayed)),
		f.has(withOffset|withOffsets) && dim == types.DimCube,
		f.has(withLod|withClamp) && dim == types.DimRect,
		f.has(sparse) && dim == types.Dim1D,
		f.has(gathering) && (dim == types.Dim1D || dim == types.Dim3D || shadow && f.has(withLod)),
		f.has(sparse) && f.has(withLod) && lacksShadowLod(image):
		return false
	}
	return true
}

// lacksShadowLod reports whether a sampler takes a level of detail only with GL_EXT_texture_shadow_lod.
func lacksShadowLod(image types.Type) bool {
	return image.Is(types.Shadow) && (image.Dim() == types.DimCube || image.Dim() == types.Dim2D && image.Is(types.Arrayed))
}

// addSampler adds the overloads for one type: with and without each optional argument. Those
// with a bias have the condition biased.
func (e *lookupExpansion) addSampler(image types.Type, plain, biased *need) {
	f, extra := e.form, e.form.furtherNeed(image)
	e.addAddressings(image, f, both(plain, extra))
	switch {
	case f.has(gathering) && !image.Is(types.Shadow):
		e.addAddressings(image, f|withComponent, both(plain, &gpuShader5ES310))
		if !f.has(withLod) && hasLevels(image) {
			e.addAddressings(image, f|withComponent|withBias, both(&gatherLods, biased))
		}
	case f.has(gathering|fetching|withLod|withGradients) || !hasLevels(image):
	case lacksShadowLod(image) && image.Is(types.Arrayed):
		if f&^withOffset == 0 {
			e.addAddressings(image, f|withBias, both(biased, &shadowLods))
		}
	default:
		e.addAddressings(image, f|withBias, both(biased, extra))
	}
}

// furtherNeed returns what the form needs for this type of sampler alone.
func (f form) furtherNeed(image types.Type) *need {
	switch {
	case image.Is(types.External):
		return &externalES3
	case image.Kind() == types.KindTexture && image.Dim() != types.DimBuffer && !f.has(sparse):
		return &samplerless
	case f.has(gathering) && (image.Is(types.Shadow) || image.Dim() == types.DimRect):
		return &gpuShader5ES310
	case f.has(withLod) && lacksShadowLod(image):
		return &shadowLods
	case f == withOffset && lacksShadowLod(image):
		return &shadowOffsets
	}
	return nil
}

// addAddressings adds an overload for each type that the coordinates can have.
func (e *lookupExpansion) addAddressings(image types.Type, f form, n *need) {
	if f.has(fetching) {
		if image.Is(types.Multisampled) {
			f |= withSample
		} else if hasLevels(image) {
			f |= withLod
		}
		e.add(image, f, types.Vector(eval.Int32, positionComponents(image)), n)
		return
	}
	e.addCoordinates(image, f, eval.Float32, n)
	// Other 16-bit arguments convert to those above, but these leave the reference out of the coordinates.
	if image.Scalar() == eval.Float16 && image.Is(types.Shadow) {
		e.addCoordinates(image, f, eval.Float16, n)
	}
}

func (e *lookupExpansion) addCoordinates(image types.Type, f form, s eval.Scalar, n *need) {
	count := axes(image) + layers(image)
	if image.Is(types.Shadow) {
		if count = max(count, 2); count == 4 || f.has(gathering) || s == eval.Float16 {
			f |= withReference
		} else {
			count++
		}
	}
	if f.has(projective) {
		if count++; count < 4 && !image.Is(types.Shadow) {
			e.add(image, f, types.Vector(s, 4), n)
		}
	}
	e.add(image, f, types.Vector(s, count), n)
}

func (e *lookupExpansion) add(image types.Type, f form, coordinates types.Type, n *need) {
	const batch, mostParams = 16, 8
	if len(e.overloads) == 0 {
		e.overloads = make([]Overload, batch)
	}
	if len(e.params) < mostParams {
		e.params = make([]Param, batch*mostParams/2)
	}
	params := f.appendParams(e.params[:0], image, coordinates)
	o := &e.overloads[0]
	e.overloads, e.params, e.Overloads = e.overloads[1:], e.params[len(params):], append(e.Overloads, o)
	*o = Overload{Name: e.name, Params: slices.Clip(params), Result: f.texelType(image), Need: n, Precision: FromFirst, form: f, body: steps(sample)}
	if f.has(sparse) {
		o.Result, o.Precision = types.Int, AlwaysHigh
	}
	if f.has(withOffset | withOffsets | withComponent) {
		o.rule = checkLookup
	}
}

func (f form) texelType(image types.Type) types.Type {
	if image.Is(types.Shadow) && !f.has(gathering|oldShadow) {
		return types.Scalar(image.Scalar())
	}
	return types.Vector(image.Scalar(), 4)
}

func (f form) appendParams(params []Param, image, coordinates types.Type) []Param {
	params = append(params, Param{Type: image}, Param{Type: coordinates})
	number := types.Scalar(coordinates.Scalar())
	for rest := f & (2*withBias - 1); rest != 0; rest &= rest - 1 {
		p := Param{Type: number}
		switch rest & -rest {
		case withReference:
			p.Type = types.Float
		case withGradients:
			p.Type = types.Vector(number.Scalar(), axes(image))
			params = append(params, p)
		case withOffset:
			p.Type = types.Vector(eval.Int32, axes(image))
		case withOffsets:
			p = Param{Type: types.Vector(eval.Int32, 2), Length: 4}
		case sparse:
			p = Param{Type: f.texelType(image), Mode: Out}
		case withComponent:
			p = Param{Type: types.Int, Constness: Constant}
		}
		params = append(params, p)
	}
	return params
}
