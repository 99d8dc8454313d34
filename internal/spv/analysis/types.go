package analysis

import (
	"iter"
	"math"

	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/layout"
)

// Kind is a kind of type.
type Kind uint8

// The kinds of type.
const (
	Other  Kind = iota
	Number      // or a Boolean
	Vector
	Matrix
	Array
	Struct
	Pointer
	Image
	Sampler
	SampledImage
	AccelerationStructure
)

// MaxBytes is where a type's lengths, offsets and sizes stop growing.
const MaxBytes = 1<<31 - 1

// Type is a type after specialization, with its place in memory. Types are shared, and must
// not be changed. SPIR-V keeps a matrix's layout on the member that holds it, so a matrix, or
// an array of them, has a Type for each layout: reach it through that member.
//
// Every type has a layout. Where the module gives none it is that of GL_EXT_scalar_block_layout,
// with a Boolean in four bytes. Declared has only what the module says.
type Type struct {
	ID         ir.ID
	Kind       Kind
	Scalar     eval.Scalar // of a number; a pointer is a Uint64. See Component for vectors and matrices
	StructName string      // a struct's debug name

	// Elem is a vector's component, a matrix's column, an array's element, a pointer's pointee
	// or a texel's component. Only through a pointer can a type hold itself.
	Elem *Type
	Len  int // how many of Elem a vector, a matrix or an array has; zero for a runtime array
	// Stride is the bytes from one Elem to the next. So a row-major matrix has the Stride of one
	// number, and its column has that of the matrix's rows.
	Stride  int
	Members []Member
	Image   ImageType // of an image or a sampled image

	// Size counts the bytes up to the end of the last number, and Slots the numbers, pointers,
	// images and samplers. A runtime array adds to neither.
	Size, Slots int
	Declared    Declared

	align       int
	specialized bool // Size depends on specialization constants
}

// Declared is what a module states about a type's size. It is zero where the module is silent.
type Declared struct {
	Length   Extent // Len, uncapped and with its source
	Stride   uint32 // ArrayStride or MatrixStride
	RowMajor bool
	Size     uint64 // with the padding after the last element, column or row
}

// ImageType is what a shader declares about an image.
type ImageType struct {
	Component                             eval.Scalar
	Dim                                   grammar.Dim
	Depth, Arrayed, Multisampled, Storage bool // Storage: used without a sampler, as subpass inputs are too
	Format                                grammar.ImageFormat
}

// Axes returns the number of directions that filters and mipmaps work in. A cube's faces have two.
func (t ImageType) Axes() int {
	switch t.Dim {
	case grammar.Dim1D, grammar.DimBuffer:
		return 1
	case grammar.Dim3D:
		return 3
	}
	return 2
}

// Part is a member or an element, placed within its parent.
type Part struct {
	*Type
	Offset int // in bytes
	Slot   int
}

// Member is a member of a struct.
type Member struct {
	Part
	Name string
	Decorations
}

// Parts returns the number of members or elements.
func (t *Type) Parts() int { return t.Len + len(t.Members) }

// Part returns a member or an element.
func (t *Type) Part(i int) Part {
	if t.Kind == Struct {
		return t.Members[i].Part
	}
	return Part{t.Elem, i * t.Stride, i * t.Elem.Slots}
}

// IsList reports whether the type is a vector, a matrix or an array.
func (t *Type) IsList() bool { return t.Kind >= Vector && t.Kind <= Array }

// IsRuntimeArray reports whether the type is an array whose length is that of its buffer.
func (t *Type) IsRuntimeArray() bool {
	return t.Kind == Array && t.Declared.Length.Constant == 0 && t.Len == 0
}

// IsOpaque reports whether the type is an image, a sampler, or both.
func (t *Type) IsOpaque() bool { return t.Kind >= Image && t.Kind <= SampledImage }

// Innermost returns what is left of a type without its arrays.
func (t *Type) Innermost() *Type {
	for t.Kind == Array {
		t = t.Elem
	}
	return t
}

// Shape describes a number, a pointer, a vector or a matrix to eval. For any other type its Scalar is zero.
func (t *Type) Shape() eval.Type {
	switch {
	case t.Kind == Vector && t.Len <= math.MaxUint8:
		return eval.Type{Scalar: t.Elem.Scalar, Rows: uint8(t.Len), Cols: 1}
	case t.Kind == Matrix && t.Elem.Kind == Vector && max(t.Len, t.Elem.Len) <= math.MaxUint8:
		return eval.Type{Scalar: t.Elem.Elem.Scalar, Rows: uint8(t.Elem.Len), Cols: uint8(t.Len)}
	}
	return eval.Type{Scalar: t.Scalar, Rows: 1, Cols: 1}
}

// Component returns the type of the numbers in a number, a vector or a matrix.
func (t *Type) Component() eval.Scalar {
	for t.Kind == Vector || t.Kind == Matrix {
		t = t.Elem
	}
	return t.Scalar
}

// Leaves yields the offset and type of each number and pointer, in order.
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

// ArrayOf returns the type of count values of t, one Step apart. It has no ID.
func (t *Type) ArrayOf(count int) *Type {
	return list(0, Array, t, Extent{Value: uint64(count)}, t.Step())
}

// NumberType returns the type of one number. It has no ID.
func NumberType(s eval.Scalar) *Type {
	return &Type{Kind: Number, Scalar: s, Size: Bytes(s), Slots: 1, align: Bytes(s), Declared: Declared{Size: uint64(s.Bits() / 8)}}
}

// Bytes returns the room that a number takes in memory.
func Bytes(s eval.Scalar) int {
	if s == eval.Bool {
		return 4
	}
	return s.Bits() / 8
}

func list(id ir.ID, kind Kind, elem *Type, length Extent, stride int) *Type {
	t := &Type{ID: id, Kind: kind, Elem: elem, Len: capped(length.Value), Stride: stride, align: elem.align, specialized: length.Specialized || elem.specialized}
	if t.Declared.Length = length; t.Len > 0 {
		t.Size = capped(uint64(t.Len-1)*uint64(stride) + uint64(elem.Size))
		t.Slots = capped(uint64(t.Len) * uint64(elem.Slots))
	}
	return t
}

func capped(n uint64) int { return int(min(n, MaxBytes)) }

func roundUp(n, align int) int { return capped(layout.RoundUp(uint64(n), uint64(max(align, 1)))) }
