package legalize

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// ImageOperands are the optional operands of an image instruction. One that is absent is zero.
type ImageOperands struct {
	Bias, Lod, GradX, GradY, ConstOffset, Offset, ConstOffsets, Sample, MinLod ir.ID
	Mask                                                                       grammar.ImageOperands
}

// ImageOperandsOf reads the optional operands of an image instruction.
func ImageOperandsOf(m *ir.Module, id ir.ID) (o ImageOperands) {
	args, kinds := m.Operands(id)
	at := slices.Index(kinds, grammar.KindImageOperands)
	if at < 0 {
		return o
	}
	o.Mask, args = grammar.ImageOperands(args[at]), args[at+1:]
	for bit, operand := range [...]*ir.ID{&o.Bias, &o.Lod, &o.GradX, &o.ConstOffset, &o.Offset, &o.ConstOffsets, &o.Sample, &o.MinLod} {
		if o.Mask>>bit&1 != 0 {
			if *operand, args = args[0], args[1:]; operand == &o.GradX {
				o.GradY, args = args[0], args[1:]
			}
		}
	}
	return o
}

// ImageAccess describes an instruction that samples, reads or writes an image, after SplitSamplers.
type ImageAccess struct {
	Image, Sampler, Coordinate ir.ID
	Reference                  ir.ID // the depth to compare with
	Component                  ir.ID // of a gather that does not compare
	Texel                      ir.ID // to write
	ImageOperands
}

// ImageAccessOf describes an instruction from OpImageSampleImplicitLod to OpImageWrite, or an OpImageQueryLod.
func ImageAccessOf(m *ir.Module, id ir.ID) ImageAccess {
	a := ImageAccess{Image: m.Arg(id, 0), Coordinate: m.Arg(id, 1), ImageOperands: ImageOperandsOf(m, id)}
	if m.Op(a.Image) == grammar.OpSampledImage {
		a.Image, a.Sampler = m.Arg(a.Image, 0), m.Arg(a.Image, 1)
	}
	switch op := m.Op(id); {
	case analysis.ComparesDepth(op):
		a.Reference = m.Arg(id, 2)
	case op == grammar.OpImageGather:
		a.Component = m.Arg(id, 2)
	case op == grammar.OpImageWrite:
		a.Texel = m.Arg(id, 2)
	}
	return a
}

// The operands of OpTypeImage.
const (
	imageDim = 1 + iota
	imageDepth
	imageArrayed
	imageMultisampled
	imageSampled
)

// SimplifyImages leaves only the plainest forms of image instructions. Call it after SettleHandles.
//
//   - None is projective, has four offsets, or has an offset but no sampler.
//   - A coordinate has no more components than it needs, and a texel that is read or written has four.
//   - An input attachment is a texture, fetched at the fragment's position.
func SimplifyImages(m *ir.Module) {
	if !anyInst(m, func(id ir.ID) bool { return isImageAccess(m.Op(id)) && isUnusualImageAccess(m, id) }) {
		return
	}
	e := edit(m)
	s := imageSimplifier{e, e.builtInInputs()}
	e.rewrite(func(id ir.ID) bool {
		if isUnusualImageAccess(m, id) {
			s.simplify(id)
		}
		return true
	})
	s.retypeAttachments()
	e.finish()
}

func isProjective(op grammar.Op) bool {
	return op >= grammar.OpImageSampleProjImplicitLod && op <= grammar.OpImageSampleProjDrefExplicitLod
}

// coordinatesFor returns the components that an instruction's coordinate needs, apart from a projection's divisor.
func coordinatesFor(m *ir.Module, op grammar.Op, image ir.ID) int {
	dim := grammar.Dim(m.Arg(m.Type(image), imageDim))
	if op == grammar.OpImageQueryLod || dim == grammar.DimCube && op >= grammar.OpImageRead { // face and layer are one number
		return dim.Coordinates()
	}
	return dim.Coordinates() + int(m.Arg(m.Type(image), imageArrayed))
}

func isImageAccess(op grammar.Op) bool {
	return op >= grammar.OpImageSampleImplicitLod && op <= grammar.OpImageWrite || op == grammar.OpImageQueryLod
}

func isUnusualImageAccess(m *ir.Module, id ir.ID) bool {
	op := m.Op(id)
	if !isImageAccess(op) {
		return false
	}
	a := ImageAccessOf(m, id)
	return isProjective(op) || a.ConstOffsets != 0 || a.Sampler == 0 && a.ConstOffset|a.Offset != 0 ||
		m.Components(m.Type(a.Coordinate)) != coordinatesFor(m, op, a.Image) || isAttachment(m, m.Type(a.Image)) ||
		op == grammar.OpImageRead && m.Components(m.Type(id)) < 4 || a.Texel != 0 && m.Components(m.Type(a.Texel)) < 4
}

func isAttachment(m *ir.Module, typ ir.ID) bool {
	return m.Op(typ) == grammar.OpTypeImage && grammar.Dim(m.Arg(typ, imageDim)) == grammar.DimSubpassData
}

