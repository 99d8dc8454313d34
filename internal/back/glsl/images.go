package glsl

import (
	"github.com/goshade/goshade/internal/back/printer"
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

func (w *writer) shapeOfValue(id ir.ID) shape { return shapeOf(w.m, w.m.Type(id)) }

func (w *writer) imageOp(id ir.ID) (row op, found bool) {
	m, code := w.m, w.m.Op(id)
	switch code {
	case grammar.OpSampledImage, grammar.OpImage:
		return custom(asIs, 0), true
	case grammar.OpImageSparseTexelsResident:
		return call("sparseTexelsResidentARB", signed), true
	case grammar.OpImageQueryLod:
		w.need(&lodQueries, id)
		return custom(asIs, 0), true
	case grammar.OpImageQuerySize, grammar.OpImageQuerySizeLod, grammar.OpImageQueryLevels, grammar.OpImageQuerySamples:
		return w.query(id), true
	}
	how, samples := samplingOf(code)
	if !samples && code != grammar.OpImageRead && code != grammar.OpImageSparseRead && code != grammar.OpImageWrite {
		return op{}, false
	}
	s := w.shapeOfValue(m.Arg(id, 0))
	row = custom(asIs, 0)
	if m.IsInt(s.texel) {
		if row.Sign = unsigned; m.IsSigned(s.texel) {
			row.Sign = signed
		}
	}
	if how.projects && how.compares || s.dim == grammar.Dim1D && (how.projects || s.arrayed && w.es) {
		row.Flags |= printer.Repeats // the coordinate is split
	}
	if how.sparse || code == grammar.OpImageSparseRead {
		w.need(&sparseTextures, id)
		row.Flags |= printer.Statement
	}
	return row, true
}

func (w *writer) query(id ir.ID) op {
	image := w.m.Arg(id, 0)
	s, kind, rest := w.shapeOfValue(image), "texture", "Size($0)"
	if w.need(&modernTextures, id); s.storage {
		kind = "image"
		w.need(&imageQueries, id)
	}
	w.needSamplerless(image)
	switch w.m.Op(id) {
	case grammar.OpImageQueryLevels:
		w.need(&levelQueries, id)
		return call("textureQueryLevels", signed)
	case grammar.OpImageQuerySamples:
		w.need(&sampleQueries, id)
		return call(kind+"Samples", signed)
	case grammar.OpImageQuerySizeLod:
		rest = "Size($0, $1)"
	}
	if w.isWidened(s) {
		if rest += ".x"; s.arrayed {
			rest += "z"
		}
	}
	return template(kind+rest, signed)
}

// needSamplerless turns on the functions that take a texture without its sampler, if the image is such.
func (w *writer) needSamplerless(image ir.ID) {
	m := w.m
	if s := w.shapeOfValue(image); w.vulkan && !s.storage && (m.Op(image) != grammar.OpImage || m.Op(m.Arg(image, 0)) == grammar.OpSampledImage) {
		w.enable("GL_EXT_samplerless_texture_functions")
	}
}

func (w *writer) image(id ir.ID) printer.Prec {
	m, p := w.m, w.p
	switch first := m.Arg(id, 0); m.Op(id) {
	case grammar.OpSampledImage:
		w.sampler(id, w.shapeOfValue(id).depth)
	case grammar.OpImage:
		if m.Op(first) == grammar.OpSampledImage {
			first = m.Arg(first, 0)
		}
		return p.Value(first, asIs)
	case grammar.OpImageQueryLod:
		p.Format("textureQueryLod($0, ", 0, first)
		w.vector(w.lanes(m.Arg(id, 1), 0, w.shapeOfValue(first).dim.Coordinates()), false)
		p.Write(")")
	case grammar.OpImageRead, grammar.OpImageSparseRead:
		w.withResult(id, m.Op(id) == grammar.OpImageSparseRead, func(texel func()) { w.read(id, texel) })
	case grammar.OpImageWrite:
		w.write(id)
	default:
		how, _ := samplingOf(m.Op(id))
		w.withResult(id, how.sparse, func(texel func()) { w.sample(id, how, texel) })
	}
	return printer.Postfix
}

// sampler writes a combined sampler, which GLSL makes where it is used.
func (w *writer) sampler(id ir.ID, compares bool) {
	m, p := w.m, w.p
	for m.Op(id) == grammar.OpCopyObject {
		id = m.Arg(id, 0)
	}
	if m.Op(id) != grammar.OpSampledImage {
		p.Expr(id)
		return
	}
	s := w.shapeOfValue(id)
	s.depth = compares
	if p.IsNonUniform(id) {
		p.Write("nonuniformEXT(")
		defer p.Write(")")
	}
	p.Write(w.imageName(s, id))
	p.Format("($0, $1)", 0, m.Arg(id, 0), m.Arg(id, 1))
}

// withResult writes a call that gives a texel. A sparse one gives its residency, and takes the texel's place as an argument.
func (w *writer) withResult(id ir.ID, sparse bool, call func(texel func())) {
	m, p, typ := w.m, w.p, w.m.Type(id)
	if !sparse {
		call(func() {})
		if count := m.Components(typ); count < 4 && !w.givesScalar(id) {
			p.Write(".", "xyz"[:count])
		}
		return
	}
	p.Indent()
	p.Write(p.Name(id), ".", p.Member(typ, 0), " = ", p.TypeName(m.Arg(typ, 0)), "(")
	call(func() { p.Write(", ", p.Name(id), ".", p.Member(typ, 1)) })
	p.Write(")")
	p.End()
}

func (w *writer) givesScalar(id ir.ID) bool {
	how, _ := samplingOf(w.m.Op(id))
	return how.compares && !w.legacy
}

// lane is a component of an argument: of a value, or else a literal.
type lane struct {
	value   ir.ID
	index   ir.Word
	literal string
}

func (w *writer) lanes(value ir.ID, from, to int) (list []lane) {
	for i := from; i < to; i++ {
		list = append(list, lane{value: value, index: ir.Word(i)})
	}
	return list
}

// scalarLane looks through the extraction of a component, so that it can join its neighbours.
func (w *writer) scalarLane(value ir.ID) lane {
	if m := w.m; m.Op(value) == grammar.OpCompositeExtract && w.p.IsInline(value) && m.Op(m.Type(m.Arg(value, 0))) == grammar.OpTypeVector {
		return lane{value: m.Arg(value, 0), index: m.Arg(value, 1)}
	}
	return lane{value: value}
}

// vector writes an argument of floats or of signed integers.
func (w *writer) vector(list []lane, isInteger bool) {
	p, runs := w.p, 1
	for i := 1; i < len(list); i++ {
		if list[i].value != list[i-1].value || list[i].value == 0 {
			runs++
		}
	}
	if runs > 1 {
		if isInteger {
			p.Write("i")
		}
		p.Write("vec", itoa(len(list)), "(")
		defer p.Write(")")
	}
	for len(list) > 0 {
		first, indexes := list[0], make([]ir.Word, 0, 4)
		for ; len(list) > 0 && (len(indexes) == 0 || list[0].value == first.value && first.value != 0); list = list[1:] {
			indexes = append(indexes, list[0].index)
		}
		switch {
		case first.value == 0:
			p.Write(first.literal)
		case len(indexes) == 1 && w.m.Components(w.m.Type(first.value)) == 1, isWhole(indexes, w.m.Components(w.m.Type(first.value))):
			p.As(first.value, signed, printer.Conditional)
		default:
			p.Swizzle(first.value, signed, indexes...)
		}
		if len(list) > 0 {
			p.Write(", ")
		}
	}
}

func isWhole(indexes []ir.Word, count int) bool {
	for i, index := range indexes {
		if int(index) != i {
			return false
		}
	}
	return len(indexes) == count
}

// place returns the lanes of a coordinate, an offset or a gradient. row is what a widened image gets as its y.
func (w *writer) place(s shape, value ir.ID, count int, row string) []lane {
	if w.isWidened(s) {
		return append(append(w.lanes(value, 0, 1), lane{literal: row}), w.lanes(value, 1, count)...)
	}
	return w.lanes(value, 0, count)
}

// texelOf writes an image, the place of a texel, and the sample if the image has several.
func (w *writer) texelOf(image ir.ID, s shape, coordinate, sample ir.ID) {
	count := s.dim.Coordinates()
	if s.arrayed && s.dim != grammar.DimCube { // a cube's layer is part of its face
		count++
	}
	w.p.Format("$0, ", 0, image)
	if w.vector(w.place(s, coordinate, count, "0"), true); s.multisampled {
		w.p.Format(", $s0", 0, sample)
	}
}

func (w *writer) read(id ir.ID, texel func()) {
	m, p, image := w.m, w.p, w.m.Arg(id, 0)
	s, operands := w.shapeOfValue(image), legalize.ImageOperandsOf(m, id)
	if operands.Lod != 0 {
		w.refuse(id, "a level of a storage image")
	}
	switch {
	case s.dim == grammar.DimSubpassData && w.vulkan:
		if p.Format("subpassLoad($0", 0, image); s.multisampled {
			p.Format(", $s0", 0, operands.Sample)
		}
	case s.dim == grammar.DimSubpassData && s.multisampled:
		p.Format("texelFetch($0, ivec2(gl_FragCoord.xy), $s1", 0, image, operands.Sample)
	case s.dim == grammar.DimSubpassData:
		p.Format("texelFetch($0, ivec2(gl_FragCoord.xy), 0", 0, image)
	default:
		if m.Op(id) == grammar.OpImageSparseRead {
			p.Write("sparseImageLoadARB(")
		} else {
			p.Write("imageLoad(")
		}
		w.texelOf(image, s, m.Arg(id, 1), operands.Sample)
		texel()
	}
	p.Write(")")
}

func (w *writer) write(id ir.ID) {
	m, p, value := w.m, w.p, w.m.Arg(id, 2)
	s, operands := w.shapeOfValue(m.Arg(id, 0)), legalize.ImageOperandsOf(m, id)
	if operands.Lod != 0 {
		w.refuse(id, "a level of a storage image")
	}
	p.Write("imageStore(")
	w.texelOf(m.Arg(id, 0), s, m.Arg(id, 1), operands.Sample)
	texel := m.Vector(s.texel, 4)
	if m.Type(value) == texel {
		p.Format(", $0)", 0, value)
	} else {
		p.Format(", $T($0"+[...]string{1: ", 0, 0, 0", ", 0, 0", ", 0", ""}[m.Components(m.Type(value))]+"))", texel, value)
	}
}
