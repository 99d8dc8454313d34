package build

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// DebugType is the description of a type. A front end makes its own where the IR has lost
// something: a name, the position of a member, or that an integer in a buffer is a bool.
type DebugType ir.ID

// The flags and enumerants of the set that are written here.
const (
	flagPublic          = 3
	flagLocal           = 1 << 2
	flagDefinition      = 1 << 3
	flagForwardDeclared = 1 << 4

	encodingBoolean  = 2
	encodingFloat    = 3
	encodingSigned   = 4
	encodingUnsigned = 6

	tagStructure = 1
)

// VoidType describes the result of a function that has none.
func (d *Debug) VoidType() DebugType { return DebugType(d.b.Void()) }

// ScalarType describes a number or a bool.
func (d *Debug) ScalarType(name string, s eval.Scalar) DebugType {
	encoding := (&byScalar[int]{encodingFloat, encodingSigned, encodingUnsigned, encodingBoolean}).pick(s)
	return DebugType(d.intern(grammar.ShaderDebugTypeBasic, d.name(name), d.number(8*analysis.Bytes(s)), d.number(encoding), d.number(0)))
}

// VectorType describes a vector. One of more than four components is shown as an array.
func (d *Debug) VectorType(component DebugType, count int) DebugType {
	if count > 4 {
		return d.ArrayType(component, d.number(count))
	}
	return DebugType(d.intern(grammar.ShaderDebugTypeVector, ir.ID(component), d.number(count)))
}

// MatrixType describes a matrix, which is indexed by column whatever its layout.
func (d *Debug) MatrixType(column DebugType, count int) DebugType {
	return DebugType(d.intern(grammar.ShaderDebugTypeMatrix, ir.ID(column), d.number(count), d.b.Const(d.b.Bool(), 1)))
}

// ArrayType describes an array. Its length is a constant of either kind, or zero if it has none.
func (d *Debug) ArrayType(element DebugType, length ir.ID) DebugType {
	if length == 0 {
		length = d.number(0)
	}
	return DebugType(d.intern(grammar.ShaderDebugTypeArray, ir.ID(element), length))
}

// DebugMember is a member of a struct.
type DebugMember struct {
	Name         string
	Pos          diag.Pos
	Type         DebugType
	Offset, Size uint64 // in bytes
}

// StructType describes a struct.
func (d *Debug) StructType(name string, pos diag.Pos, members []DebugMember) DebugType {
	var size uint64
	ids := make([]ir.ID, len(members))
	for i, member := range members {
		source, line, column := d.place(member.Pos)
		ids[i] = d.add(grammar.ShaderDebugTypeMember, d.name(member.Name), ir.ID(member.Type), source, line, column,
			d.bits(member.Offset), d.bits(member.Size), d.number(flagPublic))
		size = max(size, member.Offset+member.Size)
	}
	return d.composite(name, name, pos, d.bits(size), flagPublic, ids)
}

// bits returns a size or an offset in bits, or zero if it is too large to state.
func (d *Debug) bits(bytes uint64) ir.ID {
	if bytes > math.MaxUint32/8 {
		bytes = 0
	}
	return d.b.ConstUint(uint32(8 * bytes))
}

// OpaqueType describes a type that has no parts to show, such as an image.
func (d *Debug) OpaqueType(name string) DebugType {
	return d.composite(name, "@"+name, 0, d.none(), flagPublic, nil)
}

// IncompleteType stands for a struct within its own description, as the target of a pointer.
// A forward reference would ask the device for another extension.
func (d *Debug) IncompleteType(name string, pos diag.Pos) DebugType {
	return d.composite(name, name, pos, d.none(), flagPublic|flagForwardDeclared, nil)
}

func (d *Debug) composite(name, linkageName string, pos diag.Pos, size ir.ID, flags int, members []ir.ID) DebugType {
	source, line, column := d.place(pos)
	head := []ir.ID{d.name(name), d.number(tagStructure), source, line, column, d.unit, d.name(linkageName), size, d.number(flags)}
	return DebugType(d.intern(grammar.ShaderDebugTypeComposite, append(head, members...)...))
}

