// Package types holds WGSL's types, their layout in memory, and the conversions that are automatic.
package types

import (
	"fmt"
	"math/bits"

	"github.com/goshade/goshade/internal/spv/eval"
)

// Type is a type, and equal types compare equal. Numbers, atomics, samplers and textures are
// spelled out in its bits. Arrays, structs and pointers index a Table.
type Type uint32

// The scalars, in the order that overload resolution prefers them. Invalid is the type of an
// expression in error, about which nothing more is said.
const (
	Invalid Type = iota
	Bool
	AbstractInt
	I32
	U32
	AbstractFloat
	F32
	F16
)

// Kind is a family of types.
type Kind uint8

// The kinds.
const (
	Numeric Kind = iota // a scalar, a vector or a matrix; or Invalid
	Atomic
	Array
	Struct
	Pointer
	Samplers
	Textures
	Nothing
)

const (
	kindShift = 28
	rowsShift = 3
	colsShift = 6
	fieldMask = 7
)

// The types that have no parts. Void is what a call gives if its function returns nothing.
const (
	Sampler           = Type(Samplers) << kindShift
	ComparisonSampler = Sampler + 1
	Void              = Type(Nothing) << kindShift
)

// Vector returns a vector type or, for one component, the scalar itself.
func Vector(scalar Type, n int) Type {
	if n == 1 {
		return scalar
	}
	return scalar | Type(n)<<rowsShift
}

// Matrix returns a matrix type.
func Matrix(scalar Type, cols, rows int) Type { return Vector(scalar, rows) | Type(cols)<<colsShift }

// AtomicOf returns the type atomic<scalar>.
func AtomicOf(scalar Type) Type { return Type(Atomic)<<kindShift | scalar }

// Kind returns the type's family.
func (t Type) Kind() Kind { return Kind(t >> kindShift) }

// IsNumeric reports whether the type is a scalar, a vector or a matrix.
func (t Type) IsNumeric() bool { return t-1 < 1<<kindShift-1 }

// IsScalar reports whether the type is bool or a number.
func (t Type) IsScalar() bool { return t >= Bool && t <= F16 }

// IsVector reports whether the type is a vector.
func (t Type) IsVector() bool { return t > F16 && t < 1<<colsShift }

// IsScalarOrVector reports whether the type is either.
func (t Type) IsScalarOrVector() bool { return t >= Bool && t < 1<<colsShift }

// IsMatrix reports whether the type is a matrix.
func (t Type) IsMatrix() bool { return t >= 1<<colsShift && t.Kind() == Numeric }

// IsHandle reports whether the type is a texture or a sampler.
func (t Type) IsHandle() bool { return t.Kind() == Samplers || t.Kind() == Textures }

// Scalar returns the component of a numeric, atomic or texture type, and Invalid for any other.
func (t Type) Scalar() Type {
	if k := t.Kind(); k > Atomic && k != Textures {
		return Invalid
	}
	return t & fieldMask
}

// With returns a numeric type of the same shape and another component.
func (t Type) With(scalar Type) Type { return t&^fieldMask | scalar }

// Rows returns the length of a vector, or of a matrix's columns. That of a scalar is one.
func (t Type) Rows() int { return max(int(t>>rowsShift&fieldMask), 1) }

// Cols returns the number of a matrix's columns, and one for a scalar or a vector.
func (t Type) Cols() int { return max(int(t>>colsShift&fieldMask), 1) }

// Len returns the number of a numeric type's components.
func (t Type) Len() int { return t.Rows() * t.Cols() }

// Column returns the type of a matrix's columns.
func (t Type) Column() Type { return t & (1<<colsShift - 1) }

// IsFloat reports whether the type is numeric, and made of floats.
func (t Type) IsFloat() bool { return t.Kind() == Numeric && t&fieldMask >= AbstractFloat }

// IsInt reports whether the type is numeric, and made of integers.
func (t Type) IsInt() bool { return t.Kind() == Numeric && Ints.Has(t&fieldMask) }

// Eval describes a numeric type to package eval. Abstract numbers have 64 bits.
func (t Type) Eval() eval.Type {
	return eval.Type{Scalar: evalScalars[t&fieldMask], Rows: uint8(t.Rows()), Cols: uint8(t.Cols())}
}

// EvalScalar is the Scalar of Eval.
func (t Type) EvalScalar() eval.Scalar { return evalScalars[t&fieldMask] }

var evalScalars = [...]eval.Scalar{0, eval.Bool, eval.Int64, eval.Int32, eval.Uint32, eval.Float64, eval.Float32, eval.Float16}

