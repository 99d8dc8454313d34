package wgsl

import (
	"strconv"

	"github.com/goshade/goshade/internal/back/stage"
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// structs holds what is needed to declare the struct types.
type structs struct {
	named   []ir.ID
	sizes   map[ir.ID]int // of those in buffers: the stride of an array of it, or else zero
	natural legalize.NaturalLayout
}

// SpellType gives vectors and matrices their predeclared aliases.
func (w *writer) SpellType(typ ir.ID) string {
	m := w.m
	switch first := m.Arg(typ, 0); m.Op(typ) {
	case grammar.OpTypeBool:
		return "bool"
	case grammar.OpTypeInt:
		return [...]string{"u32", "i32"}[m.Arg(typ, 1)]
	case grammar.OpTypeFloat:
		return w.floatName(typ)
	case grammar.OpTypeVector:
		if m.Components(typ) <= 4 {
			return "vec" + strconv.Itoa(m.Components(typ)) + w.suffix(first)
		}
	case grammar.OpTypeMatrix:
		return "mat" + strconv.Itoa(int(m.Arg(typ, 1))) + "x" + strconv.Itoa(m.Components(first)) + w.suffix(m.Scalar(typ))
	case grammar.OpTypeArray, grammar.OpTypeRuntimeArray:
		return w.arrayOf(w.TypeName(first), typ)
	case grammar.OpTypeStruct:
		w.structs.named = append(w.structs.named, typ)
		return w.Name(typ)
	case grammar.OpTypePointer:
		if m.StorageClass(typ) == grammar.StorageClassFunction {
			return "ptr<function, " + w.TypeName(m.Pointee(typ)) + ">"
		}
	}
	w.Refuse(typ, "this use of the type "+m.Op(typ).String(), "")
	return ""
}

func (w *writer) floatName(typ ir.ID) string {
	switch width := w.m.Width(typ); {
	case width == 64:
		w.Refuse(stage.FirstOfType(w.m, typ), "64-bit floats", "glsl400 or hlsl50")
	case len(w.m.Args(typ)) > 1:
		w.Refuse(stage.FirstOfType(w.m, typ), "floats that are not IEEE's", "")
	case width == 16:
		w.enable("f16")
		return "f16"
	}
	return "f32"
}

func (w *writer) suffix(scalar ir.ID) string {
	switch name := w.TypeName(scalar); name {
	case "bool":
		return "<bool>"
	case "f16":
		return "h"
	default:
		return name[:1]
	}
}

func (w *writer) arrayOf(element string, array ir.ID) string {
	if w.m.Op(array) == grammar.OpTypeRuntimeArray {
		return "array<" + element + ">"
	}
	return "array<" + element + ", " + strconv.Itoa(w.info.Type(array).Len) + ">"
}

// declaredType is TypeName for a member or a variable, whose numbers may be atomic.
func (w *writer) declaredType(owner ir.ID, member int, typ ir.ID) string {
	switch {
	case !w.use.atomic[legalize.Declaration{Owner: owner, Member: member}]:
		return w.TypeName(typ)
	case w.m.Element(typ, 0) != 0:
		return w.arrayOf(w.declaredType(owner, member, w.m.Element(typ, 0)), typ)
	}
	return "atomic<" + w.TypeName(typ) + ">"
}

// layOut notes that the structs in a type must have their offsets.
func (s *structs) layOut(t *analysis.Type, stride int) {
	if _, known := s.sizes[t.ID]; t.Kind == analysis.Array {
		s.layOut(t.Elem, t.Stride)
	} else if t.Kind == analysis.Struct {
		if s.sizes == nil {
			s.sizes = map[ir.ID]int{}
		}
		if s.sizes[t.ID] = max(s.sizes[t.ID], stride); !known {
			for _, member := range t.Members {
				s.layOut(member.Type, 0)
			}
		}
	}
}

// declareStructs declares each struct that has been named, which may name more.
func (w *writer) declareStructs() {
	for n := 0; n < len(w.structs.named); n++ {
		t := w.info.Type(w.structs.named[n])
		w.Write("struct ", w.Name(t.ID))
		w.Open()
		for i, member := range t.Members {
			w.Indent()
			if size := w.structs.paddedSize(t, i); size != 0 {
				w.Write("@size(", strconv.Itoa(size), ") ")
			}
			w.Write(w.Member(t.ID, i), ": ", w.declaredType(t.ID, i, member.ID), ",\n")
		}
		if len(t.Members) == 0 {
			w.Line("empty: u32,")
		}
		w.Close("\n")
	}
}

// paddedSize returns the room that a member must be given, or zero if what follows it falls into place.
func (s *structs) paddedSize(t *analysis.Type, i int) int {
	next, laidOut := s.sizes[t.ID]
	_, align := s.natural.Of(t)
	if i+1 < len(t.Members) {
		next = t.Members[i+1].Offset
		_, align = s.natural.Of(t.Members[i+1].Type)
	}
	room := next - t.Members[i].Offset
	if size, _ := s.natural.Of(t.Members[i].Type); !laidOut || room-size < align {
		return 0
	}
	return room
}
