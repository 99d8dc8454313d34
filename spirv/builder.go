package spirv

import (
	"errors"
	"fmt"

	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

//go:generate go run ../internal/dev/buildergen

// Builder makes a module, or edits a copy of one. It has a method for every instruction,
// named as in the specification without the "Op", which takes the result type and then the
// operands in the specification's order:
//
//   - An instruction with a result returns a [Value]. Any other returns the builder, to chain.
//   - The last operand is variadic if it is optional. An optional one before it is left out
//     by passing the zero value.
//   - Declarations go to their sections whenever they are made, and code goes to the cursor:
//     the end of the function being defined, or where [Builder.Before] or [Builder.After] put it.
//   - Equal types and constants are one Value. Structs and specialization constants are not merged.
//
// The first misuse is kept, later calls do nothing, and [Builder.Finish] reports it.
// A Builder is for one goroutine at a time.
type Builder struct {
	m     *ir.Module // its sections and functions are empty: nodes holds the order
	nodes []node     // by ID
	heads [tail + 1]ir.ID
	cursor
	flow  build.Flow
	last  ir.ID // the latest instruction made
	sites []site
	// edited is true if the module's positions are its own, and not the builder's call sites.
	edited bool
	words  []ir.Word
	err    error
}

// cursor is where code goes.
type cursor struct {
	before   ir.ID // zero outside functions
	function ir.ID
	dead     bool // the open block is a merge that nothing reaches
	exits    exits
}

// Op is an opcode.
type Op uint16

// String returns the opcode's name, such as "OpLoad".
func (op Op) String() string { return grammar.Op(op).String() }

// NewBuilder starts an empty module.
func NewBuilder(version Version) *Builder {
	b := newBuilder(ir.New(grammar.Version(version)))
	if version < Version1_0 || grammar.Version(version) > grammar.Latest || version&0xff != 0 {
		b.failf("%#x is no version of SPIR-V; use a constant such as Version1_3", uint32(version))
	}
	return b
}

func newBuilder(m *ir.Module) *Builder {
	b := &Builder{m: m, sites: make([]site, 1)}
	b.flow.Reset((*blocks)(b))
	for list := range b.heads {
		head := m.Reserve()
		b.heads[list] = head
		*b.node(head) = node{prev: head, next: head}
	}
	return b
}

// BuildError is a misuse of a [Builder].
type BuildError struct {
	Call    string // the method or function of this package
	File    string // of its caller
	Line    int
	Message string
}

func (e *BuildError) Error() string {
	return fmt.Sprintf("%s:%d: %s: %s", e.File, e.Line, e.Call, e.Message)
}

var errZeroBuilder = errors.New("a Builder must come from NewBuilder or Edit")

// working reports whether a call should do its work.
func (b *Builder) working() bool { return b != nil && b.m != nil && b.err == nil }

// failf blames the call in progress.
//
//go:noinline
func (b *Builder) failf(format string, args ...any) { b.blamef(callSite(), format, args...) }

func (b *Builder) blamef(call site, format string, args ...any) {
	if b.working() {
		blamed := call.resolve()
		blamed.Message = fmt.Sprintf(format, args...)
		b.err = &blamed
	}
}

func (b *Builder) value(id ir.ID) Value {
	if id == 0 {
		return Value{}
	}
	return Value{b, id}
}

func (b *Builder) values(ids []ir.ID) []Value { return each(ids, b.value) }

// statement adds an instruction that has no result.
//
//go:noinline
func (b *Builder) statement(op Op, operands ...any) *Builder {
	b.add(grammar.Op(op), false, operands)
	return b
}

// emit adds an instruction. The operands start with the result type, if the opcode has one.
// Inlining it would only swell the thousand generated methods.
//
//go:noinline
func (b *Builder) emit(op Op, operands ...any) Value { return b.add(grammar.Op(op), false, operands) }

// emitValues is emit for the usual operands, whose callers take half the time to compile without the boxing.
//
//go:noinline
func (b *Builder) emitValues(op Op, operands ...Value) Value {
	return b.add(grammar.Op(op), false, boxed(operands))
}

//go:noinline
func (b *Builder) statementValues(op Op, operands ...Value) *Builder {
	b.add(grammar.Op(op), false, boxed(operands))
	return b
}

func boxed(values []Value) []any { return each(values, func(v Value) any { return v }) }

// add is emit with a choice: a distinct instruction is not merged with an equal one.
func (b *Builder) add(op grammar.Op, distinct bool, operands []any) Value {
	if !b.working() {
		return Value{}
	}
	e := encoder{b: b, op: op, words: b.words[:0]}
	e.instruction(operands)
	if b.words = e.words; !b.working() {
		return Value{}
	}
	if !distinct && isInterned(op) {
		b.last = b.intern(op, e.typ, e.words)
	} else {
		b.last = b.m.NewInst(e.opcode(), e.typ, e.words...)
		b.adopt(b.last)
		b.place(b.last)
	}
	if err := b.m.Malformed(b.last); err != nil {
		b.failf("%v", err)
	}
	return b.value(b.last)
}

func isInterned(op grammar.Op) bool {
	switch op {
	case grammar.OpCapability, grammar.OpExtension, grammar.OpExtInstImport, grammar.OpString, grammar.OpUndef:
		return true
	}
	return ir.IsType(op) && op != grammar.OpTypeStruct || ir.IsConstant(op)
}

func (b *Builder) intern(op grammar.Op, typ ir.ID, words []ir.Word) ir.ID {
	id, section := b.m.Intern(op, typ, words...), ir.SectionOf(op)
	b.m.Sections[section] = b.m.Sections[section][:0]
	if b.node(id).next == 0 { // it is new, or was removed
		b.adopt(id)
		b.link(id, b.heads[section])
	}
	b.node(id).shared = true
	return id
}

// adopt records where a new instruction was made, and what it uses.
func (b *Builder) adopt(id ir.ID) {
	b.node(id).site = uint32(len(b.sites))
	b.sites = append(b.sites, callSite())
	b.addUses(id)
	if b.edited {
		b.m.SetPos(id, b.m.Pos(b.before))
	}
}

// TypeArray adds an OpTypeArray. With decorations, such as a stride, it is a type of its own.
func (b *Builder) TypeArray(elementType, length Value, decorations ...Decoration) Value {
	return b.decorated(OpTypeArray, decorations, elementType, length)
}

// TypeRuntimeArray adds an OpTypeRuntimeArray. With decorations, such as a stride, it is a type of its own.
func (b *Builder) TypeRuntimeArray(elementType Value, decorations ...Decoration) Value {
	return b.decorated(OpTypeRuntimeArray, decorations, elementType)
}

// TypePointer adds an OpTypePointer. With decorations, such as a stride, it is a type of its own.
func (b *Builder) TypePointer(storageClass StorageClass, pointee Value, decorations ...Decoration) Value {
	return b.decorated(OpTypePointer, decorations, uint32(storageClass), pointee)
}

// TypeUntypedPointerKHR adds an OpTypeUntypedPointerKHR. With decorations, such as a stride, it is a type of its own.
func (b *Builder) TypeUntypedPointerKHR(storageClass StorageClass, decorations ...Decoration) Value {
	return b.decorated(OpTypeUntypedPointerKHR, decorations, uint32(storageClass))
}

func (b *Builder) decorated(op Op, decorations []Decoration, operands ...any) Value {
	return b.add(grammar.Op(op), len(decorations) > 0, operands).Decorate(decorations...)
}

// SpecConstantOp adds an OpSpecConstantOp. The literals are for operations such as OpCompositeExtract.
func (b *Builder) SpecConstantOp(resultType Value, opcode Op, operands []Value, literals ...uint32) Value {
	return b.emit(OpSpecConstantOp, resultType, uint32(opcode), operands, literals)
}

// GLSLSet has a method for each instruction of GLSL.std.450.
type GLSLSet Builder

// OpenCLSet has a method for each instruction of OpenCL.std.
type OpenCLSet Builder

// GLSL returns the instructions of GLSL.std.450, which is imported when one is used.
func (b *Builder) GLSL() *GLSLSet { return (*GLSLSet)(b) }

// OpenCL returns the instructions of OpenCL.std, which is imported when one is used.
func (b *Builder) OpenCL() *OpenCLSet { return (*OpenCLSet)(b) }

//go:noinline
func (s *GLSLSet) emitValues(op uint32, operands ...Value) Value {
	return (*Builder)(s).extended(grammar.SetGLSL, op, boxed(operands))
}

//go:noinline
func (s *OpenCLSet) emitValues(op uint32, operands ...Value) Value {
	return s.emit(op, boxed(operands)...)
}

//go:noinline
func (s *OpenCLSet) emit(op uint32, operands ...any) Value {
	return (*Builder)(s).extended(grammar.SetOpenCL, op, operands)
}

func (b *Builder) extended(set string, op uint32, operands []any) Value {
	head := []any{operands[0], implicit{b.ExtInstImport(set)}, implicit{op}}
	return b.emit(OpExtInst, append(head, operands[1:]...)...)
}