// Set is a set of scalar types.
type Set uint8

// Some sets of scalars.
const (
	Ints     Set = 1<<AbstractInt | 1<<I32 | 1<<U32
	Floats   Set = 1<<AbstractFloat | 1<<F32 | 1<<F16
	Abstract Set = 1<<AbstractInt | 1<<AbstractFloat
	Numbers      = Ints | Floats
	Scalars      = Numbers | 1<<Bool
)

// Has reports whether a scalar is in the set.
func (s Set) Has(scalar Type) bool { return s>>scalar&1 != 0 }

// targets returns the scalars that one converts to automatically, itself included.
func targets(scalar Type) Set {
	switch scalar {
	case AbstractInt:
		return Numbers
	case AbstractFloat:
		return Floats
	}
	return 1 << scalar
}

// Accepting returns the part of the set that a scalar converts to automatically.
func (s Set) Accepting(scalar Type) Set { return s & targets(scalar) }

// Best returns the scalar that overload resolution prefers, or Invalid if the set is empty.
func (s Set) Best() Type { return Type(bits.TrailingZeros8(uint8(s&Scalars))) & fieldMask }

var scalarNames = [...]string{"invalid", "bool", "abstract-int", "i32", "u32", "abstract-float", "f32", "f16"}

// String spells a type that needs no Table.
func (t Type) String() string {
	switch {
	case t <= F16:
		return scalarNames[t]
	case t.IsVector():
		return fmt.Sprintf("vec%d<%s>", t.Rows(), t.Scalar())
	case t.IsMatrix():
		return fmt.Sprintf("mat%dx%d<%s>", t.Cols(), t.Rows(), t.Scalar())
	case t.Kind() == Atomic:
		return fmt.Sprintf("atomic<%s>", t.Scalar())
	case t.Kind() == Textures:
		return t.Texture().String()
	case t == Sampler:
		return "sampler"
	case t == ComparisonSampler:
		return "sampler_comparison"
	}
	return "nothing"
}

// FindNumeric reads a name such as "f32", "vec3u" or "mat2x4f". For "vec3" or "mat2x4" it gives a
// shape: a type whose component is Invalid.
func FindNumeric(name string) (t Type, found bool) {
	isSize := func(i int) bool { return i < len(name) && name[i]-'2' <= '4'-'2' }
	var suffix string
	switch {
	case isSize(3) && name[:3] == "vec":
		t, suffix = Vector(Invalid, int(name[3]-'0')), name[4:]
	case isSize(5) && name[:3] == "mat" && isSize(3) && name[4] == 'x':
		t, suffix = Matrix(Invalid, int(name[3]-'0'), int(name[5]-'0')), name[6:]
	default:
		t = findScalar(name)
		return t, t != Invalid
	}
	switch {
	case suffix == "":
		return t, true
	case suffix == "f":
		return t.With(F32), true
	case suffix == "h":
		return t.With(F16), true
	case suffix == "i" && !t.IsMatrix():
		return t.With(I32), true
	case suffix == "u" && !t.IsMatrix():
		return t.With(U32), true
	}
	return Invalid, false
}

func findScalar(name string) Type {
	switch name {
	case "bool":
		return Bool
	case "i32":
		return I32
	case "u32":
		return U32
	case "f32":
		return F32
	case "f16":
		return F16
	}
	return Invalid
}

// Space is an address space.
type Space uint8

// The address spaces. Handle, which holds textures and samplers, has no name in the source.
const (
	NoSpace Space = iota
	Function
	Private
	Workgroup
	Uniform
	Storage
	Immediate
	Handle
)

// SpaceNames holds the names of the spaces from Function to Immediate.
var SpaceNames = [...]string{"function", "private", "workgroup", "uniform", "storage", "immediate"}

func (s Space) String() string {
	if s == Handle {
		return "handle"
	}
	return SpaceNames[s-Function]
}

// DefaultAccess returns the access mode of memory whose declaration names none.
func (s Space) DefaultAccess() Access {
	if s >= Uniform {
		return Read
	}
	return ReadWrite
}

// Access is an access mode.
type Access uint8

// The access modes, which are sets.
const (
	Read Access = 1 << iota
	Write
	ReadWrite = Read | Write
)

// AccessNames holds the names of the modes from Read to ReadWrite.
var AccessNames = [...]string{"read", "write", "read_write"}

func (a Access) String() string { return AccessNames[a-Read] }
