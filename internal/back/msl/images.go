package msl

import (
	"cmp"
	"strings"

	"github.com/goshade/goshade/internal/back/printer"
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

func (w *writer) imageOf(image ir.ID) analysis.ImageType { return w.stage.Info.TypeOf(image).Image }

// imageRow says when an operand is written twice: Metal takes a layer or a face apart from the rest of a coordinate.
func (w *writer) imageRow(id ir.ID) printer.Op {
	a, op := legalize.ImageAccessOf(w.m, id), w.m.Op(id)
	t, row := w.imageOf(a.Image), custom(0)
	if t.Arrayed || t.Dim == grammar.DimCube && t.Storage || t.Dim == grammar.Dim1D && a.Offset|a.ConstOffset != 0 || op == grammar.OpImageQueryLod {
		row.Flags |= printer.Repeats
	}
	if r := w.resources[legalize.HandleRoot(w.m, a.Image)]; op == grammar.OpImageWrite && r != nil && r.reads {
		row.Flags |= printer.Statement | printer.Repeats
	}
	return row
}

// spatial writes the part of a coordinate that has count components.
func (w *writer) spatial(coordinate ir.ID, count int) {
	if w.m.Components(w.m.Type(coordinate)) == count && count > 1 {
		w.Expr(coordinate)
		return
	}
	w.Swizzle(coordinate, printer.AsIs, []ir.Word{0, 1, 2}[:count]...)
}

// widenDepth writes the start of a vector around the one number that a depth texture gives, and returns its end.
func (w *writer) widenDepth(id ir.ID, a legalize.ImageAccess) (end string) {
	if a.Reference != 0 || w.m.Op(id) == grammar.OpImageGather || !w.isDepth(w.imageOf(a.Image), a.Image) {
		return ""
	}
	w.Write("float4(")
	return ", 0.0f, 0.0f, 1.0f)"
}

// sample writes a sample or a gather.
func (w *writer) sample(id ir.ID) {
	a, op := legalize.ImageAccessOf(w.m, id), w.m.Op(id)
	t, offset, method := w.imageOf(a.Image), a.Offset|a.ConstOffset, "sample"
	if op == grammar.OpImageGather || op == grammar.OpImageDrefGather {
		if method = "gather"; a.Bias|a.Lod != 0 {
			w.Refuse(id, "a gather from a level other than the first", "glsl")
		}
	}
	if t.Dim == grammar.DimRect {
		w.Refuse(id, "sampling of a rectangle texture", "glsl")
	}
	if w.checkDerivative(id); a.Reference != 0 {
		method += "_compare"
	}
	end, count := w.widenDepth(id, a), t.Dim.Coordinates()
	w.Format("$p0."+method+"($1, ", 0, a.Image, a.Sampler)
	if w.spatial(a.Coordinate, count); t.Dim == grammar.Dim1D && offset != 0 {
		w.Format(" + float($0) / float($p1.get_width())", 0, offset, a.Image)
	}
	if t.Arrayed {
		w.Format(", uint(max(rint($p0."+components[count:count+1]+"), 0.0f))", 0, a.Coordinate)
	}
	if a.Reference != 0 {
		w.Format(", $0", 0, a.Reference)
	}
	if t.Dim != grammar.Dim1D { // which has only one level
		w.levelOptions(a, t)
		w.offsetAndComponent(id, a, t)
	}
	w.Write(")", end)
}

func (w *writer) levelOptions(a legalize.ImageAccess, t analysis.ImageType) {
	switch {
	case a.Bias != 0:
		w.Format(", bias($0)", 0, a.Bias)
	case a.Lod != 0:
		w.Format(", level($0)", 0, a.Lod)
	case a.GradX != 0:
		w.Format(", gradient"+[...]string{grammar.Dim2D: "2d", grammar.Dim3D: "3d", grammar.DimCube: "cube"}[t.Dim]+"($0, $1)", 0, a.GradX, a.GradY)
	}
	if a.Reference != 0 && (a.Bias|a.GradX != 0 || a.Lod != 0 && !w.stage.IsZero(a.Lod)) {
		w.needs(23)
	}
	if a.MinLod != 0 {
		w.needs(22)
		w.Format(", min_lod_clamp($0)", 0, a.MinLod)
	}
}

func (w *writer) offsetAndComponent(id ir.ID, a legalize.ImageAccess, t analysis.ImageType) {
	offset := a.Offset | a.ConstOffset
	component, _ := w.m.ConstBits(a.Component)
	if offset != 0 {
		w.Format(", $s0", 0, offset)
	} else if component != 0 && t.Dim != grammar.DimCube {
		w.Write(", int2(0)")
	}
	if component &= 3; component != 0 {
		if w.isDepth(t, a.Image) {
			w.Refuse(id, "a gather from a depth texture's other channels", "")
		}
		w.Write(", component::", components[component:component+1])
	}
}

// texelPosition writes an integer coordinate, and then any face and layer.
func (w *writer) texelPosition(t analysis.ImageType, coordinate ir.ID) {
	count := t.Axes()
	w.Write(w.TypeName(w.m.Vector(w.m.Int(32, false), count)), "(")
	w.spatial(coordinate, count)
	w.Write(")")
	switch rest := ", uint($p0." + components[count:count+1] + ")"; {
	case t.Dim == grammar.DimCube && t.Arrayed:
		w.Format(rest+" % 6u"+rest+" / 6u", 0, coordinate)
	case t.Dim == grammar.DimCube || t.Arrayed:
		w.Format(rest, 0, coordinate)
	}
}

// texel ends a read or a write with the texel's position.
func (w *writer) texel(a legalize.ImageAccess) {
	t := w.imageOf(a.Image)
	if w.texelPosition(t, a.Coordinate); a.Lod|a.Sample != 0 && t.Dim != grammar.Dim1D && t.Dim != grammar.DimBuffer {
		w.Format(", $u0", 0, cmp.Or(a.Sample, a.Lod))
	}
	w.Write(")")
}

func (w *writer) read(id ir.ID) {
	a := legalize.ImageAccessOf(w.m, id)
	end := w.widenDepth(id, a)
	if w.m.Scalar(w.m.Type(id)) != w.m.Arg(w.m.Type(a.Image), 0) {
		w.Format("$T(", w.m.Type(id))
		end += ")"
	}
	w.Format("$p0.read(", 0, a.Image)
	w.texel(a)
	w.Write(end)
}

// write is followed by a fence if the texture is read too, or else the invocation might not see its own write.
func (w *writer) write(id ir.ID) {
	a, fenced := legalize.ImageAccessOf(w.m, id), w.imageRow(id).Flags&printer.Statement != 0
	if fenced {
		w.Indent()
	}
	text := "$p0.write($1, "
	four := w.m.Vector(w.m.Arg(w.m.Type(a.Image), 0), 4)
	if four != w.m.Type(a.Texel) {
		text = "$p0.write($T($1), "
	}
	w.Format(text, four, a.Image, a.Texel)
	if w.texel(a); fenced {
		w.End()
		w.Indent()
		w.Format("$p0.fence()", 0, a.Image)
		w.End()
	}
}

func (w *writer) queryLod(id ir.ID) {
	a := legalize.ImageAccessOf(w.m, id)
	if w.checkDerivative(id); w.imageOf(a.Image).Dim == grammar.Dim1D {
		w.Refuse(id, "the level of detail of a one-dimensional texture", "hlsl50")
	}
	w.needs(22)
	w.Format("$T($p0.calculate_clamped_lod($1, $2), $p0.calculate_unclamped_lod($1, $2))", w.m.Type(id), a.Image, a.Sampler, a.Coordinate)
}

func (w *writer) sizeRow(id ir.ID) printer.Op {
	t, level := w.imageOf(w.m.Arg(id, 0)), ""
	if w.m.Op(id) == grammar.OpImageQuerySizeLod && t.Dim != grammar.Dim1D && !w.stage.IsZero(w.m.Arg(id, 1)) {
		level = "$u1"
	}
	var parts []string
	for _, axis := range []string{"width", "height", "depth"}[:t.Axes()] {
		parts = append(parts, "$p0.get_"+axis+"("+level+")")
	}
	if t.Arrayed {
		parts = append(parts, "$p0.get_array_size()")
	}
	return template("$T(" + strings.Join(parts, ", ") + ")")
}

// checkDerivative refuses derivatives outside a fragment shader.
func (w *writer) checkDerivative(id ir.ID) {
	if legalize.NeedsDerivatives(w.m.Op(id)) && !w.stage.Is(grammar.ExecutionModelFragment) {
		w.Refuse(id, "derivatives in a compute shader", "hlsl60")
	}
}
