package job

import (
	"encoding/binary"
	"fmt"
	"iter"

	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/layout"
)

// Kind is a kind of type.
type Kind uint8

// The kinds of type.
const (
	Other Kind = iota
	Number
	Vector
	Matrix
	Array
	Struct
	Pointer
	Opaque // an image, a sampler, or both
)

// MaxBytes bounds the size of a buffer or an image.
const MaxBytes = 1<<31 - 1

// Type is a type after specialization, with its place in memory. Where the module
// gives no layout it is that of GL_EXT_scalar_block_layout, with a Boolean in four bytes.
type Type struct {
	ID      ir.ID
	Kind    Kind
	Scalar  eval.Scalar // of a number; a pointer is a Uint64
	Elem    *Type       // the component, column, element or pointee
	Len     int         // zero for a runtime array
	Stride  int         // bytes from one Elem to the next
	Members []Member

	// Size counts the bytes up to the end of the last number, and Slots the numbers, pointers
	// and opaque values. A runtime array adds to neither, and both stop at MaxBytes.
	Size, Slots int
	align       int
}

// Member is a part of a type.
type Member struct {
	*Type
	Name   string
	Offset int // in bytes
	Slot   int
}

// Parts returns the number of members or elements.
func (t *Type) Parts() int { return t.Len + len(t.Members) }

// Part returns a member or an element.
func (t *Type) Part(i int) Member {
	if t.Kind == Struct {
		return t.Members[i]
	}
	return Member{Type: t.Elem, Offset: i * t.Stride, Slot: i * t.Elem.Slots}
}

// IsList reports whether the type is a vector, a matrix or an array.
func (t *Type) IsList() bool { return t.Kind >= Vector && t.Kind <= Array }

// Leaves yields the offset and type of each slot, in order.
func (t *Type) Leaves() iter.Seq2[int, eval.Scalar] {
	return func(yield func(int, eval.Scalar) bool) { t.leaves(0, yield) }
}

func (t *Type) leaves(offset int, yield func(int, eval.Scalar) bool) bool {
	if t.Scalar != 0 {
		return yield(offset, t.Scalar)
	}
	for i := range t.Parts() {
		if part := t.Part(i); !part.leaves(offset+part.Offset, yield) {
			return false
		}
	}
	return true
}

// Step returns the stride of an array of t that has no layout of its own.
func (t *Type) Step() int { return roundUp(t.Size, t.align) }

// ArrayOf returns the type of count values of t, one Step apart.
func (t *Type) ArrayOf(count int) *Type { return list(0, Array, t, count, t.Step()) }

// NumberType returns the type of one number.
func NumberType(s eval.Scalar) *Type {
	return &Type{Kind: Number, Scalar: s, Size: Bytes(s), Slots: 1, align: Bytes(s)}
}

func list(id ir.ID, kind Kind, elem *Type, count, stride int) *Type {
	t := &Type{ID: id, Kind: kind, Elem: elem, Len: count, Stride: stride, align: elem.align}
	if count > 0 {
		t.Size = capped(int64(count-1)*int64(stride) + int64(elem.Size))
		t.Slots = capped(int64(count) * int64(elem.Slots))
	}
	return t
}

func capped(n int64) int { return int(min(n, MaxBytes)) }

func roundUp(n, align int) int {
	return capped(int64(layout.RoundUp(uint64(n), uint64(max(align, 1)))))
}

// Bytes returns the room that a number takes in memory.
func Bytes(s eval.Scalar) int {
	if s == eval.Bool {
		return 4
	}
	return s.Bits() / 8
}

// Get reads a number of size bytes from the start of data.
func Get(data []byte, size int) uint64 {
	switch size {
	case 4:
		return uint64(binary.LittleEndian.Uint32(data))
	case 8:
		return binary.LittleEndian.Uint64(data)
	case 2:
		return uint64(binary.LittleEndian.Uint16(data))
	}
	return uint64(data[0])
}

// Put writes a number of size bytes at the start of data.
func Put(data []byte, size int, bits uint64) {
	switch size {
	case 4:
		binary.LittleEndian.PutUint32(data, uint32(bits))
	case 8:
		binary.LittleEndian.PutUint64(data, bits)
	case 2:
		binary.LittleEndian.PutUint16(data, uint16(bits))
	default:
		data[0] = byte(bits)
	}
}