type imageSimplifier struct {
	e      *editor
	inputs builtInInputs
}

func (s imageSimplifier) simplify(id ir.ID) {
	e := s.e
	op, a := e.Op(id), ImageAccessOf(e.Module, id)
	count, whole := coordinatesFor(e.Module, op, a.Image), a.Coordinate
	a.Coordinate = e.resized(whole, count)
	switch offset := a.ConstOffset | a.Offset; {
	case isProjective(op):
		divisor := e.Extract(whole, count)
		op, a.Coordinate = op-(grammar.OpImageSampleProjImplicitLod-grammar.OpImageSampleImplicitLod), e.FDiv(a.Coordinate, e.Spread(divisor, count))
		if a.Reference != 0 {
			a.Reference = e.FDiv(a.Reference, divisor)
		}
	case isAttachment(e.Module, e.Type(a.Image)):
		position := s.inputs.load(e, grammar.BuiltInFragCoord, e.Vector(e.Float(32), 4))
		op, a.Coordinate = grammar.OpImageFetch, e.Emit(grammar.OpConvertFToS, e.Vector(e.Int(32, true), 2), e.resized(position, 2))
	case a.Sampler == 0 && offset != 0:
		a.Coordinate, a.ConstOffset, a.Offset = e.Binary(grammar.OpIAdd, a.Coordinate, e.resized(offset, count)), 0, 0
	}
	if a.Texel != 0 {
		a.Texel = e.resized(a.Texel, 4)
	}
	switch result, offsets := e.Type(id), a.ConstOffsets; {
	case offsets != 0:
		a.ConstOffsets = 0
		e.Define(id, grammar.OpCompositeConstruct, result, collect(4, func(i int) ir.ID {
			if a.ConstOffset = e.Arg(offsets, i); a.ConstOffset == 0 {
				a.ConstOffset = e.Null(e.Arg(e.Type(offsets), 0))
			}
			return e.Extract(e.Emit(op, result, a.operands(e.Arg(id, 0))...), 3) // the texel at the offset itself
		})...)
	case e.Op(id) == grammar.OpImageRead && e.Components(result) < 4:
		texel := e.Emit(op, e.Vector(e.Scalar(result), 4), a.operands(a.Image)...)
		e.Define(id, grammar.OpCopyObject, result, e.resized(texel, e.Components(result)))
	default:
		e.Define(id, op, result, a.operands(e.Arg(id, 0))...)
	}
}

// operands encodes the access, given its first operand.
func (a *ImageAccess) operands(first ir.ID) []ir.Word {
	words := slices.DeleteFunc([]ir.Word{first, a.Coordinate, a.Reference, a.Component, a.Texel}, func(id ir.ID) bool { return id == 0 })
	at := len(words)
	words = append(words, ir.Word(a.Mask&(grammar.ImageOperandsSignExtend|grammar.ImageOperandsZeroExtend)))
	for bit, operand := range [...]ir.ID{a.Bias, a.Lod, a.GradX, a.ConstOffset, a.Offset, a.ConstOffsets, a.Sample, a.MinLod} {
		if operand != 0 {
			if words = append(words, operand); 1<<bit == grammar.ImageOperandsGrad {
				words = append(words, a.GradY)
			}
			words[at] |= 1 << bit
		}
	}
	if words[at] == 0 {
		return words[:at]
	}
	return words
}

// resized returns the first components of a scalar or a vector, followed by zeros if it has too few.
func (e *editor) resized(value ir.ID, count int) ir.ID {
	scalar := e.Scalar(e.Type(value))
	switch has := e.Components(e.Type(value)); {
	case has == count:
		return value
	case has < count:
		return e.Emit(grammar.OpCompositeConstruct, e.Vector(scalar, count), append([]ir.Word{value}, slices.Repeat([]ir.ID{e.Const(scalar, 0)}, count-has)...)...)
	case count == 1:
		return e.Extract(value, 0)
	}
	return e.Emit(grammar.OpVectorShuffle, e.Vector(scalar, count), []ir.Word{value, value, 0, 1, 2}[:2+count]...)
}

func (s imageSimplifier) retypeAttachments() {
	e := s.e
	globals := e.Sections[ir.Globals]
	for i, id := range globals {
		if isAttachment(e.Module, id) {
			args := slices.Clone(e.Args(id))
			args[imageDim], args[imageSampled] = ir.Word(grammar.Dim2D), 1
			texture := e.Intern(grammar.OpTypeImage, 0, args...)
			e.Replace(id, texture)
			e.Sections[ir.Globals][i] = texture
		}
	}
	listed := make([]bool, e.Len())
	e.remove(ir.Globals, func(id ir.ID) (again bool) {
		again, listed[id] = listed[id], true
		return again
	})
	e.remove(ir.Annotations, func(id ir.ID) bool {
		return e.Op(id) == grammar.OpDecorate && grammar.Decoration(e.Arg(id, 1)) == grammar.DecorationInputAttachmentIndex
	})
}
