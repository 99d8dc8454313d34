package legalize

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/layout"
)

// shape says how Restride stores a type.
type shape struct {
	value   *analysis.Type
	stored  ir.ID // the type in memory
	changed bool  // a load cannot give the value as it is

	element *shape // of an array, a matrix or a vector
	wrapped bool   // what an index picks is a struct around the element

	members []*shape
	places  []int // by member: its index in the stored struct

	matrixStride int // of a stored matrix, or an array of them
}

type shapeKey struct {
	*analysis.Type
	laidOut bool
	// withAtomics says that an atomic instruction reaches the variable. One that only shares a struct with such stays plain.
	withAtomics bool
	atomic      bool
	padded      bool // it is a struct that an array's stride makes larger
}

func (r *restrider) shapeOf(key shapeKey) *shape {
	if s := r.shapes[key]; s != nil {
		return s
	}
	s := &shape{value: key.Type, stored: key.ID, changed: key.atomic && key.Kind == analysis.Number}
	switch key.Kind {
	case analysis.Vector:
		s.element = r.shapeOf(shapeKey{Type: key.Elem})
	case analysis.Matrix:
		r.shapeMatrix(s, key.laidOut)
	case analysis.Array:
		r.shapeArray(s, key)
	case analysis.Struct:
		r.shapeStruct(s, key)
	}
	r.shapes[key] = s
	return s
}

func (r *restrider) shapeMatrix(s *shape, laidOut bool) {
	e := r.e
	t := s.value
	count, length, stride := storedVectors(t)
	column := *r.shapeOf(shapeKey{Type: t.Elem})
	s.element, s.matrixStride = &column, stride
	padded := laidOut && r.natural.isPaddedMatrix(t)
	if s.changed = padded || t.Declared.RowMajor; !s.changed {
		return
	}
	vector := e.Vector(t.Elem.Elem.ID, length)
	if padded {
		s.stored, s.matrixStride = r.stridedArray(grammar.OpTypeArray, r.wrapper(vector, 0), e.ConstUint(uint32(count)), stride), 0
	} else {
		s.stored = e.Matrix(vector, count)
	}
	if t.Declared.RowMajor { // a column is spread over the rows, so it is the row's index that picks a stored vector
		column.changed, column.wrapped = true, padded
	} else {
		s.wrapped = true
	}
}

func (r *restrider) shapeArray(s *shape, key shapeKey) {
	size, align := r.natural.Of(key.Elem)
	padded := key.laidOut && key.Stride != layout.RoundUp(size, align)
	s.element = r.shapeOf(shapeKey{key.Elem, key.laidOut, key.withAtomics, key.atomic, padded && key.Elem.Kind == analysis.Struct})
	s.changed, s.wrapped = padded || s.element.changed, padded && key.Elem.Kind != analysis.Struct
	element := s.element.stored
	if s.wrapped {
		element = r.wrapper(element, s.element.matrixStride)
	} else {
		s.matrixStride = s.element.matrixStride
	}
	if element != key.Elem.ID {
		s.stored = r.stridedArray(r.e.Op(key.ID), element, r.e.Arg(key.ID, 1), int(key.Declared.Stride))
	}
}

// stridedArray adds an array type. Its length and its stride may be zero, for none.
func (r *restrider) stridedArray(op grammar.Op, element, length ir.ID, stride int) ir.ID {
	array := r.e.Add(op, 0, slices.DeleteFunc([]ir.Word{element, length}, func(id ir.ID) bool { return id == 0 })...)
	if stride != 0 {
		r.e.Decorate(array, grammar.DecorationArrayStride, ir.Word(stride))
	}
	return array
}

func (r *restrider) wrapper(inner ir.ID, matrixStride int) ir.ID {
	e := r.e
	wrapper := e.Add(grammar.OpTypeStruct, 0, inner)
	e.Name(wrapper, "Padded")
	e.MemberName(wrapper, 0, "value")
	r.placeMember(wrapper, 0, 0, matrixStride)
	return wrapper
}

func (r *restrider) placeMember(typ ir.ID, member, offset, matrixStride int) {
	e := r.e
	e.DecorateMember(typ, member, grammar.DecorationOffset, ir.Word(offset))
	if matrixStride != 0 {
		e.DecorateMember(typ, member, grammar.DecorationColMajor)
		e.DecorateMember(typ, member, grammar.DecorationMatrixStride, ir.Word(matrixStride))
	}
}

func (r *restrider) shapeStruct(s *shape, key shapeKey) {
	var types []ir.Word
	order := ByOffset(key.Type)
	if len(order) > 0 && key.Members[order[0]].Offset > 0 {
		types = append(types, r.filler(key.Members[order[0]].Offset))
	}
	s.members, s.places, s.changed = make([]*shape, len(order)), make([]int, len(order)), key.padded
	for _, i := range order {
		s.members[i] = r.shapeOf(shapeKey{key.Members[i].Type, key.laidOut, key.withAtomics, key.withAtomics && r.atomic[Declaration{key.ID, i}], false})
		s.places[i], types = len(types), append(types, s.members[i].stored)
		s.changed = s.changed || s.members[i].changed || s.places[i] != i
	}
	if s.changed {
		s.stored = r.e.Add(grammar.OpTypeStruct, 0, types...)
		r.describeStruct(s, key.laidOut)
	}
}

// filler returns a type for the padding before the first member.
func (r *restrider) filler(size int) ir.ID {
	if size < 4 {
		return r.e.Float(16)
	}
	return r.e.Int(32, false)
}

func (r *restrider) describeStruct(s *shape, laidOut bool) {
	e := r.e
	if name := e.index.Name(s.value.ID); name != "" {
		e.Name(s.stored, name)
	}
	if len(e.Args(s.stored)) > len(s.members) {
		e.MemberName(s.stored, 0, "padding")
		r.placeMember(s.stored, 0, 0, 0)
	}
	for i, member := range s.value.Members {
		if member.Name != "" {
			e.MemberName(s.stored, s.places[i], member.Name)
		}
		if laidOut {
			r.placeMember(s.stored, s.places[i], member.Offset, s.members[i].matrixStride)
		}
	}
	for d := range e.index.Decorations(s.value.ID) {
		switch d.Kind {
		case grammar.DecorationBlock, grammar.DecorationBufferBlock:
			e.Decorate(s.stored, d.Kind)
		case grammar.DecorationNonWritable, grammar.DecorationCoherent, grammar.DecorationVolatile:
			e.DecorateMember(s.stored, s.places[d.Member], d.Kind)
		}
	}
}
