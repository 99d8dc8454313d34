package glsl

import (
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// sampling says what an instruction that reads a texture does.
type sampling struct{ compares, projects, gathers, fetches, sparse bool }

func samplingOf(code grammar.Op) (s sampling, ok bool) {
	if s.sparse = code >= grammar.OpImageSparseSampleImplicitLod && code <= grammar.OpImageSparseDrefGather; s.sparse {
		code -= grammar.OpImageSparseSampleImplicitLod - grammar.OpImageSampleImplicitLod
	}
	switch code {
	case grammar.OpImageSampleImplicitLod, grammar.OpImageSampleExplicitLod:
	case grammar.OpImageSampleDrefImplicitLod, grammar.OpImageSampleDrefExplicitLod:
		s.compares = true
	case grammar.OpImageSampleProjImplicitLod, grammar.OpImageSampleProjExplicitLod:
		s.projects = true
	case grammar.OpImageSampleProjDrefImplicitLod, grammar.OpImageSampleProjDrefExplicitLod:
		s.compares, s.projects = true, true
	case grammar.OpImageFetch:
		s.fetches = true
	case grammar.OpImageGather:
		s.gathers = true
	case grammar.OpImageDrefGather:
		s.compares, s.gathers = true, true
	default:
		return s, false
	}
	return s, true
}

// lookup is one call of a texture function.
type lookup struct {
	sampling
	shape
	legalize.ImageOperands
	id, offset ir.ID
	// zeroGradients stand for level zero, which GLSL cannot ask of some shadow samplers.
	zeroGradients bool
}

func (w *writer) sample(id ir.ID, how sampling, texel func()) {
	m, p, image := w.m, w.p, w.m.Arg(id, 0)
	l := lookup{sampling: how, shape: w.shapeOfValue(image), ImageOperands: legalize.ImageOperandsOf(m, id), id: id}
	l.offset = max(l.ConstOffset, l.Offset, l.ConstOffsets)
	w.needLookup(&l)
	p.Write(w.lookupName(&l), "(")
	if l.fetches {
		w.needSamplerless(image)
		w.texelOf(image, l.shape, m.Arg(id, 1), l.Sample)
	} else {
		w.sampler(image, l.compares)
		p.Write(", ")
		w.coordinate(&l)
	}
	argument := func(value ir.ID) {
		if value != 0 {
			p.Format(", $s0", 0, value)
		}
	}
	direction := func(value ir.ID, zero string) {
		if value != 0 {
			p.Write(", ")
			w.vector(w.place(l.shape, value, l.dim.Coordinates(), zero), zero == "0")
		}
	}
	switch {
	case l.zeroGradients:
		zero := ", vec" + itoa(max(l.dim.Coordinates(), 2)) + "(0.0)"
		p.Write(zero, zero)
	case l.fetches && l.Lod == 0 && l.hasLevels():
		p.Write(", 0")
	case l.hasLevels():
		argument(l.Lod)
	}
	direction(l.GradX, "0.0")
	direction(l.GradY, "0.0")
	if l.ConstOffsets != 0 {
		argument(l.ConstOffsets)
	} else {
		direction(l.offset, "0")
	}
	argument(l.MinLod)
	texel()
	argument(l.Bias)
	if l.gathers && !l.compares {
		if component, known := m.ConstBits(m.Arg(id, 2)); !known || component != 0 {
			argument(m.Arg(id, 2))
		}
	}
	p.Write(")")
}

// coordinate writes the coordinate. The depth to compare with is one of its components, if there is room.
func (w *writer) coordinate(l *lookup) {
	value, count := w.m.Arg(l.id, 1), l.dim.Coordinates()
	if l.arrayed {
		count++
	}
	list := w.place(l.shape, value, count, "0.5")
	isApart := l.compares && (l.gathers || len(list) == 4)
	if l.compares && !isApart {
		if len(list) == 1 {
			list = append(list, lane{literal: "0.0"})
		}
		list = append(list, w.scalarLane(w.m.Arg(l.id, 2)))
	}
	if l.projects {
		if w.isWidened(l.shape) {
			list[1].literal = "0.0" // any row will do, but this one survives the division
		}
		list = append(list, w.lanes(value, count, count+1)...)
	}
	if w.vector(list, false); isApart {
		w.p.Format(", $0", 0, w.m.Arg(l.id, 2))
	}
}

func (w *writer) needLookup(l *lookup) {
	const known = grammar.ImageOperandsOffsets - 1
	if l.Mask&^known != 0 || l.gathers && max(l.Lod, l.Bias) != 0 || l.sparse && l.projects {
		w.refuse(l.id, "this combination of image operands")
	}
	isArray2D, isCube := l.arrayed && (l.dim == grammar.Dim2D || w.isWidened(l.shape)), l.dim == grammar.DimCube
	if l.compares && !l.gathers {
		level, known := w.m.ConstBits(l.Lod)
		switch {
		case l.Lod != 0 && known && level == 0 && isArray2D != isCube && (!isCube || !l.arrayed) && !w.vulkan:
			l.zeroGradients = true
		case l.Lod != 0 && (isArray2D || isCube), l.Bias != 0 && (isArray2D || isCube && l.arrayed),
			l.offset != 0 && isArray2D && l.GradX == 0 && (w.es || w.version < 430):
			w.need(&shadowLods, l.id)
		case l.GradX != 0 && isCube && l.arrayed:
			w.refuse(l.id, "gradients in a depth comparison on a cube map array")
		}
	}
	for _, row := range [...]struct {
		applies bool
		need    *feature
	}{
		{l.fetches || l.offset != 0, &modernTextures},
		{l.GradX != 0 || l.Lod != 0 && !l.fetches && w.entry.Model != grammar.ExecutionModelVertex, &explicitLods},
		{l.gathers, &gathers},
		{l.gathers && (l.ConstOffsets != 0 || l.Offset != 0 && !ir.IsConstant(w.m.Op(l.Offset))), &gatherOffsets},
		{!l.gathers && l.Offset != 0 && !ir.IsConstant(w.m.Op(l.Offset)), &computedOffsets},
		{l.MinLod != 0, &lodClamps},
	} {
		if row.applies {
			w.need(row.need, l.id)
		}
	}
}

func (w *writer) lookupName(l *lookup) string {
	name := "texture"
	switch {
	case l.fetches:
		name = "texelFetch"
	case l.gathers:
		name = "textureGather"
	case w.legacy && w.isWidened(l.shape):
		name = "texture2D"
	case w.legacy && l.compares:
		name = "shadow" + l.dim.String()
	case w.legacy:
		name += l.dim.String()
	}
	for _, part := range [...]struct {
		applies bool
		text    string
	}{
		{l.projects, "Proj"},
		{l.Lod != 0 && !l.fetches && !l.zeroGradients && l.hasLevels(), "Lod"},
		{l.GradX != 0 || l.zeroGradients, "Grad"},
		{l.offset != 0, "Offset"},
		{l.ConstOffsets != 0, "s"},
		{l.MinLod != 0, "Clamp"},
		{l.sparse || l.MinLod != 0 || w.legacy && !w.es && l.GradX != 0, "ARB"},
		{w.legacy && w.es && (l.GradX != 0 || l.Lod != 0 && w.entry.Model != grammar.ExecutionModelVertex), "EXT"},
	} {
		if part.applies {
			name += part.text
		}
	}
	if l.sparse {
		return "sparseT" + name[1:]
	}
	return name
}
