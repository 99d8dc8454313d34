package link

import (
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// spell returns the symbol's declaration, much as GLSL would write it.
func (s symbol) spell(m *ir.Module) string {
	typ := m.Type(s.id)
	if m.Op(s.id) != grammar.OpFunction {
		typ = m.Pointee(typ)
	}
	return speller{m: m}.typ(typ, 0) + " " + s.name + s.params
}

// speller writes types.
type speller struct {
	m     *ir.Module
	names *ir.Index // nil leaves out the names of structs
}

// namedStruct starts the spelling of a struct that has a name.
const namedStruct = "struct "

// params returns "" for a type that is no function's.
func (s speller) params(typ ir.ID) string {
	if s.m.Op(typ) != grammar.OpTypeFunction {
		return ""
	}
	return "(" + s.list(s.m.Args(typ)[1:], 0) + ")"
}

func (s speller) list(list []ir.ID, depth int) string {
	const most = 16
	var parts []string
	for _, typ := range list[:min(len(list), most)] {
		parts = append(parts, s.typ(typ, depth))
	}
	if len(list) > most {
		parts = append(parts, "...")
	}
	return strings.Join(parts, ", ")
}

func (s speller) typ(typ ir.ID, depth int) string {
	const deepest = 3
	if depth > deepest {
		return "..."
	}
	switch m := s.m; m.Op(typ) {
	case grammar.OpTypeBool, grammar.OpTypeInt, grammar.OpTypeFloat:
		name, _ := spellScalar(m, typ)
		return name
	case grammar.OpTypeVector:
		_, prefix := spellScalar(m, typ)
		return prefix + "vec" + strconv.Itoa(m.Components(typ))
	case grammar.OpTypeMatrix:
		_, prefix := spellScalar(m, typ)
		return prefix + "mat" + strconv.Itoa(int(m.Arg(typ, 1))) + "x" + strconv.Itoa(m.Components(m.Arg(typ, 0)))
	case grammar.OpTypeArray:
		length, _ := m.ConstBits(m.Arg(typ, 1))
		return s.typ(m.Arg(typ, 0), depth+1) + "[" + strconv.FormatUint(length, 10) + "]"
	case grammar.OpTypeStruct:
		head := "struct"
		if s.names != nil && s.names.Name(typ) != "" {
			head = namedStruct + s.names.Name(typ)
		}
		return head + "{" + s.list(m.Args(typ), depth+1) + "}"
	case grammar.OpTypePointer:
		if class := m.StorageClass(typ); class != grammar.StorageClassFunction {
			return class.String() + " " + s.typ(m.Pointee(typ), depth+1)
		}
		return "inout " + s.typ(m.Pointee(typ), depth+1)
	case grammar.OpTypeSampledImage:
		return "sampled " + s.typ(m.Arg(typ, 0), depth+1)
	case grammar.OpTypeImage:
		_, prefix := spellScalar(m, m.Arg(typ, 0))
		return prefix + "image" + grammar.Dim(m.Arg(typ, 1)).String()
	}
	return strings.ToLower(strings.TrimPrefix(s.m.Op(typ).String(), "OpType"))
}

// spellScalar returns the name of a type's component, and the prefix of its vectors.
func spellScalar(m *ir.Module, typ ir.ID) (name, prefix string) {
	switch name = "uint"; {
	case m.IsBool(typ):
		return "bool", "b"
	case m.IsFloat(typ) && m.Width(typ) == 32:
		return "float", ""
	case m.IsFloat(typ) && m.Width(typ) == 64:
		return "double", "d"
	case m.IsFloat(typ):
		name = "float"
	case m.IsSigned(typ):
		name = "int"
	}
	if width := strconv.Itoa(m.Width(typ)); width != "32" {
		return name + width + "_t", name[:1] + width
	}
	return name, name[:1]
}
