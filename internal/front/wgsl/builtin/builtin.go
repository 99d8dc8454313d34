// Package builtin holds WGSL's built-in functions and values as rows of tables, and picks the
// overload that fits a call.
package builtin

import (
	"iter"

	"github.com/goshade/goshade/internal/front/wgsl/types"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// Row gives some overloads of a function. The rows of one name stand together.
type Row struct {
	Name string
	// Signature is a result and parameters, as in "T(T T B)"; patterns.go has the words. That of a
	// texture function starts with the families that it is for, and a colon.
	Signature string
	Scalars   types.Set // what S can be
	Flags     Flags
	Does
}

// Flags say where a function can be called, and what the call depends on.
type Flags uint16

// The flags.
const (
	Const       Flags = 1 << iota // it can be part of a constant expression
	Effect                        // its result may be left unused
	Derivative                    // it is for fragment shaders, in uniform control flow
	Barrier                       // it is for compute shaders, in uniform control flow
	Subgroup                      // it needs "enable subgroups", and uniform control flow
	SameInGroup                   // its result is the same throughout a subgroup, if its arguments are
	Reads                         // the memory or the texture that it is given
	Writes                        // likewise
)

// Does says what a function computes: the instruction or helper that is set, as its Form uses it.
type Does struct {
	Form      Form
	Op        grammar.Op
	Ext       grammar.ExtOp
	Intrinsic build.Intrinsic
	Atomic    build.Atomic
	Reduction build.Reduction
	Scan      grammar.GroupOperation
	Memory    grammar.MemorySemantics
}

// Form is a way to compute a function. Constant evaluation and emission each have code for it.
type Form uint8

// The forms. Direct is one instruction, Op or Ext or that of the Intrinsic, on the arguments.
const (
	Direct Form = iota
	Abs
	AllOrAny
	Clamp
	Saturate
	Select
	Dot
	LeadingZeros
	TrailingZeros
	LeadingBit
	ExtractBits
	InsertBits
	Split // frexp and modf
	Ldexp
	Mix
	SmoothStep
	PackSnorm
	Dot4x8
	Pack4x8
	Pack4x8Clamp
	Unpack4x8
	ArrayLength
	Atomic
	Synchronize
	UniformLoad
	InSubgroup
	Reduce
	QuadSwapX
	QuadSwapY
	QuadSwapDiagonal
	Sample
	SampleFirstLevel
	SampleClamped
	Gather
	Load
	Store
	Dimensions
	NumLayers
	QueryImage
)

// The sets of scalars that rows use.
const (
	floats   = types.Floats
	numbers  = types.Numbers
	signed   = types.Floats | 1<<types.AbstractInt | 1<<types.I32
	concrete = types.Numbers &^ types.Abstract
	words    = types.Ints &^ types.Abstract
	texels   = words | f32

	f32     types.Set = 1 << types.F32
	i32     types.Set = 1 << types.I32
	u32     types.Set = 1 << types.U32
	boolean types.Set = 1 << types.Bool
)

// Rows yields every row.
func Rows() iter.Seq[*Row] {
	return func(yield func(*Row) bool) {
		for _, area := range [...][]Row{numeric[:], textures[:], collective[:]} {
			for i := range area {
				if !yield(&area[i]) {
					return
				}
			}
		}
	}
}

// Library expands the rows of a function when it is first named, and keeps the result for later
// shaders. The zero value is ready.
type Library struct {
	functions [][]Overload
	byName    map[string]Function
}

// Function names a function of a Library. Zero is none.
type Function uint32

// Find returns the function with a name, or zero.
func (l *Library) Find(name string) Function {
	if f, found := l.byName[name]; found {
		return f
	}
	var overloads []Overload
	for row := range Rows() {
		if row.Name == name {
			overloads = row.expand(overloads)
		}
	}
	if overloads == nil {
		return 0
	}
	if l.byName == nil {
		l.byName = map[string]Function{}
	}
	l.functions = append(l.functions, overloads)
	l.byName[overloads[0].Name] = Function(len(l.functions))
	return Function(len(l.functions))
}

// Overloads returns a function's overloads.
func (l *Library) Overloads(f Function) []Overload { return l.functions[f-1] }
