// Package types holds the types of GLSL, in which the built-in library is declared too.
//
// A Type is one integer, and equal types are equal integers. Numbers, images and the other
// simple types are spelled out in its bits, so they need no table and can be constants.
// Arrays, structs and parameterized types index the Table of their compilation.
package types

import (
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// Type is a kind, a scalar, and then a shape or an index. Zero is the type of an expression
// in error, about which nothing more is reported.
type Type uint32

const (
	scalarShift = 5
	detailShift = 10
	colsShift   = detailShift + 3
	fieldMask   = 1<<5 - 1
	shapeMask   = 1<<3 - 1

	// MaxDerived is how many arrays, structs or parameterized types a Table can hold.
	MaxDerived = 1<<(32-detailShift) - 1
)

// Kind is a family of types.
type Kind uint8

// The kinds.
const (
	KindInvalid Kind = iota
	KindVoid
	KindNumeric // scalars, vectors and matrices, of bool too

	KindSampledImage // sampler2D
	KindTexture      // texture2D
	KindImage        // image2D, subpassInput and attachmentEXT
	KindSampler      // sampler and samplerShadow
	KindAtomicCounter
	KindHandle // a type that is one instruction with no operands, such as rayQueryEXT

	KindString   // a literal, as an argument
	KindFunction // a function's name, as an argument

	// The rest are in a Table. With index zero, as Any makes them, they are patterns.
	KindArray
	KindStruct // blocks too
	KindReference
	KindSubroutine
	KindIntrinsic // spirv_type(...)

	KindLongVector   // vector<T, components>, unless an ordinary vector has that length
	KindCoopMatrix   // coopmat<T, scope, rows, columns, use>
	KindCoopMatrixNV // fcoopmatNV<bits, scope, rows, columns>, and its integer kin
	KindCoopVector   // coopvecNV<T, components>
	KindTensor       // tensorARM<T, rank>
	KindTensorLayout // tensorLayoutNV<dimensions, clamp mode>
	KindTensorView   // tensorViewNV<dimensions, has dimensions, permutation...>
)

// Common types.
const (
	Invalid       = Type(KindInvalid)
	Void          = Type(KindVoid)
	Sampler       = Type(KindSampler)
	SamplerShadow = Sampler | Type(Shadow)
	AtomicCounter = Type(KindAtomicCounter)
	String        = Type(KindString)
	Function      = Type(KindFunction)

	oneByOne = Type(KindNumeric) | 1<<detailShift | 1<<colsShift
	Bool     = oneByOne | Type(eval.Bool)<<scalarShift
	Int      = oneByOne | Type(eval.Int32)<<scalarShift
	Uint     = oneByOne | Type(eval.Uint32)<<scalarShift
	Int64    = oneByOne | Type(eval.Int64)<<scalarShift
	Uint64   = oneByOne | Type(eval.Uint64)<<scalarShift
	Float    = oneByOne | Type(eval.Float32)<<scalarShift

	// Row and Column, added to a constant type, give it one more: vec3 is Float + 2*Row.
	Row    Type = 1 << detailShift
	Column Type = 1 << colsShift

	AccelerationStructure = Type(KindHandle) | Type(grammar.OpTypeAccelerationStructureKHR)<<detailShift
	RayQuery              = Type(KindHandle) | Type(grammar.OpTypeRayQueryKHR)<<detailShift
	HitObjectNV           = Type(KindHandle) | Type(grammar.OpTypeHitObjectNV)<<detailShift
	HitObject             = Type(KindHandle) | Type(grammar.OpTypeHitObjectEXT)<<detailShift
)

// Scalar returns a scalar type.
func Scalar(s eval.Scalar) Type { return oneByOne | Type(s)<<scalarShift }

// Vector returns a vector of up to four components; with one, it is a scalar.
func Vector(s eval.Scalar, components int) Type { return Matrix(s, 1, components) }

// Matrix returns a matrix type.
func Matrix(s eval.Scalar, columns, rows int) Type {
	return Type(KindNumeric) | Type(s)<<scalarShift | Type(rows)<<detailShift | Type(columns)<<colsShift
}

// Any returns the pattern for every type of a kind. A scalar other than zero narrows it.
func Any(kind Kind, s eval.Scalar) Type { return Type(kind) | Type(s)<<scalarShift }

// Kind returns the type's family.
func (t Type) Kind() Kind { return Kind(t & fieldMask) }

// Scalar returns the type of a component or a texel, or zero if the type has none.
func (t Type) Scalar() eval.Scalar { return eval.Scalar(t >> scalarShift & fieldMask) }

// Rows returns the components of a numeric type, or of each of its columns.
func (t Type) Rows() int { return int(t >> detailShift & shapeMask) }

// Columns returns the columns of a numeric type: one, unless it is a matrix.
func (t Type) Columns() int { return int(t >> colsShift & shapeMask) }

// Index returns the type's place in its Table.
func (t Type) Index() int { return int(t >> detailShift) }

// Opcode returns the instruction that declares a handle.
func (t Type) Opcode() grammar.Op { return grammar.Op(t >> detailShift) }

// WithScalar returns a numeric type of the same shape.
func (t Type) WithScalar(s eval.Scalar) Type {
	return t&^(fieldMask<<scalarShift) | Type(s)<<scalarShift
}

// Eval returns a numeric type as package eval knows it.
func (t Type) Eval() eval.Type {
	return eval.Type{Scalar: t.Scalar(), Rows: uint8(t.Rows()), Cols: uint8(t.Columns())}
}

// IsNumeric reports whether the type is a scalar, a vector or a matrix.
func (t Type) IsNumeric() bool { return t.Kind() == KindNumeric }

// IsScalar reports whether the type is one number or one boolean.
func (t Type) IsScalar() bool { return t.WithScalar(0) == oneByOne }

// IsVector reports whether the type is a vector of two to four components.
func (t Type) IsVector() bool { return t.IsNumeric() && t.Rows() > 1 && t.Columns() == 1 }

// IsMatrix reports whether the type is an ordinary matrix.
func (t Type) IsMatrix() bool { return t.IsNumeric() && t.Columns() > 1 }

// IsArray reports whether the type is an array.
func (t Type) IsArray() bool { return t.Kind() == KindArray }

// IsStruct reports whether the type is a struct or a block.
func (t Type) IsStruct() bool { return t.Kind() == KindStruct }

// IsImage reports whether the type has a Dim.
func (t Type) IsImage() bool { return t.Kind() >= KindSampledImage && t.Kind() <= KindImage }

// IsOpaque reports whether values of the type are handles, which cannot be assigned.
func (t Type) IsOpaque() bool {
	return t.Kind() >= KindSampledImage && t.Kind() <= KindHandle || t.Kind() == KindTensor
}

// IsGeneric reports whether the type takes parameters in angle brackets.
func (t Type) IsGeneric() bool { return t.Kind() >= KindLongVector }

// IsCoopMatrix reports whether the type is a cooperative matrix of either extension.
func (t Type) IsCoopMatrix() bool { return t.Kind() == KindCoopMatrix || t.Kind() == KindCoopMatrixNV }

// IsCooperative reports whether the type is a cooperative matrix or vector.
func (t Type) IsCooperative() bool { return t.Kind() >= KindCoopMatrix && t.Kind() <= KindCoopVector }

// HasArithmetic reports whether operators apply to the type's components.
func (t Type) HasArithmetic() bool {
	return t.IsNumeric() || t.Kind() == KindLongVector || t.IsCooperative()
}

// Dim is the dimensionality of an image.
type Dim uint8

// The dimensionalities.
const (
	Dim1D Dim = iota
	Dim2D
	Dim3D
	DimCube
	DimRect
	DimBuffer
	DimSubpass
	DimTile // attachmentEXT
)

// Trait is a set of an image's further properties.
type Trait uint32

// The traits.
const (
	Arrayed Trait = 1 << (colsShift + iota)
	Multisampled
	Shadow
	External // samplerExternalOES
	YUV      // __samplerExternal2DY2YEXT
)

// Image returns a type of KindSampledImage, KindTexture or KindImage.
func Image(kind Kind, texel eval.Scalar, dim Dim, traits Trait) Type {
	return Type(kind) | Type(texel)<<scalarShift | Type(dim)<<detailShift | Type(traits)
}

// Dim returns an image's dimensionality.
func (t Type) Dim() Dim { return Dim(t >> detailShift & shapeMask) }

// Traits returns the traits of an image or a sampler.
func (t Type) Traits() Trait { return Trait(t) &^ (Arrayed - 1) }

// Is reports whether an image or a sampler has any of the traits.
func (t Type) Is(traits Trait) bool { return t.Traits()&traits != 0 }

// IsStorageImage reports whether the type is an image that takes a format and memory qualifiers.
func (t Type) IsStorageImage() bool { return t.Kind() == KindImage && t.Dim() < DimSubpass }
