package msl

import (
	"math"
	"slices"

	"github.com/goshade/goshade/internal/back/stage"
	"github.com/goshade/goshade/internal/pass/legalize"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/layout"
)

// stored is a Metal type that puts each number of a buffer's type at the module's offset.
type stored struct {
	typ         *analysis.Type // of a matrix's column or row, that of the matrix
	size, align int
	// natural says that it is the type of the value. overlaps says that some part does not fit its room after all.
	natural, overlaps bool
	holes             bool // some of its bytes belong to no number

	isVector, packed bool
	transposed       bool // a row-major matrix

	// element is that of an array, or of the array of vectors that stands for a matrix. Each is followed by padding bytes.
	element        *stored
	count, padding int // count is also a vector's length

	members []*stored
	order   []int // of the members, by offset

	name string // of a struct, once it has one
}

// layouts finds how types are stored. The zero value is ready.
type layouts struct{ known map[capped]*stored }

// capped is a type whose alignment may be at most align.
type capped struct {
	typ   *analysis.Type
	align int
	// writable says that it is in device memory. A vector of three is packed there, so that a store leaves the next word alone.
	writable bool
}

func (c capped) with(typ *analysis.Type, align int) capped { return capped{typ, align, c.writable} }

const (
	maxAlign  = 32 // of a long4
	unlimited = math.MaxInt
)

// behind returns how the block behind a pointer type is stored. A buffer reference promises little alignment.
func (l *layouts) behind(info *stage.Memory, pointer ir.ID) *stored {
	t := info.Type(pointer).Elem
	if isAddress(info.Module, pointer) {
		return l.within(capped{t, 1, true})
	}
	return l.within(capped{t.Innermost(), maxAlign, info.IsStorage(pointer)})
}

// follow returns how what some indexes lead to is stored. For a column of a row-major matrix, that is the matrix.
func (l *layouts) follow(info *stage.Memory, root ir.ID, indexes []ir.ID) (s *stored, isRow bool) {
	pointer := info.Module.Type(root)
	if !isAddress(info.Module, pointer) && info.Type(pointer).Elem.Kind == analysis.Array {
		indexes = indexes[min(1, len(indexes)):]
	}
	s = l.behind(info, pointer)
	for i, index := range indexes {
		switch {
		case s.typ.Kind == analysis.Struct:
			member, _ := info.Module.ConstBits(index)
			s = s.members[member]
		case s.transposed && i == len(indexes)-1:
			return s, true
		case s.element != nil && !s.transposed:
			s = s.element
		default: // a column of Metal's own matrix, or a number
			return &stored{natural: true}, false
		}
	}
	return s, false
}

// fit returns the loosest form that has at most that alignment and size.
func fit(form func(align int) *stored, align, room int) *stored {
	s := form(align)
	for ; s.size > room && align > 1; s = form(align) {
		align /= 2
	}
	return s
}

// formOf returns the forms of a part of a type.
func (l *layouts) formOf(c capped, part *analysis.Type) func(int) *stored {
	return func(align int) *stored { return l.within(c.with(part, align)) }
}

// alignmentAt returns what is left of an alignment after an offset.
func alignmentAt(align, offset int) int {
	both := align | offset
	return both & -both
}

func (l *layouts) within(c capped) *stored {
	if l.known == nil {
		l.known = map[capped]*stored{}
	}
	s := l.known[c]
	if s != nil {
		return s
	}
	if c.align == maxAlign {
		s = l.build(c)
	} else if s = l.within(c.with(c.typ, 2*c.align)); s.align > c.align {
		if tighter := l.build(c); tighter.align < s.align {
			s = tighter
		}
	}
	l.known[c] = s
	return s
}

func (l *layouts) build(c capped) *stored {
	switch t := c.typ; t.Kind {
	case analysis.Vector:
		return vector(c, t.Len)
	case analysis.Matrix:
		return matrix(c)
	case analysis.Array:
		return array(t, l.formOf(c, t.Elem), t.Len, t.Stride, c.align)
	case analysis.Struct:
		return l.structure(c)
	}
	bytes := analysis.Bytes(c.typ.Scalar)
	return &stored{typ: c.typ, size: bytes, align: bytes, natural: true}
}

func vector(c capped, count int) *stored {
	bytes := analysis.Bytes(c.typ.Component())
	if size := bytes * (count + count%2); size <= c.align && (!c.writable || count != 3) {
		return &stored{typ: c.typ, size: size, align: size, natural: true, isVector: true, count: count}
	}
	return &stored{typ: c.typ, size: bytes * count, align: bytes, packed: true, isVector: true, count: count}
}

func matrix(c capped) *stored {
	t := c.typ
	count, length, stride := t.Len, t.Elem.Len, t.Stride
	if t.Declared.RowMajor {
		count, length, stride = length, count, t.Elem.Stride
	}
	s := array(t, func(align int) *stored { return vector(c.with(t, align), length) }, count, stride, c.align)
	if s.natural {
		s.element = nil
	}
	s.transposed = t.Declared.RowMajor
	s.natural = s.element == nil && !s.transposed
	return s
}

func array(t *analysis.Type, form func(int) *stored, count, stride, align int) *stored {
	element := fit(form, alignmentAt(align, stride), stride)
	return &stored{
		typ: t, size: max(count, 1) * stride, align: element.align, element: element, count: count, padding: stride - element.size,
		natural: element.natural && element.size == stride && count > 0, overlaps: element.overlaps || element.size > stride, holes: element.holes,
	}
}

func (l *layouts) structure(c capped) *stored {
	t := c.typ
	s := &stored{typ: t, align: 1, members: make([]*stored, len(t.Members)), order: legalize.ByOffset(t)}
	s.natural = slices.IsSorted(s.order)
	for at, i := range s.order {
		offset, room := t.Members[i].Offset, unlimited
		if at+1 < len(s.order) {
			room = t.Members[s.order[at+1]].Offset - offset
		}
		member := fit(l.formOf(c, t.Members[i].Type), alignmentAt(c.align, offset), room)
		s.natural = s.natural && member.natural && layout.RoundUp(s.size, member.align) == offset
		s.overlaps = s.overlaps || member.overlaps || member.size > room
		s.holes = s.holes || member.holes || offset != s.size
		s.members[i], s.size, s.align = member, offset+member.size, max(s.align, member.align)
	}
	s.holes = s.holes || s.size%s.align != 0
	s.size = layout.RoundUp(max(s.size, 1), s.align)
	return s
}
