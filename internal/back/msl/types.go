package msl

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/back/printer"
	"github.com/goshade/goshade/internal/back/stage"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/layout"
)

// types holds the declarations of the structs that have been named.
type types struct {
	text      []byte
	declared  map[*stored]bool
	pointees  []*stored         // structs that so far only a pointer has named
	templates map[string]string // names, by hint
}

func (t *types) add(parts ...string) {
	for _, part := range parts {
		t.text = append(t.text, part...)
	}
}

var numberNames = [...]string{
	eval.Bool: "bool", eval.Int8: "char", eval.Uint8: "uchar", eval.Int16: "short", eval.Uint16: "ushort", eval.Int32: "int", eval.Uint32: "uint",
	eval.Int64: "long", eval.Uint64: "ulong", eval.Float16: "half", eval.Float32: "float",
}

// SpellType is a method of printer.Language.
func (w *writer) SpellType(typ ir.ID) string {
	switch t := w.stage.Info.Type(typ); {
	case w.m.Op(typ) == grammar.OpTypeVoid:
		return "void"
	case t.Kind == analysis.Number:
		if t.Scalar == eval.Float64 {
			w.Refuse(stage.FirstOfType(w.m, typ), "64-bit floats", "hlsl50")
		}
		if t.Scalar.Bits() == 64 {
			w.needs(23)
		}
		return numberNames[t.Scalar]
	case t.Kind == analysis.Vector:
		return w.TypeName(t.Elem.ID) + strconv.Itoa(t.Len)
	case t.Kind == analysis.Matrix:
		return w.TypeName(t.Elem.Elem.ID) + strconv.Itoa(t.Len) + "x" + strconv.Itoa(t.Elem.Len)
	case t.Kind == analysis.Array && t.Len > 0:
		return arrayOf(w.TypeName(t.Elem.ID), t.Len)
	case t.Kind == analysis.Struct:
		name, members := w.Name(typ), make([]string, len(t.Members))
		for i, member := range t.Members {
			members[i] = w.TypeName(member.ID) + " " + w.Member(typ, i)
		}
		w.declareStruct(name, members)
		return name
	case t.Kind == analysis.Sampler:
		return "sampler"
	case isAddress(w.m, typ):
		return "device " + w.pointee(w.layouts.behind(w.stage.Info, typ)) + "*"
	case t.Kind == analysis.AccelerationStructure || w.m.Op(typ) == grammar.OpTypeRayQueryKHR:
		w.Refuse(stage.FirstOfType(w.m, typ), "ray queries", "hlsl60")
	}
	w.Refuse(stage.FirstOfType(w.m, typ), "a variable that holds an "+w.m.Op(typ).String(), "")
	return ""
}

func arrayOf(element string, count int) string {
	return "array<" + element + ", " + strconv.Itoa(count) + ">"
}

func (w *writer) declareStruct(name string, members []string) {
	w.types.add("struct ", name, " {\n")
	for _, member := range members {
		w.types.add("    ", member, ";\n")
	}
	w.types.add("};\n\n")
}

// template returns the name of a template, which it declares the first time.
func (w *writer) template(hint, parameters, members string) string {
	if w.types.templates == nil {
		w.types.templates = map[string]string{}
	}
	if w.types.templates[hint] == "" {
		w.types.templates[hint] = w.Unique(hint)
		w.types.add("template <", parameters, "> struct ", w.types.templates[hint], " { ", members, " };\n\n")
	}
	return w.types.templates[hint]
}

// storedType spells a type as a buffer holds it.
func (w *writer) storedType(s *stored) string {
	switch {
	case s.isVector:
		name := w.TypeName(w.m.Scalar(s.typ.ID)) + strconv.Itoa(s.count)
		if s.packed {
			return "packed_" + name
		}
		return name
	case s.natural:
		return w.TypeName(s.typ.ID)
	case s.element != nil:
		return arrayOf(w.elementType(s), s.count)
	case s.transposed:
		return w.TypeName(w.m.Scalar(s.typ.ID)) + strconv.Itoa(s.typ.Elem.Len) + "x" + strconv.Itoa(s.typ.Len)
	}
	if !w.types.declared[s] {
		w.declareStored(s)
	}
	return s.name
}

