package hlsl

import (
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/back/printer"
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

func (w *writer) imageOf(image ir.ID) analysis.ImageType { return w.stage.Info.TypeOf(image).Image }

// arguments ends a call with those of the values that are not zero.
func (w *writer) arguments(values ...ir.ID) {
	separator := "("
	for _, id := range values {
		if id != 0 {
			w.Write(separator)
			w.Expr(id)
			separator = ", "
		}
	}
	w.Write(")")
}

// sample writes a sample or a gather.
func (w *writer) sample(id ir.ID) {
	m, a := w.m, legalize.ImageAccessOf(w.m, id)
	image, offset := w.imageOf(a.Image), a.ConstOffset|a.Offset
	isGather := m.Op(id) == grammar.OpImageGather || m.Op(id) == grammar.OpImageDrefGather
	switch {
	case w.stage.IsCompared(a.Sampler) && a.Reference == 0:
		w.Refuse(id, "a sampler that is used both with and without a depth comparison", "")
	case image.Dim == grammar.DimRect:
		w.Refuse(id, "sampling of a rectangle texture", "glsl")
	case !isGather && !image.Component.IsFloat():
		w.Refuse(id, "sampling of an integer texture; texelFetch can read it", "")
	case !isGather && offset != 0:
		w.checkOffset(id, offset)
	}
	if legalize.NeedsDerivatives(m.Op(id)) {
		w.checkDerivative(id)
	}
	name := w.sampleMethod(id, &a)
	if a.MinLod != 0 && offset == 0 && image.Dim != grammar.DimCube {
		offset = m.Null(m.Vector(m.Int(32, true), image.Dim.Coordinates()))
	}
	w.Operand(a.Image, printer.Postfix)
	w.Write(".", name)
	w.arguments(a.Sampler, a.Coordinate, a.Reference, a.Bias, a.Lod, a.GradX, a.GradY, offset, a.MinLod)
}

func (w *writer) checkOffset(id, offset ir.ID) {
	if !ir.IsConstant(w.m.Op(offset)) {
		w.needs(67, id, "a texel offset that is not a constant")
	} else if slices.ContainsFunc(w.stage.Info.Value(offset), func(bits uint64) bool { return int32(bits) < -8 || int32(bits) > 7 }) {
		w.Refuse(id, "a texel offset outside -8 to 7", "")
	}
}

func (w *writer) checkDerivative(id ir.ID) {
	if w.stage.Is(grammar.ExecutionModelGLCompute) {
		if isLine := w.stage.Size[1]*w.stage.Size[2] == 1; isLine != w.stage.HasMode(grammar.ExecutionModeDerivativeGroupLinearKHR) {
			w.Refuse(id, "linear derivative groups in a workgroup of several rows", "glsl")
		}
		w.needs(66, id, "derivatives in a compute shader")
	}
}

// sampleMethod names the method, and clears the operands that the name implies.
func (w *writer) sampleMethod(id ir.ID, a *legalize.ImageAccess) string {
	name := "Sample"
	switch {
	case w.m.Op(id) == grammar.OpImageGather || w.m.Op(id) == grammar.OpImageDrefGather:
		if a.Bias|a.Lod != 0 {
			w.Refuse(id, "a gather from a level other than the first", "glsl")
		}
		if a.Reference != 0 {
			return "GatherCmp"
		}
		component, _ := w.m.ConstBits(a.Component)
		return [...]string{"GatherRed", "GatherGreen", "GatherBlue", "GatherAlpha"}[component&3]
	case a.Reference == 0:
	case w.stage.IsZero(a.Lod), w.stage.IsZero(a.GradX) && w.stage.IsZero(a.GradY) && a.MinLod == 0:
		a.Lod, a.GradX, a.GradY = 0, 0, 0
		return "SampleCmpLevelZero"
	case a.Lod != 0:
		name += "Cmp"
		w.needs(67, id, "a depth comparison at a level other than the first")
	default:
		if name += "Cmp"; a.Bias|a.GradX != 0 {
			w.needs(68, id, "a depth comparison with a bias or gradients")
		}
	}
	switch {
	case a.Bias != 0:
		return name + "Bias"
	case a.Lod != 0:
		return name + "Level"
	case a.GradX != 0:
		return name + "Grad"
	}
	return name
}

func (w *writer) fetch(id ir.ID) {
	m, a := w.m, legalize.ImageAccessOf(w.m, id)
	w.Operand(a.Image, printer.Postfix)
	w.Write(".Load")
	if image := w.imageOf(a.Image); image.Multisampled || image.Dim == grammar.DimBuffer {
		w.arguments(a.Coordinate, a.Sample)
		return
	}
	if a.Lod == 0 {
		a.Lod = m.ConstInt(0)
	}
	w.Format("($T($0, $1))", m.Vector(m.Int(32, true), m.Components(m.Type(a.Coordinate))+1), a.Coordinate, a.Lod)
}

// texel writes the place of a storage image's texel, and returns how many channels it has.
func (w *writer) texel(image, coordinate, sample ir.ID, t analysis.ImageType) int {
	if w.Operand(image, printer.Postfix); t.Multisampled {
		w.Format(".sample[$0]", 0, sample)
	}
	w.Format("[$0]", 0, coordinate)
	count, _ := channels(t.Format)
	return count
}

func (w *writer) readImage(id ir.ID) {
	a := legalize.ImageAccessOf(w.m, id)
	if a.Lod != 0 {
		w.Refuse(id, "a storage image's level of detail", "glsl")
	}
	image := w.imageOf(a.Image)
	if count, _ := channels(image.Format); count == 4 {
		w.texel(a.Image, a.Coordinate, a.Sample, image)
		return
	}
	w.Write(w.TypeName(w.m.Type(id)), "(")
	w.Write(", 0, 0, 1)"[3*(w.texel(a.Image, a.Coordinate, a.Sample, image)-1):])
}

func (w *writer) writeImage(id ir.ID) {
	a := legalize.ImageAccessOf(w.m, id)
	if a.Lod != 0 {
		w.Refuse(id, "a storage image's level of detail", "glsl")
	}
	count := w.texel(a.Image, a.Coordinate, a.Sample, w.imageOf(a.Image))
	w.Write(" = ")
	w.Swizzle(a.Texel, printer.AsIs, []ir.Word{0, 1, 2, 3}[:count]...)
}

func (w *writer) queryLod(id ir.ID) {
	a := legalize.ImageAccessOf(w.m, id)
	if w.checkDerivative(id); w.stage.IsCompared(a.Sampler) {
		w.needs(68, id, "the level of detail of a shadow sampler")
	}
	w.Format("$T($p0.CalculateLevelOfDetail($1, $2), $p0.CalculateLevelOfDetailUnclamped($1, $2))", w.m.Type(id), a.Image, a.Sampler, a.Coordinate)
}

// query calls a function that picks what an instruction asks for from the out parameters of GetDimensions.
func (w *writer) query(id ir.ID) {
	m, handle := w.m, w.m.Arg(id, 0)
	image := w.imageOf(handle)
	outs := []string{"width", "height", "depth"}[:image.Axes()]
	size := slices.Clone(outs)
	if isFaces := image.Dim == grammar.DimCube && image.Storage; isFaces || image.Arrayed {
		if outs = append(outs, "layers"); isFaces && image.Arrayed {
			size = append(size, "layers / 6")
		} else if image.Arrayed {
			size = append(size, "layers")
		}
	}
	params, level := "", ""
	if image.Multisampled {
		outs = append(outs, "samples")
	} else if op := m.Op(id); op == grammar.OpImageQuerySizeLod || op == grammar.OpImageQueryLevels {
		if outs, level = append(outs, "levels"), "0, "; op == grammar.OpImageQuerySizeLod {
			params, level = ", uint level", "level, "
		}
	}
	what, result := "size", w.TypeName(m.Type(id))
	if op := m.Op(id); op == grammar.OpImageQueryLevels || op == grammar.OpImageQuerySamples {
		size = outs[len(outs)-1:]
		what = size[0]
	}
	params = w.imageType(m.Type(handle), w.resources[legalize.HandleRoot(m, handle)].view) + " image" + params
	w.Write(w.Helper(result+strings.Join(size, "")+params, "texture_"+what, func(name string) {
		w.Write(result, " ", name, "(", params, ")")
		w.Open()
		w.Line("uint ", strings.Join(outs, ", "), ";")
		w.Line("image.GetDimensions(", level, strings.Join(outs, ", "), ");")
		w.Line("return ", result, "(", strings.Join(size, ", "), ");")
		w.Close()
	}))
	w.arguments(m.Args(id)...)
}
