package wgsl

import (
	"slices"

	"github.com/goshade/goshade/internal/back/printer"
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// lookup is an instruction on an image.
type lookup struct {
	analysis.ImageType
	legalize.ImageOperands
	id                  ir.ID
	samples             bool
	compares            bool
	gathers, isImplicit bool
}

func (w *writer) lookupOf(id ir.ID) lookup {
	op := w.m.Op(id)
	l := lookup{ImageType: w.imageOf(w.m.Arg(id, 0)), ImageOperands: legalize.ImageOperandsOf(w.m, id), id: id}
	l.samples = op >= grammar.OpImageSampleImplicitLod && op <= grammar.OpImageSampleProjDrefExplicitLod
	l.compares, l.gathers = analysis.ComparesDepth(op), op == grammar.OpImageGather || op == grammar.OpImageDrefGather
	l.isImplicit = l.samples && l.Lod == 0 && l.GradX == 0
	return l
}

func (w *writer) imageOp(id ir.ID) printer.Op {
	op := w.m.Op(id)
	if op < grammar.OpImageSampleImplicitLod || op > grammar.OpImageQuerySamples || op >= grammar.OpImage && op <= grammar.OpImageQueryOrder ||
		op == grammar.OpImageQueryLod {
		return printer.Op{}
	}
	l, row := w.lookupOf(id), custom
	if lacks := w.lacks(&l); lacks != "" {
		w.Refuse(id, lacks, "")
	}
	if l.isImplicit {
		w.allowDivergent("derivative_uniformity")
	}
	if l.Arrayed {
		row.Flags = printer.Repeats
	}
	if op > grammar.OpImage {
		row.Sign = printer.Unsigned
	}
	return row
}

// lacks returns what keeps WGSL from doing a lookup, if anything.
func (w *writer) lacks(l *lookup) string {
	filters := l.samples || l.gathers
	isLarge := func(offset uint64) bool { return int32(offset) < -8 || int32(offset) > 7 }
	isNotZero := func(id ir.ID) bool {
		value := w.info.Value(id)
		return id != 0 && (!ir.IsConstant(w.m.Op(id)) || slices.Max(value) != 0)
	}
	switch {
	case l.MinLod != 0:
		return "a least level of detail"
	case l.Offset != 0:
		return "a texel offset that is computed"
	case l.ConstOffset != 0 && slices.ContainsFunc(w.info.Value(l.ConstOffset), isLarge):
		return "a texel offset outside -8 to 7"
	case l.samples && !l.Component.IsFloat():
		return "sampling a texture of integers"
	case l.samples && l.Dim == grammar.Dim1D && (!l.isImplicit || l.Mask != 0):
		return "a level, a bias or an offset on a one-dimensional texture"
	case l.compares && slices.ContainsFunc([]ir.ID{l.Bias, l.Lod, l.GradX, l.GradY}, isNotZero):
		return "a depth comparison at a chosen level"
	case l.Depth && !l.compares && (l.Bias != 0 || l.GradX != 0), l.gathers && (l.Bias != 0 || l.Lod != 0), l.Storage && l.Lod != 0:
		return "a bias, a gradient or a level on this kind of lookup"
	case filters && !l.compares && w.use.compared[legalize.HandleRoot(w.m, w.m.Arg(w.m.Arg(l.id, 0), 1))]:
		return "a sampler that is used both with and without comparison"
	case l.gathers && !l.compares && l.Depth && isNotZero(w.m.Arg(l.id, 2)):
		return "a gather of another component than the first from a depth texture"
	case filters && w.m.Width(w.m.Type(w.m.Arg(l.id, 1))) != 32:
		return "a coordinate of halves"
	}
	return ""
}

func (w *writer) image(id ir.ID) {
	m, l := w.m, w.lookupOf(id)
	switch op := m.Op(id); {
	case op == grammar.OpImageQueryLevels:
		w.Format("textureNumLevels($0)", 0, m.Arg(id, 0))
	case op == grammar.OpImageQuerySamples:
		w.Format("textureNumSamples($0)", 0, m.Arg(id, 0))
	case op > grammar.OpImage:
		w.size(&l)
	case op == grammar.OpImageWrite:
		w.Format("textureStore($0, ", 0, m.Arg(id, 0))
		w.coordinate(&l)
		w.Format(", $0)", 0, m.Arg(id, 2))
	case l.Depth && !l.Storage && !l.compares && !l.gathers:
		w.Write("vec4f(")
		w.texel(&l)
		w.Write(", 0.0, 0.0, 1.0)")
	default:
		w.texel(&l)
	}
}

func (w *writer) size(l *lookup) {
	template := "textureDimensions($0)"
	if w.m.Op(l.id) == grammar.OpImageQuerySizeLod {
		template = "textureDimensions($0, $1)"
	}
	if l.Arrayed {
		template = "vec3u(" + template + ", textureNumLayers($0))"
	}
	w.Format(template, 0, w.m.Args(l.id)...)
}

// texel writes a call that samples, gathers or loads.
func (w *writer) texel(l *lookup) {
	m := w.m
	w.Write(l.function(), "(")
	if l.gathers && !l.Depth {
		w.Format("$0, ", 0, m.Arg(l.id, 2))
	}
	w.Format("$0, ", 0, m.Arg(l.id, 0))
	w.coordinate(l)
	switch {
	case l.compares:
		w.Format(", $0", 0, m.Arg(l.id, 2))
	case l.GradX != 0:
		w.Format(", $0, $1", 0, l.GradX, l.GradY)
	case l.samples && l.Depth && l.Lod != 0: // a depth texture is not filtered, so the nearest level is the one
		w.Format(", i32(round($0))", 0, l.Lod)
	case l.Bias|l.Lod|l.Sample != 0:
		w.Format(", $0", 0, l.Bias|l.Lod|l.Sample) // there is only one
	case m.Op(l.id) == grammar.OpImageFetch:
		w.Write(", 0")
	}
	if l.ConstOffset != 0 {
		w.Format(", $s0", 0, l.ConstOffset)
	}
	w.Write(")")
}

func (l *lookup) function() string {
	switch {
	case l.gathers && l.compares:
		return "textureGatherCompare"
	case l.gathers:
		return "textureGather"
	case !l.samples:
		return "textureLoad"
	case l.compares && l.isImplicit:
		return "textureSampleCompare"
	case l.compares:
		return "textureSampleCompareLevel"
	case l.Bias != 0:
		return "textureSampleBias"
	case l.Lod != 0:
		return "textureSampleLevel"
	case l.GradX != 0:
		return "textureSampleGrad"
	}
	return "textureSample"
}

// coordinate writes the position and, for an array, the layer.
func (w *writer) coordinate(l *lookup) {
	vector := w.m.Arg(l.id, 1)
	if !l.Arrayed {
		w.Expr(vector)
		return
	}
	lanes := []ir.Word{0, 1, 2, 3}[:w.m.Components(w.m.Type(vector))]
	open, closing := "", ""
	if l.samples || l.gathers {
		open, closing = "i32(round(", "))"
	}
	w.Swizzle(vector, printer.AsIs, lanes[:len(lanes)-1]...)
	w.Write(", ", open)
	w.Swizzle(vector, printer.AsIs, lanes[len(lanes)-1])
	w.Write(closing)
}