func (w *writer) elementType(array *stored) string {
	name := w.storedType(array.element)
	if array.padding > 0 {
		return w.template("Padded", "typename T, int N", "T value; char padding[N];") + "<" + name + ", " + strconv.Itoa(array.padding) + ">"
	}
	return name
}

func (w *writer) nameOf(s *stored) string {
	switch {
	case s.natural:
		return w.Name(s.typ.ID)
	case s.name == "":
		s.name = w.Unique(cmp.Or(s.typ.StructName, "Struct"))
	}
	return s.name
}

func (w *writer) declareStored(s *stored) {
	if s.overlaps {
		w.Refuse(stage.FirstOfType(w.m, s.typ.ID), "a member behind a buffer reference that lies in the padding of another", "")
	}
	if w.types.declared == nil {
		w.types.declared = map[*stored]bool{}
	}
	w.types.declared[s] = true
	name, end := w.nameOf(s), 0
	var members []string
	for _, i := range s.order {
		member, offset := s.members[i], s.typ.Members[i].Offset
		if layout.RoundUp(end, member.align) != offset {
			members = append(members, "char "+paddingPrefix+strconv.Itoa(end)+"["+strconv.Itoa(offset-end)+"]")
		}
		if end = offset + member.size; member.typ.IsRuntimeArray() {
			members = append(members, w.elementType(member)+" "+w.Member(s.typ.ID, i)+"[1]")
		} else {
			members = append(members, w.storedType(member)+" "+w.Member(s.typ.ID, i))
		}
	}
	w.declareStruct(name, members)
}

const paddingPrefix = "_padding"

// pointee names what a buffer reference points to. A struct is declared later, since it may hold what is being declared.
func (w *writer) pointee(s *stored) string {
	w.needs(30) // a host can ask for a buffer's address from then on
	switch {
	case s.typ.IsRuntimeArray():
		w.Refuse(0, "a reference to a bare runtime array", "")
	case s.typ.Kind != analysis.Struct:
		return w.storedType(s)
	}
	w.types.pointees = append(w.types.pointees, s)
	name := w.nameOf(s)
	w.types.add("struct ", name, ";\n")
	return name
}

func (w *writer) declarePointees() {
	for i := 0; i < len(w.types.pointees); i++ {
		w.storedType(w.types.pointees[i])
	}
}

func (w *writer) bindNullPointers() {
	for _, id := range w.m.Sections[ir.Globals] {
		if isAddress(w.m, id) {
			w.Bind(w.m.Null(id), "nullptr")
		} else if op := w.m.Op(id); isAddress(w.m, w.m.Type(id)) && (op == grammar.OpUndef || op == grammar.OpConstantNull) {
			w.Bind(id, "nullptr")
		}
	}
}

// Literal writes a number that has exactly the type, as overloads and as_type need.
func (w *writer) Literal(typ ir.ID, bits uint64) printer.Prec {
	name, scalar := w.TypeName(typ), w.stage.Info.Type(typ).Scalar
	suffix := "l"[:scalar.Bits()/64]
	switch {
	case scalar.IsFloat():
		return w.float(name, scalar, bits)
	case scalar.Bits() < 32:
		w.Write(name, "(", scalar.Format(bits), ")")
	case !scalar.IsSigned():
		w.Write(stage.Unsigned(bits), "u", suffix)
	case bits == 1<<(scalar.Bits()-1): // its magnitude is out of range
		w.Write("(", scalar.Format(bits+1), suffix, " - 1)")
	default:
		if w.Write(scalar.Format(bits), suffix); scalar.Signed(bits) < 0 {
			return printer.Unary
		}
	}
	return printer.Postfix
}

func (w *writer) float(name string, scalar eval.Scalar, bits uint64) printer.Prec {
	if value := scalar.ToFloat(bits); math.Abs(value) <= math.MaxFloat32 {
		defer w.Write(name[:1])
		return w.Float(value, 32)
	}
	w.exact = true
	w.Write("as_type<", name, ">(", strings.NewReplacer("half", "ushort", "float", "uint").Replace(name), "(")
	w.Hex(bits)
	w.Write("u))")
	return printer.Postfix
}
