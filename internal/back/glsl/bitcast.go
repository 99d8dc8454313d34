package glsl

import (
	"strings"

	"github.com/goshade/goshade/internal/back/printer"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// bitcast goes through unsigned integers: it takes the operand's bits, regroups them, and makes the result of them.
func (w *writer) bitcast(id ir.ID) op {
	m := w.m
	to, from := m.Type(id), m.Type(m.Arg(id, 0))
	switch {
	case m.Op(to) == grammar.OpTypePointer || m.Op(from) == grammar.OpTypePointer:
		if isVector(m, to) || isVector(m, from) {
			w.needVulkan(references.name, "GL_EXT_buffer_reference_uvec2", id)
		}
		return template("$T($0)", unsigned)
	case m.Op(to) == grammar.OpTypeCooperativeMatrixKHR:
		if !m.IsInt(m.Arg(to, 0)) || !m.IsInt(m.Arg(from, 0)) {
			w.refuse(id, "reading the bits of a cooperative matrix of floats")
		}
		return template("$T($0)", asIs)
	case printer.IsSignCast(m, id) && m.Op(to) == grammar.OpTypeVectorIdEXT:
		return template("$T($0)", asIs)
	case printer.IsSignCast(m, id):
		return op{Form: printer.Core}
	}
	source, result := w.scalar(from), w.scalar(to)
	if source == eval.Float32 || result == eval.Float32 {
		w.need(&bitCasts, id)
	}
	switch {
	case source == eval.Float32 && result == eval.Int32:
		return call("floatBitsToInt", asIs)
	case source == eval.Int32 && result == eval.Float32:
		return call("intBitsToFloat", asIs)
	}
	text := "$up0"
	if source.IsFloat() {
		text = "$p0"
	}
	// A double or a half can be regrouped with 32-bit integers directly, which needs no extension for other widths.
	sourceDirect, resultDirect := isPackedDirectly(source, result), isPackedDirectly(result, source)
	if source.IsFloat() && !sourceDirect {
		text = w.reinterpret(source, numbers[source].toBits, text)
	}
	if source.Bits() != result.Bits() {
		text = w.regroup(id, text, regrouper(source, result, sourceDirect, resultDirect))
	}
	if result.IsFloat() && !resultDirect {
		text = w.reinterpret(result, numbers[result].fromBits, text)
	}
	return template(strings.NewReplacer("($up0)", "($u0)", "($p0)", "($0)").Replace(text), unsigned)
}

func isPackedDirectly(s, other eval.Scalar) bool {
	return other.Bits() == 32 && (s == eval.Float64 || s == eval.Float16)
}

func (w *writer) reinterpret(s eval.Scalar, function, text string) string {
	w.p.TypeName(w.m.Int(s.Bits(), false))
	return function + "(" + text + ")"
}

// regrouper names the function that packs or unpacks one group.
func regrouper(source, result eval.Scalar, sourceDirect, resultDirect bool) string {
	name, direct := "pack", source
	if source.Bits() > result.Bits() {
		name = "unpack"
	}
	if resultDirect {
		direct = result
	}
	switch {
	case (sourceDirect || resultDirect) && direct == eval.Float64:
		return name + "Double2x32"
	case sourceDirect || resultDirect:
		return name + "Float2x16"
	case source.Bits()*result.Bits() == 32*64:
		return name + "Uint2x32"
	}
	return name + itoa(result.Bits())
}

// regroup applies a packing or unpacking function to each group of components.
func (w *writer) regroup(id ir.ID, text, function string) string {
	m := w.m
	to, from := m.Type(id), m.Type(m.Arg(id, 0))
	count, groups := m.Components(from), min(m.Components(from), m.Components(to))
	if max(count, m.Components(to)) > 4 || m.Op(to) == grammar.OpTypeVectorIdEXT || m.Op(from) == grammar.OpTypeVectorIdEXT {
		w.refuse(id, "regrouping the bits of a long vector")
	}
	if groups == 1 {
		return function + "(" + text + ")"
	}
	parts := make([]string, groups)
	for i := range parts {
		parts[i] = function + "(" + text + "." + "xyzw"[i*count/groups:(i+1)*count/groups] + ")"
	}
	whole := to
	if !strings.Contains(function, "Double") && !strings.Contains(function, "Float") || m.Width(to) == 32 {
		whole = m.Vector(m.Int(m.Width(to), false), m.Components(to))
	}
	return w.p.TypeName(whole) + "(" + strings.Join(parts, ", ") + ")"
}