// declareType describes a type whose parts, pointers aside, have been declared.
func (s *Shader) declareType(id ir.ID) (*Type, error) {
	m := s.Module
	switch m.Op(id) {
	case grammar.OpTypeBool, grammar.OpTypeInt, grammar.OpTypeFloat:
		if described, ok := eval.TypeOf(m, id); ok {
			t := NumberType(described.Scalar)
			t.ID = id
			return t, nil
		}
	case grammar.OpTypeVector:
		return s.declareList(id, Vector, int(m.Arg(id, 1))), nil
	case grammar.OpTypeMatrix:
		return s.declareList(id, Matrix, int(m.Arg(id, 1))), nil
	case grammar.OpTypeRuntimeArray:
		return s.declareList(id, Array, 0), nil
	case grammar.OpTypeArray:
		length := s.Values[m.Arg(id, 1)]
		if len(length) != 1 {
			return nil, Unsupportedf("the length of an array depends on what only a driver knows")
		} else if length[0]-1 >= MaxBytes {
			return nil, fmt.Errorf("after specialization, the length of an array is not between 1 and %d", MaxBytes)
		}
		return s.declareList(id, Array, int(length[0])), nil
	case grammar.OpTypeStruct:
		return s.declareStruct(id), nil
	case grammar.OpTypePointer:
		return s.Types[id], nil
	case grammar.OpTypeImage, grammar.OpTypeSampler, grammar.OpTypeSampledImage:
		return &Type{ID: id, Kind: Opaque, Slots: 1}, nil
	}
	return &Type{ID: id}, nil
}

func (s *Shader) declareList(id ir.ID, kind Kind, count int) *Type {
	elem := s.Types[s.Module.Arg(id, 0)]
	if stride, ok := s.Index.Value(id, grammar.DecorationArrayStride); ok {
		return list(id, kind, elem, count, capped(int64(stride)))
	}
	return list(id, kind, elem, count, elem.Step())
}

func (s *Shader) declareStruct(id ir.ID) *Type {
	t := &Type{ID: id, Kind: Struct, Members: make([]Member, len(s.Module.Args(id)))}
	type placing struct {
		offset, matrixStride int
		placed, rowMajor     bool
	}
	placings := make([]placing, len(t.Members))
	for d := range s.Index.Decorations(id) {
		if d.Member == ir.NoMember {
			continue
		}
		switch p := &placings[d.Member]; d.Kind {
		case grammar.DecorationOffset:
			p.offset, p.placed = capped(int64(d.Params[0])), true
		case grammar.DecorationMatrixStride:
			p.matrixStride = capped(int64(d.Params[0]))
		case grammar.DecorationRowMajor:
			p.rowMajor = true
		}
	}
	for i, p := range placings {
		member := s.Types[s.Module.Arg(id, i)]
		if p.matrixStride != 0 {
			member = withMatrixStride(member, p.matrixStride, p.rowMajor)
		}
		if !p.placed {
			p.offset = roundUp(t.Size, member.align)
		}
		t.Members[i] = Member{member, s.Index.MemberName(id, i), p.offset, t.Slots}
		t.Size = max(t.Size, capped(int64(p.offset)+int64(member.Size)))
		t.Slots, t.align = capped(int64(t.Slots)+int64(member.Slots)), max(t.align, member.align)
	}
	return t
}

// withMatrixStride lays out a matrix, or an array of them. Row-major is just other strides.
func withMatrixStride(t *Type, stride int, rowMajor bool) *Type {
	switch {
	case t.Kind == Array:
		return list(t.ID, Array, withMatrixStride(t.Elem, stride, rowMajor), t.Len, t.Stride)
	case t.Kind != Matrix:
		return t
	case rowMajor:
		column := t.Elem
		return list(t.ID, Matrix, list(column.ID, Vector, column.Elem, column.Len, stride), t.Len, column.Stride)
	}
	return list(t.ID, Matrix, t.Elem, t.Len, stride)
}
