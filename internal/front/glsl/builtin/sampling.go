package builtin

import (
	"math/bits"

	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// place returns the index of the argument that one of a lookup's forms brings.
func (f form) place(one form) int {
	before := f & (one - 1)
	return 2 + bits.OnesCount16(uint16(before)) + bits.OnesCount16(uint16(before&withGradients))
}

var variableOffsets = need{Extensions: extensions{dialect.EXT_texture_offset_non_const, dialect.NV_gpu_shader5}}

func checkLookup(in *inspection) {
	f := in.form
	if f.has(withComponent) {
		in.requireRange(f.place(withComponent), "component", 0, 3)
	}
	if !f.has(withOffset | withOffsets) {
		return
	}
	offset, mayVary := f.place(withOffset), &variableOffsets
	switch {
	case !f.has(gathering):
		in.requireRange(offset, "offset", minTexelOffset, maxTexelOffset)
	case f.has(withOffset):
		mayVary = &gpuShader5
	}
	in.require(in.Args[offset].Constness != NotConstant || in.Dialect.Meets(mayVary), offset,
		"the offset of %s must be a constant expression", in.Name)
}

// sampling is a texture lookup being emitted.
type sampling struct {
	*Invocation
	form
	image    types.Type
	operands build.ImageOperands
}

func (s *sampling) argument(one form) ir.ID { return s.Args[s.place(one)] }

func sample(c *Invocation) ir.ID {
	s := sampling{c, c.overload.form, c.overload.Params[0].Type, c.texelOperands(grammar.ImageOperandsNone)}
	if s.image.Is(types.External) {
		return c.fail("cannot be compiled: SPIR-V has no external samplers")
	}
	for i := range c.overload.Params { // SPIR-V addresses a texture with 32 bits
		if p := &c.overload.Params[i]; i > 0 && p.Type.Scalar() == eval.Float16 && p.Mode == In {
			c.Args[i] = c.single(c.Args[i])
		}
	}
	if s.image.Dim() == types.DimRect && !s.has(fetching) && c.hasLevels(c.Args[0]) {
		s.normalizeRectangle()
	}
	s.addOperands()
	lookup := s.lookup()
	op, words := lookup.Instruction(c.Builder, make([]ir.Word, 0, 12))
	switch {
	case s.has(sparse): // the sparse instructions have the same order as the others
		return c.residency(s.argument(sparse), op-grammar.OpImageSampleImplicitLod+grammar.OpImageSparseSampleImplicitLod, words)
	case s.has(oldShadow):
		return c.splat(c.Result, c.Emit(op, c.Scalar(c.Result), words...))
	}
	return c.do(op, words...)
}

func (s *sampling) lookup() build.Lookup {
	l := build.Lookup{Texture: s.Args[0], Coordinates: s.coordinates(), Operands: s.operands}
	switch {
	case s.has(fetching):
		l.Kind = build.Fetch
	case s.has(gathering):
		l.Kind = build.Gather
	case s.has(projective):
		l.Kind = build.Projected
	}
	switch {
	case s.has(fetching):
	case s.has(withReference):
		l.Reference = s.argument(withReference)
	case s.image.Is(types.Shadow) && s.has(projective):
		l.Reference = s.Extract(s.Args[1], 2)
	case s.image.Is(types.Shadow):
		l.Reference = s.Extract(s.Args[1], s.Components(s.Type(s.Args[1]))-1)
	case s.has(withComponent):
		l.Component = s.argument(withComponent)
	case s.has(gathering):
		l.Component = s.ConstInt(0)
	}
	return l
}

// coordinates moves the divisor of a projective lookup to just after the axes.
func (s *sampling) coordinates() ir.ID {
	p := s.Args[1]
	last := s.Components(s.Type(p)) - 1
	if !s.has(projective) || last == axes(s.image) {
		return p
	}
	return s.Emit(grammar.OpCompositeInsert, s.Type(p), s.Extract(p, last), p, ir.Word(axes(s.image)))
}

func (s *sampling) addOperands() {
	o := &s.operands
	switch {
	case s.has(withLod):
		o.Add(grammar.ImageOperandsLod, s.argument(withLod))
	case s.has(withSample):
		o.Add(grammar.ImageOperandsSample, s.argument(withSample))
	case s.has(withGradients):
		o.Add(grammar.ImageOperandsGrad, s.Args[s.place(withGradients):][:2]...)
	case s.has(fetching):
		if s.hasLevels(s.Args[0]) {
			o.Add(grammar.ImageOperandsLod, s.ConstInt(0))
		}
	case s.Derivatives && s.has(withBias):
		o.Add(grammar.ImageOperandsBias, s.argument(withBias))
	case s.Derivatives || s.has(gathering):
	case s.image.Dim() == types.DimRect && !s.hasLevels(s.Args[0]):
		flat := s.Null(s.Vector(s.Float(32), 2))
		o.Add(grammar.ImageOperandsGrad, flat, flat)
	default:
		o.Add(grammar.ImageOperandsLod, s.baseLevel())
	}
	if s.has(withClamp) && !o.Has(grammar.ImageOperandsLod) {
		o.Add(grammar.ImageOperandsMinLod, s.argument(withClamp))
	}
	if s.has(withOffset | withOffsets) {
		o.AddOffset(s.Module, s.argument(withOffset))
	}
}

// baseLevel is the level of detail where there are no derivatives to compute one from.
func (s *sampling) baseLevel() ir.ID {
	if s.has(withClamp) {
		return s.argument(withClamp)
	}
	return s.ConstFloat(0)
}

// normalizeRectangle turns texels into fractions of the size, for a rectangle that Vulkan sees as a 2D image.
func (s *sampling) normalizeRectangle() {
	p := s.Args[1]
	pair := s.Vector(s.Scalar(s.Type(p)), 2)
	whole := s.Emit(grammar.OpImageQuerySizeLod, s.Vector(s.Int(32, true), 2), build.ImageOf(s.Builder, s.Args[0]), s.ConstInt(0))
	size := s.Emit(grammar.OpConvertSToF, pair, whole)
	if count := s.Components(s.Type(p)); count == 2 {
		s.Args[1] = s.divide(p, size)
	} else {
		scaled := s.divide(s.Emit(grammar.OpVectorShuffle, pair, p, p, 0, 1), size)
		s.Args[1] = s.Emit(grammar.OpVectorShuffle, s.Type(p), []ir.Word{scaled, p, 0, 1, 4, 5}[:2+count]...)
	}
	if s.has(withGradients) {
		gradients := s.Args[s.place(withGradients):]
		gradients[0], gradients[1] = s.divide(gradients[0], size), s.divide(gradients[1], size)
	}
}

// residency appends a sparse instruction, stores its texel and returns its code.
func (c *Invocation) residency(texel ir.ID, op grammar.Op, operands []ir.Word) ir.ID {
	pair := c.Emit(op, build.Pair(c.Module, c.Result, c.pointee(texel)), operands...)
	c.Store(texel, c.Extract(pair, 1))
	return c.Extract(pair, 0)
}

// hasLevels reports whether the module's type for a texture or a sampled image is mipmapped.
func (c *Invocation) hasLevels(value ir.ID) bool {
	return build.ImageTypeOf(c.Module, c.Type(value)).HasLevels()
}

func querySize(c *Invocation) ir.ID {
	var level ir.ID
	if len(c.Args) > 1 {
		level = c.Args[1]
	}
	return build.ImageSize(c.Builder, c.Result, c.Args[0], level)
}

// onImage is an instruction that takes an image without its sampler. A subpass input gets
// the coordinates of the fragment itself.
type onImage grammar.Op

func (b onImage) emit(c *Invocation) ir.ID {
	words := append(make([]ir.Word, 0, 4), build.ImageOf(c.Builder, c.Args[0]))
	if c.overload.Params[0].Type.Dim() == types.DimSubpass {
		words = append(words, c.origin())
	}
	return c.do(grammar.Op(b), append(words, c.Args[1:]...)...)
}

func (c *Invocation) origin() ir.ID { return c.Splat(c.Vector(c.Int(32, true), 2), 0) }

func zero(c *Invocation) ir.ID { return c.filled(c.Result, 0) }
