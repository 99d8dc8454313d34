package types

import (
	"fmt"
	"strings"

	"github.com/goshade/goshade/internal/spv/layout"
)

// Table holds the arrays, structs and pointers of one module.
type Table struct {
	entries  []entry
	members  []Member
	interned map[key]Type
}

// key is what tells apart two types that are not declared structs.
type key struct {
	kind   Kind
	result Result
	space  Space
	access Access
	elem   Type
	length uint32
	sizer  uint32
}

type entry struct {
	key
	name        string // of a struct, or the text of an array's override length
	first       uint32 // of a struct's members
	extent      layout.Extent
	depth       int
	has         Contents
	leaf        Type // the scalar that automatic conversion would change
	declaration uint32
}

// Member is a member of a struct.
type Member struct {
	Name        string
	Type        Type
	Offset      uint64
	Size, Align uint64 // as its attributes give them; zero for those of its type
	Declaration uint32 // the caller's name for it; zero in a predeclared struct
}

// Contents says what a type has in it, at any depth.
type Contents uint8

// What a type can have.
const (
	HasBool Contents = 1 << iota
	HasAtomic
	HasArray
	HasRuntimeArray
	HasOverrideArray
	HasMatrix
	NotPlain // it is a pointer, a texture or a sampler
)

// Reset empties the table and keeps its memory.
func (t *Table) Reset() {
	t.entries, t.members = t.entries[:0], t.members[:0]
	clear(t.interned)
}

// Len returns the length of a side table that Index can index.
func (t *Table) Len() int { return len(t.entries) }

// Index returns the place of an array, a struct or a pointer in its table.
func (t Type) Index() int { return int(t & (1<<kindShift - 1)) }

// InTable reports whether the type is an array, a struct or a pointer.
func (t Type) InTable() bool { return t.Kind() >= Array && t.Kind() <= Pointer }

func (t *Table) add(e entry) Type {
	t.entries = append(t.entries, e)
	return Type(e.kind)<<kindShift | Type(len(t.entries)-1)
}

func (t *Table) remember(k key, typ Type) Type {
	if t.interned == nil {
		t.interned = map[key]Type{}
	}
	t.interned[k] = typ
	return typ
}

// Array returns an array type. A length of zero makes it runtime-sized.
func (t *Table) Array(elem Type, length uint32) Type {
	return t.array(key{kind: Array, elem: elem, length: length}, "")
}

// OverrideArray returns an array type whose length is an override-expression, which the caller
// calls sizer and the source spells as text.
func (t *Table) OverrideArray(elem Type, sizer uint32, text string) Type {
	return t.array(key{kind: Array, elem: elem, sizer: sizer}, text)
}

func (t *Table) array(k key, text string) Type {
	if typ, found := t.interned[k]; found {
		return typ
	}
	e := entry{key: k, name: text, depth: t.Depth(k.elem) + 1, has: t.Contents(k.elem) | HasArray, leaf: t.Leaf(k.elem)}
	e.extent, _ = layout.Std430.Array(t.Extent(k.elem), uint64(max(k.length, 1)))
	if k.sizer != 0 {
		e.has |= HasOverrideArray
	} else if k.length == 0 {
		e.has |= HasRuntimeArray
	}
	return t.remember(k, t.add(e))
}

// Pointer returns a pointer type.
func (t *Table) Pointer(space Space, elem Type, access Access) Type {
	k := key{kind: Pointer, space: space, access: access, elem: elem}
	if typ, found := t.interned[k]; found {
		return typ
	}
	return t.remember(k, t.add(entry{key: k, has: NotPlain}))
}

// Struct lays out the members, and returns a type that differs from every other.
func (t *Table) Struct(name string, declaration uint32, members []Member) Type {
	e := entry{name: name, declaration: declaration, first: uint32(len(t.members))}
	e.kind, e.length = Struct, uint32(len(members))
	placed := layout.Struct{Rules: layout.Std430}
	for _, m := range members {
		extent := t.Extent(m.Type)
		if m.Align != 0 {
			extent.Align = m.Align
		}
		extent.Size = max(extent.Size, m.Size)
		m.Offset = placed.Add(extent)
		t.members = append(t.members, m)
		e.depth, e.has = max(e.depth, t.Depth(m.Type)+1), e.has|t.Contents(m.Type)
	}
	e.extent = placed.Extent()
	return t.add(e)
}

// Result is a family of predeclared structs, which built-in functions return.
type Result uint8

// The families.
const (
	FrexpResult Result = iota + 1
	ModfResult
	ExchangeResult
)

