// Package builtin is the built-in library: the functions, variables and type names that
// GLSL declares, when each is available, and the instructions that each function becomes.
//
// They are rows of static data. Nothing is parsed or expanded until a shader names it.
package builtin

import (
	"sync/atomic"

	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Entry is all that the library declares under one name, in any dialect. It never changes,
// so compilations share it.
type Entry struct {
	TypeNames []*TypeName // the first that is available applies
	Variables []*Variable // likewise; for a member of an anonymous block, the block
	// Usual has some of the overloads, among them those on 32-bit floats. Most calls match one
	// exactly, and the others, three times as many, then need not be made.
	Usual []*Overload

	name      *indexedName
	overloads atomic.Pointer[[]*Overload]
}

// Overloads returns all the functions that have the name.
func (e *Entry) Overloads() []*Overload {
	if e.overloads.Load() == nil {
		all := expand(e.name, scalars).Overloads
		e.overloads.CompareAndSwap(nil, &all)
	}
	return *e.overloads.Load()
}

// TypeName is a keyword that names a type.
type TypeName struct {
	Name string
	Type types.Type // for a generic type, its types.Any pattern
	Need *dialect.Need
	// Reserved says where the word cannot be an identifier although Need is unmet. Nil is nowhere.
	Reserved *dialect.Need
	// Fields are set, and Type is not, for a struct such as gl_DepthRangeParameters.
	Fields []Variable
}

// Unsized is the length of an array that is sized by use, by redeclaration or by the stage's layout.
const Unsized = -1

// Variable is a built-in variable, constant or block, or a member of one.
type Variable struct {
	Name   string     // empty for an anonymous block
	Type   types.Type // of an element, if it has a Length; not set for a block or a struct
	Length int
	Inner  int // the length of a second, inner dimension
	// Limit names the gl_Max constant that is the array's length or, if it is Unsized, bounds it.
	Limit string

	Storage   types.Storage   // Global for a constant; for a member, that of its block
	Flags     types.Flags     // Const, Patch, Flat, PerPrimitive, PerView and so on
	Precision types.Precision // in OpenGL ES, if it is not highp
	types.Builtin

	Value   [3]uint32  // a constant's components
	Struct  string     // the TypeName of its struct type
	Block   string     // the name of its block type
	Members []Variable // a block's; those that no extension or version has brought in are left out
}

// Mode says how an argument is passed.
type Mode uint8

// The modes. All but In and Literal are passed as a pointer.
const (
	In          Mode = iota
	Out              // to a temporary, which is copied to the argument afterwards
	InOut            // likewise, and copied from it before
	Atomic           // to the argument itself, which is in a buffer or in shared memory
	Interpolant      // to the argument itself, which is an input or a part of one
	Buffer           // to the argument itself: an array in a buffer or in shared memory
	Object           // to the argument itself: a ray query, a hit object, a counter, an image for an atomic
	Payload          // a constant location; the pointer is to the variable of Param.Storage that has it
	Literal          // a plain constant, whose low word is passed in place of an id
)

// Constness says how constant an argument has to be.
type Constness uint8

// The degrees of constness.
const (
	NotConstant  Constness = iota
	SpecConstant           // a specialization constant will do
	Constant
)

// Param is a parameter of an overload.
type Param struct {
	// Type may be a types.Any pattern, which takes any type of its kind with no conversion;
	// types.Any(types.KindInvalid, 0), which is zero, takes any type at all.
	Type types.Type
	// Forbids holds types.WriteOnly if the function reads the image or memory, and types.ReadOnly if it writes it.
	Forbids   types.Flags
	Length    uint8 // if not zero, the parameter is an array of that many Type
	Mode      Mode
	Constness Constness
	Storage   types.Storage // for Payload: RayPayload, CallableData or a hit object attribute

	splat bool // a scalar that the instruction wants as a vector
}

// PrecisionRule says where the precision of a call's result comes from.
type PrecisionRule uint8

// The rules.
const (
	FromArguments PrecisionRule = iota // the highest among them
	FromFirst                          // the sampler, the image or the interpolant
	AlwaysHigh
	AlwaysMedium
)

// Overload is one signature of a function.
type Overload struct {
	Name   string
	Params []Param
	Need   *dialect.Need
	// Result is a types.Any pattern if it depends on the arguments; Check then gives it.
	Result   types.Type
	Variadic bool // any further values may follow

	Precision PrecisionRule
	Foldable  bool // a call with constant arguments is a constant expression
	// Lanewise marks the four-component overloads that stand in for long and cooperative
	// vectors: every vec4 in the signature may be such a vector, all of one length.
	Lanewise   bool
	Terminates bool // a call ends its block, as EmitMeshTasksEXT does
	// Unconditional marks what may be called only from main, outside flow control and before
	// any return: in these stages for barrier, and for the interlocks.
	Unconditional dialect.StageSet

	form form // of a texture lookup
	body body
	rule rule
}

// Argument is what Check can know of an argument, after its conversion.
type Argument struct {
	Type      types.Type
	Constness Constness
	Value     []uint64      // a constant's components, or a specialization constant's default ones
	Spec      uint32        // an integer specialization constant's number, as in types.Size
	Storage   types.Storage // of the variable that it is part of, or Temporary
	Flags     types.Flags
	Format    grammar.ImageFormat
	// Params and Result are a named function's, for an argument of types.Function.
	Params []types.Type
	Result types.Type
}

// Fault is something wrong with a call.
type Fault struct {
	Argument int // which one to point at
	Text     string
}

// Site is where a function is called, for Check.
type Site struct {
	Dialect *dialect.Dialect
	Types   *types.Table
	Args    []Argument
}

// Access says how memory is reached through an argument.
type Access struct {
	Flags types.Flags // its memory qualifiers; shared memory is WorkgroupCoherent
	Align uint32      // set if it is behind a buffer reference
	// HeapImage is the type of an image in a descriptor heap, whose pointer has none.
	HeapImage ir.ID
}

// Invocation is a call being emitted.
type Invocation struct {
	*ir.Builder
	Dialect *dialect.Dialect
	Result  ir.ID   // the result's type, which may be void
	Args    []ir.ID // as each Param's Mode says; an OpString for text, an OpFunction for a function
	Access  Access  // of the image, Atomic or Buffer argument, if there is one

	Derivatives bool // implicit levels of detail exist here
	MemoryModel bool // the module uses the Vulkan memory model

	overload *Overload
	err      error
}
