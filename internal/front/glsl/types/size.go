package types

import (
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/layout"
)

// Arrangement says how a type lies in memory. The zero value is for memory with no explicit layout.
type Arrangement struct {
	Rules    layout.Rules
	RowMajor bool
}

// Arrangement returns how a block's members lie, unless they say otherwise.
func (q *Qualifiers) Arrangement() Arrangement {
	packing := q.Layout.Value(Packing)
	if packing >= PackingShared {
		packing = uint32(layout.Std140)
	}
	return Arrangement{layout.Rules(packing), q.Layout.Value(RowMajor) != 0}
}

// Of returns how a member lies, within something that lies as a says.
func (a Arrangement) Of(member *Member) Arrangement {
	if order, found := member.Layout.Get(RowMajor); found {
		a.RowMajor = order != 0
	}
	return a
}

// StructLayout is where a struct's members lie.
type StructLayout struct {
	Offsets []uint64
	layout.Extent
}

type arranged struct {
	typ Type
	Arrangement
}

const pointerBytes = 8

// bytes is the size of a component in a block, where a bool is a 32-bit integer.
func bytes(s eval.Scalar) uint64 {
	if s == eval.Bool {
		return 4
	}
	return uint64(s.Bits() / 8)
}

// Extent returns a type's size and alignment, and the stride if it is an array or a matrix.
func (t *Table) Extent(typ Type, a Arrangement) (extent layout.Extent, stride uint64) {
	switch {
	case typ.IsMatrix():
		length, count := uint64(typ.Rows()), uint64(typ.Columns())
		if a.RowMajor {
			length, count = count, length
		}
		return a.Rules.Array(a.Rules.Vector(bytes(typ.Scalar()), length), count)
	case typ.HasArithmetic():
		return a.Rules.Vector(bytes(typ.Scalar()), uint64(max(t.Length(typ).Value, 1))), 0
	case typ.IsArray():
		element, _ := t.Extent(t.Array(typ).Element, a)
		return a.Rules.Array(element, uint64(t.Array(typ).Length.Value))
	case typ.IsStruct():
		return t.StructLayout(typ, a).Extent, 0
	}
	return layout.Extent{Size: pointerBytes, Align: pointerBytes}, 0
}

// StructLayout places the members of a struct or a block, heeding their offset and align qualifiers.
func (t *Table) StructLayout(typ Type, a Arrangement) StructLayout {
	s, key := t.Struct(typ), arranged{typ, a}
	if known, found := t.layouts[key]; found {
		return known
	}
	placed, mark := layout.Struct{Rules: a.Rules}, t.offsets.Mark()
	for i := range s.Members {
		member := &s.Members[i]
		extent, _ := t.Extent(member.Type, a.Of(member))
		if offset, found := member.Layout.Get(Offset); found {
			placed.End = uint64(offset)
		}
		extent.Align = max(extent.Align, uint64(member.Layout.Value(Align)))
		t.offsets.Push(placed.Add(extent))
	}
	result := StructLayout{t.offsets.Finish(mark), placed.Extent()}
	if !s.IsBlock() { // a block is not nested, and its arrays may yet get their sizes
		if t.layouts == nil {
			t.layouts = map[arranged]StructLayout{}
		}
		t.layouts[key] = result
	}
	return result
}

// Locations returns how many locations an input or an output of the type takes.
func (t *Table) Locations(typ Type) uint32 {
	return t.count(typ, func(leaf Type) uint32 {
		if leaf.IsNumeric() && leaf.Scalar().Bits() == 64 && leaf.Rows() > 2 {
			return 2 * uint32(leaf.Columns())
		} else if leaf.IsNumeric() {
			return uint32(leaf.Columns())
		}
		return 1
	})
}

// UniformLocations returns how many locations an OpenGL uniform of the type takes.
func (t *Table) UniformLocations(typ Type) uint32 {
	return t.count(typ, func(Type) uint32 { return 1 })
}

// Elements returns how many values of its Base the type holds.
func (t *Table) Elements(typ Type) uint32 {
	count := uint32(1)
	for ; typ.IsArray(); typ = t.Array(typ).Element {
		count *= max(t.Array(typ).Length.Value, 1)
	}
	return count
}

func (t *Table) count(typ Type, leaf func(Type) uint32) (total uint32) {
	base := t.Base(typ)
	if !base.IsStruct() {
		return t.Elements(typ) * leaf(base)
	}
	for _, member := range t.Struct(base).Members {
		if member.Flags.Has(PerView) && member.Type.IsArray() { // the views share their locations
			member.Type = t.Element(member.Type)
		}
		total += t.count(member.Type, leaf)
	}
	return t.Elements(typ) * total
}

// Captured returns the room that an output of the type takes in a transform feedback buffer.
func (t *Table) Captured(typ Type) layout.Extent {
	extent, _ := t.Extent(typ, Arrangement{Rules: layout.Scalar})
	return layout.Extent{Size: layout.RoundUp(extent.Size, extent.Align), Align: extent.Align}
}

// MembersEnd returns where the last member of a block ends, with no padding after it.
func (t *Table) MembersEnd(block Type) uint64 {
	s := t.Struct(block)
	a, last := s.Block.Arrangement(), len(s.Members)-1
	extent, _ := t.Extent(s.Members[last].Type, a.Of(&s.Members[last]))
	return t.StructLayout(block, a).Offsets[last] + extent.Size
}