// Result returns a predeclared struct, given the type of its first member.
func (t *Table) Result(family Result, first Type) Type {
	k := key{kind: Struct, result: family, elem: first, length: 2}
	if typ, found := t.interned[k]; found {
		return typ
	}
	suffix := strings.TrimSuffix(first.Scalar().String(), "-float")
	if first.IsVector() {
		suffix = fmt.Sprintf("vec%d_%s", first.Rows(), suffix)
	}
	name, members := "__modf_result_", []Member{{Name: "fract", Type: first}, {Name: "whole", Type: first}}
	switch family {
	case FrexpResult:
		name, members[1] = "__frexp_result_", Member{Name: "exp", Type: Exponent(first)}
	case ExchangeResult:
		name, members[0].Name, members[1] = "__atomic_compare_exchange_result_", "old_value", Member{Name: "exchanged", Type: Bool}
	}
	typ := t.Struct(name+suffix, 0, members)
	e := &t.entries[typ.Index()]
	e.key, e.leaf = k, first.Scalar()
	return t.remember(k, typ)
}

// Exponent returns the type of the powers of two that go with a type of floats.
func Exponent(floats Type) Type {
	if floats.Scalar() == AbstractFloat {
		return floats.With(AbstractInt)
	}
	return floats.With(I32)
}

// Elem returns what an array holds or a pointer points to.
func (t *Table) Elem(typ Type) Type { return t.entries[typ.Index()].elem }

// Memory returns the address space and access mode of a pointer.
func (t *Table) Memory(pointer Type) (Space, Access) {
	return t.entries[pointer.Index()].space, t.entries[pointer.Index()].access
}

// Sizer returns what was given to OverrideArray, or zero.
func (t *Table) Sizer(array Type) uint32 { return t.entries[array.Index()].sizer }

// Declaration returns what was given to Struct.
func (t *Table) Declaration(structure Type) uint32 { return t.entries[structure.Index()].declaration }

// Members returns the members of a struct.
func (t *Table) Members(structure Type) []Member {
	e := &t.entries[structure.Index()]
	return t.members[e.first : e.first+e.length]
}

// NumParts returns how many components, columns, elements or members a composite has. For an
// array whose length is not a constant, that is zero.
func (t *Table) NumParts(typ Type) int {
	switch {
	case typ.IsVector():
		return typ.Rows()
	case typ.IsMatrix():
		return typ.Cols()
	}
	return int(t.entries[typ.Index()].length)
}

// Part returns the type of a part of a composite. The index matters only for a struct.
func (t *Table) Part(typ Type, index int) Type {
	switch {
	case typ.IsVector():
		return typ.Scalar()
	case typ.IsMatrix():
		return typ.Column()
	case typ.Kind() == Struct:
		return t.Members(typ)[index].Type
	}
	return t.Elem(typ)
}

// Extent returns a plain type's size and alignment. An array of unknown length counts one element.
func (t *Table) Extent(typ Type) layout.Extent {
	if typ.InTable() {
		return t.entries[typ.Index()].extent
	}
	bytes := uint64(4)
	if typ.Scalar() == F16 {
		bytes = 2
	}
	extent := layout.Std430.Vector(bytes, uint64(typ.Rows()))
	if typ.IsMatrix() {
		extent, _ = layout.Std430.Array(extent, uint64(typ.Cols()))
	}
	return extent
}

// Stride returns the distance between an array's elements, a matrix's columns or a vector's components.
func (t *Table) Stride(typ Type) uint64 {
	part := t.Extent(t.Part(typ, 0))
	return layout.RoundUp(part.Size, part.Align)
}

// Depth returns how deeply composites are nested in a type.
func (t *Table) Depth(typ Type) int {
	switch {
	case typ.InTable():
		return t.entries[typ.Index()].depth
	case typ.IsMatrix():
		return 2
	case typ.IsVector():
		return 1
	}
	return 0
}

// Contents returns what a type has in it.
func (t *Table) Contents(typ Type) Contents {
	switch {
	case typ.InTable():
		return t.entries[typ.Index()].has
	case typ.Kind() == Atomic:
		return HasAtomic
	case typ.Kind() != Numeric:
		return NotPlain
	case typ.Scalar() == Bool:
		return HasBool
	case typ.IsMatrix():
		return HasMatrix
	}
	return 0
}

// Unconstructible is what a type must not have if its values are to be made, copied or returned.
const Unconstructible = HasAtomic | HasRuntimeArray | HasOverrideArray | NotPlain

// IsConstructible reports whether values of the type can be made, copied and returned.
func (t *Table) IsConstructible(typ Type) bool { return t.Contents(typ)&Unconstructible == 0 }

// String spells a type as the source would.
func (t *Table) String(typ Type) string {
	if !typ.InTable() {
		return typ.String()
	}
	switch e := &t.entries[typ.Index()]; {
	case e.kind == Struct:
		return e.name
	case e.kind == Pointer && e.space == Storage:
		return fmt.Sprintf("ptr<%s, %s, %s>", e.space, t.String(e.elem), e.access)
	case e.kind == Pointer:
		return fmt.Sprintf("ptr<%s, %s>", e.space, t.String(e.elem))
	case e.sizer != 0:
		return fmt.Sprintf("array<%s, %s>", t.String(e.elem), e.name)
	case e.length != 0:
		return fmt.Sprintf("array<%s, %d>", t.String(e.elem), e.length)
	default:
		return fmt.Sprintf("array<%s>", t.String(e.elem))
	}
}
