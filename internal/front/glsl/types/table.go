package types

import (
	"math"
	"slices"

	"github.com/goshade/goshade/internal/base/arena"
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// Size is an array's length, or a parameter of a generic type.
type Size struct {
	Value uint32 // zero for an unsized array; the default, if Spec is set
	Spec  uint32 // which expression of specialization constants gives it; zero if none does
}

// Array is an array type.
type Array struct {
	Element Type
	Length  Size
}

// Struct is a struct or a block. Each declaration makes a distinct one.
type Struct struct {
	Name    string
	Pos     diag.Pos
	Members []Member
	// Block holds the block's own qualifiers; for a struct, its Storage is zero.
	Block Qualifiers
	Summary
}

// IsBlock reports whether s is an interface block.
func (s *Struct) IsBlock() bool { return s.Block.Storage != Temporary }

// Member is a member of a struct or a block.
type Member struct {
	Name string
	Pos  diag.Pos
	Type Type
	Qualifiers
	Builtin *Builtin // nil unless the language declares it
	Extent  uint32   // if it is an unsized array: one more than the highest constant index
}

// Generic is a type with parameters.
type Generic struct {
	Kind      Kind
	Component eval.Scalar // zero if it has none
	Params    []Size      // those that are numbers, in the order of the source
}

// Reference is the type that a block with the layout buffer_reference or buffer_type names.
type Reference struct {
	Name  string
	Block Type // Invalid while it is only declared
	Align uint32
	// Descriptor marks a buffer_type, which is an opaque handle in a heap and not an address.
	Descriptor bool
}

// Intrinsic is a type given as a SPIR-V instruction.
type Intrinsic struct {
	Op       grammar.Op
	Operands []Operand
}

// Content is a set of the things that a type may hold, at any depth.
type Content uint32

// The contents. The low bits are for scalars; see Holding.
const (
	HoldsOpaque Content = 1 << (20 + iota)
	HoldsAtomicCounter
	HoldsMatrix
	HoldsArray
	HoldsUnsized
	HoldsSpecSized
	HoldsStruct
	HoldsLongVector // of more than four components
	HoldsReference
	HoldsPrecise // a member that is
	HoldsOther   // a reference, or a generic or intrinsic type
)

// Holding returns the content that stands for components of the given scalar types.
func Holding(scalars ...eval.Scalar) (content Content) {
	for _, s := range scalars {
		content |= 1 << s
	}
	return content
}

// Summary is what rules ask of a whole type. It is kept so that none has to walk one.
type Summary struct {
	Components uint32 // scalars and handles; it stops at the highest value
	Depth      uint32 // of nested arrays and structs
	Content    Content
}

// Include adds a member's or an element's summary, count times.
func (s *Summary) Include(part Summary, count uint32) {
	s.Components = uint32(min(uint64(s.Components)+uint64(part.Components)*uint64(count), math.MaxUint32))
	s.Depth = max(s.Depth, part.Depth+1)
	s.Content |= part.Content
}

type arrayEntry struct {
	Array
	Summary
}

// Table holds the derived types of one compilation. Call Reset before use.
type Table struct {
	arrays      []arrayEntry
	arrayTypes  map[Array]Type
	structs     []*Struct
	generics    []Generic
	references  []*Reference
	intrinsics  []Intrinsic
	subroutines []string
	layouts     map[arranged]StructLayout
	offsets     arena.Arena[uint64]
}

// Reset empties the table and keeps its memory.
func (t *Table) Reset() {
	// Not len(t.arrays): an editor's index adds types to the checker's copy of the table, which shares only the map.
	if len(t.arrayTypes) >= 64 || t.arrayTypes == nil {
		t.arrayTypes = map[Array]Type{}
	} else {
		clear(t.arrayTypes)
	}
	t.arrays, t.structs = append(t.arrays[:0], arrayEntry{}), append(t.structs[:0], nil)
	t.generics, t.references = append(t.generics[:0], Generic{}), append(t.references[:0], nil)
	t.intrinsics, t.subroutines = append(t.intrinsics[:0], Intrinsic{}), append(t.subroutines[:0], "")
	t.layouts = nil
	t.offsets.Reset()
}

func derived(kind Kind, s eval.Scalar, index int) Type {
	return Any(kind, s) | Type(index)<<detailShift
}

// ArrayOf returns an array type.
func (t *Table) ArrayOf(element Type, length Size) Type {
	if element == Invalid || len(t.arrays) > MaxDerived {
		return Invalid
	}
	key := Array{element, length}
	if known, found := t.arrayTypes[key]; found {
		return known
	}
	summary := Summary{Content: HoldsArray}
	summary.Include(t.Summary(element), max(length.Value, 1))
	if length.Spec != 0 {
		summary.Content |= HoldsSpecSized
	} else if length.Value == 0 {
		summary.Content |= HoldsUnsized
	}
	typ := derived(KindArray, 0, len(t.arrays))
	t.arrays, t.arrayTypes[key] = append(t.arrays, arrayEntry{key, summary}), typ
	return typ
}

// NewStruct returns the type for s, whose members are complete.
func (t *Table) NewStruct(s *Struct) Type {
	if len(t.structs) > MaxDerived {
		return Invalid
	}
	t.Summarize(s)
	t.structs = append(t.structs, s)
	return derived(KindStruct, 0, len(t.structs)-1)
}

// Summarize brings a struct's summary up to date with its members.
func (t *Table) Summarize(s *Struct) {
	s.Summary = Summary{Content: HoldsStruct}
	for i := range s.Members {
		s.Include(t.Summary(s.Members[i].Type), 1)
		if s.Members[i].Flags.Has(Precise) {
			s.Content |= HoldsPrecise
		}
	}
}

// GenericOf returns a parameterized type. A long vector that an ordinary one matches is that one.
func (t *Table) GenericOf(g Generic) Type {
	if g.Kind == KindLongVector && g.Params[0].Spec == 0 && g.Params[0].Value >= 2 && g.Params[0].Value <= 4 {
		return Vector(g.Component, int(g.Params[0].Value))
	}
	index := slices.IndexFunc(t.generics, func(other Generic) bool {
		return other.Kind == g.Kind && other.Component == g.Component && slices.Equal(other.Params, g.Params)
	})
	if index < 0 {
		index, t.generics = len(t.generics), append(t.generics, Generic{g.Kind, g.Component, slices.Clone(g.Params)})
	}
	return derived(g.Kind, g.Component, index)
}

// IntrinsicOf returns the type that an instruction declares.
func (t *Table) IntrinsicOf(in Intrinsic) Type {
	index := slices.IndexFunc(t.intrinsics, func(other Intrinsic) bool {
		return other.Op == in.Op && slices.Equal(other.Operands, in.Operands)
	})
	if index <= 0 {
		index, t.intrinsics = len(t.intrinsics), append(t.intrinsics, in)
	}
	return derived(KindIntrinsic, 0, index)
}

// NewReference returns the type for r.
func (t *Table) NewReference(r *Reference) Type {
	t.references = append(t.references, r)
	return derived(KindReference, 0, len(t.references)-1)
}

// NewSubroutine returns a new subroutine type.
func (t *Table) NewSubroutine(name string) Type {
	t.subroutines = append(t.subroutines, name)
	return derived(KindSubroutine, 0, len(t.subroutines)-1)
}

// Array describes a type of KindArray.
func (t *Table) Array(typ Type) Array { return t.arrays[typ.Index()].Array }

// Struct describes a type of KindStruct.
func (t *Table) Struct(typ Type) *Struct { return t.structs[typ.Index()] }

// Generic describes a type for which IsGeneric holds.
func (t *Table) Generic(typ Type) Generic { return t.generics[typ.Index()] }

// Reference describes a type of KindReference.
func (t *Table) Reference(typ Type) *Reference { return t.references[typ.Index()] }

// Intrinsic describes a type of KindIntrinsic.
func (t *Table) Intrinsic(typ Type) Intrinsic { return t.intrinsics[typ.Index()] }

// WithScalar returns a type of the same shape, for any type that HasArithmetic.
func (t *Table) WithScalar(typ Type, s eval.Scalar) Type {
	if typ.IsNumeric() {
		return typ.WithScalar(s)
	}
	g := t.Generic(typ)
	g.Component = s
	return t.GenericOf(g)
}

// Element returns what indexing gives, or Invalid if the type cannot be indexed.
func (t *Table) Element(typ Type) Type {
	switch {
	case typ.IsArray():
		return t.Array(typ).Element
	case typ.IsMatrix():
		return Vector(typ.Scalar(), typ.Rows())
	case typ.HasArithmetic() && !typ.IsScalar():
		return Scalar(typ.Scalar())
	}
	return Invalid
}

// Length returns how many values indexing can give, or the zero Size if that is not known.
func (t *Table) Length(typ Type) Size {
	switch {
	case typ.IsArray():
		return t.Array(typ).Length
	case typ.IsMatrix():
		return Size{Value: uint32(typ.Columns())}
	case typ.IsNumeric():
		return Size{Value: uint32(typ.Rows())}
	case typ.Kind() == KindLongVector || typ.Kind() == KindCoopVector:
		return t.Generic(typ).Params[0]
	}
	return Size{}
}

// IsUnsized reports whether the type is an array whose outermost length is not given.
func (t *Table) IsUnsized(typ Type) bool { return typ.IsArray() && t.Array(typ).Length == Size{} }

// Base returns the type with all array dimensions removed.
func (t *Table) Base(typ Type) Type {
	for typ.IsArray() {
		typ = t.Array(typ).Element
	}
	return typ
}

// Summary summarizes a type.
func (t *Table) Summary(typ Type) Summary {
	switch {
	case typ.IsMatrix():
		return Summary{Components: uint32(typ.Rows() * typ.Columns()), Content: 1<<typ.Scalar() | HoldsMatrix}
	case typ.IsNumeric():
		return Summary{Components: uint32(typ.Rows()), Content: 1 << typ.Scalar()}
	case typ.IsArray():
		return t.arrays[typ.Index()].Summary
	case typ.IsStruct():
		return t.Struct(typ).Summary
	case typ == AtomicCounter:
		return Summary{Components: 1, Content: HoldsOpaque | HoldsAtomicCounter}
	case typ.IsOpaque() || typ.Kind() == KindReference && t.Reference(typ).Descriptor:
		return Summary{Components: 1, Content: HoldsOpaque}
	case typ.Kind() == KindReference:
		return Summary{Components: 1, Content: HoldsReference | HoldsOther}
	case typ.HasArithmetic():
		summary := Summary{Components: max(t.Length(typ).Value, 1), Content: 1<<typ.Scalar() | HoldsOther}
		if typ.Kind() == KindLongVector && summary.Components > 4 {
			summary.Content |= HoldsLongVector
		}
		return summary
	}
	return Summary{Components: 1, Content: HoldsOther}
}

// Holds reports whether the type holds any of the content.
func (t *Table) Holds(typ Type, content Content) bool { return t.Summary(typ).Content&content != 0 }

// IsBlock reports whether the type is that of an interface block.
func (t *Table) IsBlock(typ Type) bool { return typ.IsStruct() && t.Struct(typ).IsBlock() }

// HasCooperative reports whether the table has a cooperative matrix or vector.
func (t *Table) HasCooperative() bool {
	return slices.ContainsFunc(t.generics, func(g Generic) bool { return Type(g.Kind).IsCooperative() })
}

// HasBeyondBufferBlocks reports whether the table has a type that came after BufferBlock was deprecated:
// a reference, a long vector, a tensor or a cooperative type.
func (t *Table) HasBeyondBufferBlocks() bool { return len(t.references) > 1 || len(t.generics) > 1 }
