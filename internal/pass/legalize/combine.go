package legalize

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/goshade/goshade/internal/pass/offsets"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// CombinedSampler says what a variable that CombineSamplers made stands for.
type CombinedSampler struct {
	Texture string             // its name
	Sampler *analysis.Variable // nil if the texture is only fetched from or asked about
	// Extra says that an earlier variable stands for the same texture. The two have the same set and binding.
	Extra bool
}

// CombineSamplers replaces separate textures and samplers by a combined sampler for each pair that is used
// together. The first for a texture has its name, and the others also their sampler's. An array of textures
// becomes an array of combined samplers. No function may take a texture or a sampler; see SpecializeCalls.
func CombineSamplers(m *ir.Module) (map[ir.ID]CombinedSampler, error) {
	isSeparate := func(id ir.ID) bool { return m.Op(id) == grammar.OpVariable && IsSeparateHandle(m, m.Type(id)) }
	if !slices.ContainsFunc(m.Sections[ir.Globals], isSeparate) {
		return nil, nil
	}
	c := combiner{e: edit(m), info: analysis.New(m), pairs: map[pair]ir.ID{}, made: map[ir.ID]CombinedSampler{}, first: map[ir.ID]ir.ID{}}
	c.compared = analysis.DepthCompared(m, m.Functions)
	c.e.rewrite(c.combine)
	c.e.rewrite(c.detach) // after, so that a fetch can use a variable that sampling needed anyway
	if c.err != nil {
		return nil, c.err
	}
	c.e.rewrite(func(id ir.ID) bool { return !c.isLeftOver(id) })
	c.e.finish()
	return c.made, nil
}

// IsSeparateHandle reports whether a type is a sampler or a texture that has none, or an array of those, or a pointer to either.
func IsSeparateHandle(m *ir.Module, typ ir.ID) bool {
	typ = m.WithoutArrays(cmp.Or(m.Pointee(typ), typ))
	return m.Op(typ) == grammar.OpTypeSampler || isSeparateTexture(m, typ)
}

func isSeparateTexture(m *ir.Module, typ ir.ID) bool {
	const dimOperand, sampledOperand = 1, 5
	return m.Op(typ) == grammar.OpTypeImage && m.Arg(typ, sampledOperand) != 2 && grammar.Dim(m.Arg(typ, dimOperand)) != grammar.DimBuffer
}

type combiner struct {
	e        *editor
	info     *analysis.Info
	compared []bool
	pairs    map[pair]ir.ID
	made     map[ir.ID]CombinedSampler
	first    map[ir.ID]ir.ID // by texture: a variable for it, which compares no depth if any such was made
	err      error
}

type pair struct {
	texture, sampler ir.ID
	element          string // of an array of samplers
	compares         bool
}

// source returns the variable that an image or a sampler is loaded from, and the indexes into it.
func (c *combiner) source(value ir.ID) (variable ir.ID, indexes []ir.ID) {
	e := c.e
	for e.Op(value) == grammar.OpCopyObject {
		value = e.Arg(value, 0)
	}
	if e.Op(value) == grammar.OpLoad {
		variable, indexes = offsets.Path(e.Module, e.Arg(value, 0))
	}
	if e.Op(variable) != grammar.OpVariable || e.StorageClass(e.Type(variable)) != grammar.StorageClassUniformConstant {
		c.err = Refuse(e.Module, value, "a texture or a sampler that is chosen at run time", "")
		return 0, nil
	}
	return variable, indexes
}

func (c *combiner) combine(id ir.ID) (keep bool) {
	e := c.e
	if e.Op(id) != grammar.OpSampledImage {
		return true
	}
	texture, indexes := c.source(e.Arg(id, 0))
	sampler, elements := c.source(e.Arg(id, 1))
	if slices.ContainsFunc(elements, func(index ir.ID) bool { return !ir.IsConstant(e.Op(index)) }) {
		c.err = Refuse(e.Module, id, "an array of separate samplers that is indexed at run time", "")
	}
	if c.err == nil {
		pointer := e.chain(c.variable(pair{texture, sampler, fmt.Sprint(elements), c.compared[id]}, e.Type(id)), indexes...)
		e.Define(id, grammar.OpLoad, e.Pointee(e.Type(pointer)), pointer)
	}
	return true
}

