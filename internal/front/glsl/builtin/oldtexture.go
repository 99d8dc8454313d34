package builtin

import (
	"strings"

	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/eval"
)

// oldTextureArea has the lookups whose names say the sampler's type, such as texture2DProj.
var oldTextureArea = area{derive: deriveOldLookups}

var (
	oldLookups = need{DesktopRemoved: 420, ESRemoved: 300, Rules: underPlainOpenGL, Or: &relaxed}
	// Before 1.30 a level of detail can be given only where none can be computed.
	oldLods = need{Desktop: 130, Extensions: extensions{dialect.ARB_shader_texture_lod, dialect.EXT_gpu_shader4},
		Or: &need{Stages: dialect.InVertexStages}}
	arbTextureLod = need{Extensions: extensions{dialect.ARB_shader_texture_lod}, Rules: underPlainOpenGL}
	extTextureLod = need{Extensions: extensions{dialect.EXT_shader_texture_lod}, Rules: underPlainOpenGL}
	oldGPUShader4 = need{Extensions: extensions{dialect.EXT_gpu_shader4}, Rules: underPlainOpenGL}
	oldArrays     = need{Extensions: extensions{dialect.EXT_texture_array, dialect.EXT_gpu_shader4}, Rules: underPlainOpenGL}
	esShadows     = need{Extensions: extensions{dialect.EXT_shadow_samplers}, Rules: underPlainOpenGL}
)

// oldForms are what may follow the sampler's shape in such a name.
var oldForms = [...]struct {
	suffix string
	form   form
}{
	{"", 0}, {"Proj", projective}, {"Lod", withLod}, {"ProjLod", projective | withLod},
	{"Grad", withGradients}, {"ProjGrad", projective | withGradients},
}

func deriveOldLookups(c *collector) {
	for i := range imageShapes {
		shape := &imageShapes[i]
		sampler := shape.of(types.KindSampledImage, eval.Float32)
		if sampler.Is(types.Multisampled|types.External) || sampler.Dim() == types.DimCube && sampler.Is(types.Arrayed) {
			continue
		}
		stem, compared := "texture", form(0)
		suffix, shadow := strings.CutSuffix(shape.suffix, "Shadow")
		if shadow {
			stem, compared = "shadow", oldShadow
		} else {
			c.oldFetches(sampler, suffix)
		}
		for _, old := range &oldForms {
			if c.mayWant(stem, suffix, old.suffix) && old.form.appliesTo(sampler) && (!old.form.has(withLod) || !lacksShadowLod(sampler)) {
				c.oldLookups(sampler, old.form|compared, stem+suffix+old.suffix)
			}
		}
	}
	if c.wants("texture4") {
		e := lookupExpansion{collector: c, form: gathering}
		e.addAddressings(typeNamed("sampler2D"), gathering, &need{Extensions: extensions{dialect.AMD_texture_texture4}})
	}
}

// oldLookups declares a lookup under its own name, and under those that extensions add an ending to.
func (c *collector) oldLookups(sampler types.Type, f form, name string) {
	flat := !sampler.Is(types.Arrayed) && (sampler.Dim() != types.DimCube || !sampler.Is(types.Shadow))
	inES := flat && (sampler.Dim() == types.Dim2D || sampler.Dim() == types.DimCube)
	if c.wants(name) {
		c.oldLookup(sampler, f, f.oldNeed(sampler, flat), true)
		if f&^projective == 0 && sampler == typeNamed("sampler2D") {
			e := lookupExpansion{collector: c, form: f}
			e.addAddressings(typeNamed("samplerExternalOES"), f, &oldLookups)
		}
	}
	if sampler.Dim() != types.DimCube && c.wants(name, "Offset") {
		c.oldLookup(sampler, f|withOffset, &oldGPUShader4, true)
	}
	if flat && f.has(withGradients) && c.wants(name, "ARB") {
		c.oldLookup(sampler, f, &arbTextureLod, false)
	}
	if explicit := f.has(withLod | withGradients); inES && explicit && !f.has(oldShadow) && c.wants(name, "EXT") {
		c.oldLookup(sampler, f, &extTextureLod, false)
	} else if inES && !explicit && f.has(oldShadow) && c.wants(name, "EXT") {
		e := lookupExpansion{collector: c, form: f}
		e.addAddressings(sampler, f&^oldShadow, &esShadows)
	}
}

func (f form) oldNeed(sampler types.Type, flat bool) (n *need) {
	switch {
	case f.has(withGradients) || !flat && !sampler.Is(types.Arrayed):
		return &oldGPUShader4
	case !flat:
		n = &oldArrays
	case f.has(oldShadow):
		n = both(&oldLookups, &desktopOnly)
	default:
		n = &oldLookups
	}
	if f.has(withLod) {
		return both(n, &oldLods)
	}
	return n
}

// oldLookup adds the overloads for a float sampler and, if asked, those of GL_EXT_gpu_shader4 for integers.
func (c *collector) oldLookup(sampler types.Type, f form, n *need, withIntegers bool) {
	e := lookupExpansion{collector: c, form: f}
	e.addOld(sampler, n)
	if withIntegers && !sampler.Is(types.Shadow) {
		e.addOld(sampler.WithScalar(eval.Int32), &oldGPUShader4)
		e.addOld(sampler.WithScalar(eval.Uint32), &oldGPUShader4)
	}
}

func (e *lookupExpansion) addOld(sampler types.Type, n *need) {
	e.addAddressings(sampler, e.form, n)
	if hasLevels(sampler) && !e.form.has(withLod|withGradients|fetching) && (!lacksShadowLod(sampler) || !sampler.Is(types.Arrayed)) {
		e.addAddressings(sampler, e.form|withBias, both(n, &derivatives))
	}
}

func (c *collector) oldFetches(sampler types.Type, suffix string) {
	if fetching.appliesTo(sampler) && c.wants("texelFetch", suffix) {
		c.oldLookup(sampler, fetching, &oldGPUShader4, true)
	}
	if (fetching | withOffset).appliesTo(sampler) && c.wants("texelFetch", suffix, "Offset") {
		c.oldLookup(sampler, fetching|withOffset, &oldGPUShader4, true)
	}
	if c.wants("textureSize", suffix) {
		first := len(c.Overloads)
		c.function(&function{"", "highp size(gsampler, level)", f32 | i32 | u32, &oldGPUShader4, steps(querySize)})
		c.keepOverloads(first, sampler)
	}
}

// keepOverloads drops the overloads from the first on whose sampler has another shape.
func (c *collector) keepOverloads(first int, sampler types.Type) {
	kept := c.Overloads[:first]
	for _, o := range c.Overloads[first:] {
		if o.Params[0].Type.WithScalar(sampler.Scalar()) == sampler {
			kept = append(kept, o)
		}
	}
	c.Overloads = kept
}