// PointerType describes a pointer that the source sees as one.
func (d *Debug) PointerType(target DebugType, class grammar.StorageClass) DebugType {
	return DebugType(d.intern(grammar.ShaderDebugTypePointer, ir.ID(target), d.number(int(class)), d.number(0)))
}

// FunctionType describes a signature.
func (d *Debug) FunctionType(result DebugType, params ...DebugType) DebugType {
	operands := []ir.ID{d.number(flagPublic), ir.ID(result)}
	for _, param := range params {
		operands = append(operands, ir.ID(param))
	}
	return DebugType(d.intern(grammar.ShaderDebugTypeFunction, operands...))
}

// derivedTypes describes the types of the IR, for the front ends that leave that to Finish.
type derivedTypes struct {
	*Debug
	info  *analysis.Info
	known map[ir.ID]DebugType
}

// scalarName spells a scalar as WGSL does, or else as Go does.
func (t *derivedTypes) scalarName(s eval.Scalar) string {
	prefixes := byScalar[string]{"float", "int", "uint", ""}
	if t.language == grammar.SourceLanguageWGSL {
		prefixes = byScalar[string]{"f", "i", "u", ""}
	}
	if s == eval.Bool {
		return "bool"
	}
	return prefixes.pick(s) + strconv.Itoa(s.Bits())
}

// of describes what a variable or a value of the type holds.
func (t *derivedTypes) of(typ ir.ID) DebugType {
	if t.info == nil {
		t.info, t.known = analysis.New(t.b.Module), map[ir.ID]DebugType{}
	}
	if t.known[typ] == 0 {
		t.known[typ] = t.derive(typ)
	}
	return t.known[typ]
}

func (t *derivedTypes) derive(typ ir.ID) DebugType {
	m := t.b.Module
	switch op := m.Op(typ); op {
	case grammar.OpTypeVoid:
		return t.VoidType()
	case grammar.OpTypeBool, grammar.OpTypeInt, grammar.OpTypeFloat:
		s := t.info.Type(typ).Scalar
		return t.ScalarType(t.scalarName(s), s)
	case grammar.OpTypeVector:
		return t.VectorType(t.of(m.Arg(typ, 0)), int(m.Arg(typ, 1)))
	case grammar.OpTypeMatrix:
		return t.MatrixType(t.of(m.Arg(typ, 0)), int(m.Arg(typ, 1)))
	case grammar.OpTypeArray, grammar.OpTypeRuntimeArray:
		return t.ArrayType(t.of(m.Arg(typ, 0)), m.Arg(typ, 1))
	case grammar.OpTypeStruct:
		return t.deriveStruct(typ)
	case grammar.OpTypePointer:
		if class, target := m.StorageClass(typ), m.Pointee(typ); class == grammar.StorageClassPhysicalStorageBuffer {
			return t.PointerType(t.IncompleteType(t.info.Index.Name(target), m.Pos(target)), class)
		}
		return t.of(m.Pointee(typ))
	case grammar.OpTypeFunction:
		parts := make([]DebugType, len(m.Args(typ)))
		for i := range parts {
			parts[i] = t.of(m.Arg(typ, i))
		}
		return t.FunctionType(parts[0], parts[1:]...)
	default:
		return t.OpaqueType(cmp.Or(t.info.Index.Name(typ), strings.TrimPrefix(op.String(), "OpType")))
	}
}

func (t *derivedTypes) deriveStruct(typ ir.ID) DebugType {
	s, pos := t.info.Type(typ), t.b.Pos(typ)
	members := make([]DebugMember, len(s.Members))
	for i, member := range s.Members {
		members[i] = DebugMember{member.Name, pos, t.of(t.b.Arg(typ, i)), uint64(member.Offset), uint64(member.Size)}
	}
	return t.StructType(s.StructName, pos, members)
}