// detach gives each remaining use of a texture the image of a combined sampler.
func (c *combiner) detach(id ir.ID) (keep bool) {
	e := c.e
	op := e.Op(id)
	if op.Info().Class != grammar.ClassImage || op == grammar.OpImage || !isSeparateTexture(e.Module, e.Type(e.Arg(id, 0))) {
		if op == grammar.OpImage { // its operand may have a new type
			e.SetType(id, e.Arg(e.Type(e.Arg(id, 0)), 0))
		}
		return true
	}
	if e.Op(e.Arg(id, 0)) == grammar.OpImage {
		return true
	}
	texture, indexes := c.source(e.Arg(id, 0))
	if c.err != nil {
		return true
	}
	variable := c.first[texture]
	if isFetch := op == grammar.OpImageFetch || op == grammar.OpImageSparseFetch; variable == 0 || isFetch && c.isShadow(variable) {
		variable = c.variable(pair{texture: texture}, e.Intern(grammar.OpTypeSampledImage, 0, e.Type(e.Arg(id, 0))))
	}
	combined := e.Load(e.chain(variable, indexes...))
	image := e.Emit(grammar.OpImage, e.Arg(e.Type(combined), 0), combined)
	e.Args(id)[0] = image
	return true
}

// isLeftOver reports whether an instruction only leads to a separate texture or sampler, which nothing needs now.
func (c *combiner) isLeftOver(id ir.ID) bool {
	e := c.e
	op := e.Op(id)
	if op == grammar.OpCopyObject && e.Op(e.Type(id)) == grammar.OpTypeSampledImage {
		e.SetType(id, e.Type(e.Arg(id, 0)))
	}
	return (op == grammar.OpLoad || op == grammar.OpCopyObject || ir.IsChain(op)) && IsSeparateHandle(e.Module, e.Type(id))
}

func (c *combiner) isShadow(variable ir.ID) bool {
	e := c.e
	return e.Arg(e.Arg(e.WithoutArrays(e.Pointee(e.Type(variable))), 0), 2) == 1
}

// variable returns the combined sampler for a pair. like is the type of the sampled image.
func (c *combiner) variable(p pair, like ir.ID) ir.ID {
	e := c.e
	if c.pairs[p] != 0 {
		return c.pairs[p]
	}
	image := slices.Clone(e.Args(e.Arg(like, 0)))
	if image[2] = 0; p.compares {
		image[2] = 1
	}
	typ := e.Intern(grammar.OpTypeSampledImage, 0, e.Intern(grammar.OpTypeImage, 0, image...))
	made := CombinedSampler{Texture: e.index.Name(p.texture), Extra: c.first[p.texture] != 0}
	name := made.Texture
	if p.sampler != 0 {
		sampler := c.info.Variable(p.sampler)
		if made.Sampler = &sampler; made.Extra {
			name += "_" + sampler.Name
		}
	}
	id := e.global(grammar.StorageClassUniformConstant, e.withElement(e.Pointee(e.Type(p.texture)), typ), name)
	e.SetPos(id, e.Pos(p.texture))
	e.copyDecorations(p.texture, id)
	if c.pairs[p], c.made[id] = id, made; !made.Extra || !p.compares && c.isShadow(c.first[p.texture]) {
		c.first[p.texture] = id
	}
	return id
}

// withElement returns the type that has an array's lengths and another innermost element.
func (e *editor) withElement(typ, element ir.ID) ir.ID {
	if !e.IsArray(typ) {
		return element
	}
	return e.Intern(e.Op(typ), 0, append([]ir.Word{e.withElement(e.Arg(typ, 0), element)}, e.Args(typ)[1:]...)...)
}
