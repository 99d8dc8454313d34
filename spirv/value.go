package spirv

import (
	"cmp"
	"math"
	"slices"

	"github.com/goshade/goshade/internal/spv/asm"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Value is an instruction of a [Builder], and so its result: a type, a constant, a variable,
// a function, a block's label or what code computes. Values compare with ==.
//
// The zero Value stands for none. Its methods do nothing, and return zero values.
type Value struct {
	b  *Builder
	id ir.ID
}

// resolved looks through a forward reference.
func (v Value) resolved() ir.ID {
	if v.b.m.Op(v.id) == ir.OpPending && v.b.node(v.id).link != 0 {
		return v.b.nodes[v.id].link
	}
	return v.id
}

// Op returns the instruction's opcode, or OpNop for none and for a forward reference.
func (v Value) Op() Op {
	if v.b == nil || v.b.m.Op(v.resolved()) == ir.OpPending {
		return OpNop
	}
	return Op(v.b.m.Op(v.resolved()))
}

// Type returns the instruction's result type, if it has one.
func (v Value) Type() Value {
	if v.b == nil {
		return Value{}
	}
	return v.b.value(v.b.m.Type(v.resolved()))
}

// String returns the instruction as text, for debugging. It takes time in proportion to the module.
func (v Value) String() string {
	if v.b == nil {
		return "none"
	}
	return asm.Format(v.b.snapshot(), v.resolved())
}

// Named gives the result a debug name, in place of any that it had.
func (v Value) Named(name string) Value {
	v.removeAnnotations(func(id ir.ID) bool { return v.b.m.Op(id) == grammar.OpName })
	v.b.Name(v, name)
	return v
}

// Name returns the debug name, or "".
func (v Value) Name() string {
	for _, id := range v.annotations() {
		if v.b.m.Op(id) == grammar.OpName {
			return v.b.m.Text(id, 1)
		}
	}
	return ""
}

// Named gives a debug name to the latest instruction, which must be code if it has no result.
// SPIR-V can name only results, so any other gets an OpLine whose file is the name.
func (b *Builder) Named(name string) *Builder {
	if !b.working() {
		return b
	}
	switch named := b.last; {
	case named != 0 && b.hasResult(named):
		b.value(named).Named(name)
	case b.node(named).function == 0 || b.nodes[named].next == 0 || b.m.Op(named) == grammar.OpFunctionEnd:
		b.failf("the latest instruction has no result and is not in a block, so it cannot have a name")
	default:
		saved := b.cursor
		b.before, b.function = named, b.nodes[named].function
		b.Line(b.String(name), 0, 0)
		if op := b.m.Op(named); !ir.IsTerminator(op) && !isMerge(op) { // or else the block's end ends the line
			b.before = b.nodes[named].next
			b.NoLine()
		}
		b.cursor, b.last = saved, named
	}
	return b
}

// Var adds a variable that holds a typ, and returns the pointer to it.
func (b *Builder) Var(storageClass StorageClass, typ Value, initializer ...Value) Value {
	return b.Variable(b.TypePointer(storageClass, typ), storageClass, initializer...)
}

// Bool returns a boolean constant.
func (b *Builder) Bool(value bool) Value {
	if value {
		return b.ConstantTrue(b.TypeBool())
	}
	return b.ConstantFalse(b.TypeBool())
}

// Int returns a 32-bit signed constant.
func (b *Builder) Int(value int32) Value { return b.Constant(b.TypeInt(32, 1), uint64(value)) }

// Uint returns a 32-bit unsigned constant.
func (b *Builder) Uint(value uint32) Value { return b.Constant(b.TypeInt(32, 0), uint64(value)) }

// Float returns a 32-bit floating-point constant.
func (b *Builder) Float(value float32) Value {
	return b.Constant(b.TypeFloat(32), uint64(math.Float32bits(value)))
}

// IntOf returns a constant of any integer type, cut to its width. A vector has it in every component.
func (b *Builder) IntOf(typ Value, value int64) Value {
	return b.splat(typ, "an integer", eval.Scalar.IsInt, func(eval.Scalar) uint64 { return uint64(value) })
}

// FloatOf returns the nearest constant of any floating-point type. A vector has it in every component.
func (b *Builder) FloatOf(typ Value, value float64) Value {
	return b.splat(typ, "a floating-point", eval.Scalar.IsFloat, func(s eval.Scalar) uint64 { return s.FromFloat(value) })
}

func (b *Builder) splat(typ Value, kind string, fits func(eval.Scalar) bool, bits func(eval.Scalar) uint64) Value {
	id := b.argument(1, typ)
	if id == 0 {
		return Value{}
	}
	shape, ok := eval.TypeOf(b.m, id)
	if !ok || !fits(shape.Scalar) || shape.Cols > 1 {
		b.failf("the type must be %s scalar or vector", kind)
		return Value{}
	}
	component := b.Constant(b.value(b.m.Scalar(id)), bits(shape.Scalar))
	if b.m.Op(id) != grammar.OpTypeVector {
		return component
	}
	return b.ConstantComposite(typ, slices.Repeat([]Value{component}, shape.Len())...)
}

// argument checks a call's nth argument, and returns zero if the call should do nothing.
func (b *Builder) argument(n int, v Value) ir.ID {
	if !b.working() {
		return 0
	}
	return (&encoder{b: b, argument: n}).id(v)
}

// pointee returns the type that v points to, and fails if v is no pointer.
func (v Value) pointee() ir.ID {
	if !v.b.working() {
		return 0
	}
	typ := v.b.m.Pointee(v.Type().id)
	if typ == 0 {
		v.b.failf("the %v is no typed pointer", v.Op())
	}
	return typ
}

// Load adds an OpLoad from the pointer, and works out its type.
func (v Value) Load(access ...MemoryAccess) Value {
	return v.b.Load(v.b.value(v.pointee()), v, access...)
}

// Store adds an OpStore to the pointer.
func (v Value) Store(object Value, access ...MemoryAccess) *Builder {
	v.pointee()
	return cmp.Or(v.b, object.b).Store(v, object, access...)
}

// Access adds an OpAccessChain from the pointer, and works out its type.
func (v Value) Access(indexes ...Value) Value {
	b, typ := v.b, v.pointee()
	for i, index := range indexes {
		id := b.argument(i+1, index)
		if id == 0 {
			return Value{}
		}
		member, constant := b.m.ConstBits(id)
		if !constant && b.m.Op(typ) == grammar.OpTypeStruct {
			b.failf("index %d selects a member of a struct, so it must be a constant", i+1)
		}
		typ = b.part(typ, i, member)
	}
	if !b.working() {
		return Value{}
	}
	return b.AccessChain(b.TypePointer(StorageClass(b.m.StorageClass(v.Type().id)), b.value(typ)), v, indexes...)
}

// Extract adds an OpCompositeExtract from the value, and works out its type.
func (v Value) Extract(indexes ...uint32) Value {
	if !v.b.working() {
		return Value{}
	}
	typ := v.Type().id
	for i, index := range indexes {
		typ = v.b.part(typ, i, uint64(index))
	}
	return v.b.CompositeExtract(v.b.value(typ), v, indexes...)
}

func (b *Builder) part(typ ir.ID, level int, index uint64) ir.ID {
	part, op := b.m.Element(typ, int(min(index, math.MaxInt32))), b.m.Op(typ)
	if part == 0 || (op == grammar.OpTypeVector || op == grammar.OpTypeMatrix) && index >= uint64(b.m.Arg(typ, 1)) {
		b.failf("index %d selects nothing from an %v", level+1, b.value(typ).Op())
	}
	return part
}
