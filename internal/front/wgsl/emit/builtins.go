package emit

import (
	"github.com/goshade/goshade/internal/front/wgsl/builtin"
	"github.com/goshade/goshade/internal/front/wgsl/constant"
	"github.com/goshade/goshade/internal/front/wgsl/program"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
	"github.com/goshade/goshade/internal/front/wgsl/types"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// builtinCall is a call of a built-in function, whose arguments have been evaluated.
type builtinCall struct {
	*builtin.Overload
	call   syntax.ID
	result types.Type
	place  place // the first argument, if that is a pointer
	args   [builtin.MaxParams]ir.ID
	nodes  [builtin.MaxParams]syntax.ID
}

func (c *builtinCall) operands() []ir.ID { return c.args[:len(c.Params)] }

func (e *Emitter) callBuiltin(id syntax.ID) ir.ID {
	c := builtinCall{Overload: e.Overload(e.Node(id).A), call: id, result: e.Info(id).Type}
	count := 0
	for arg := range e.List(e.Node(id).B) {
		if c.nodes[count] = arg; e.Info(arg).Type.Kind() == types.Pointer {
			c.place = e.place(arg)
		} else {
			c.args[count] = e.value(arg)
		}
		count++
	}
	switch e.at(id); {
	case c.Form >= builtin.Sample:
		return e.texture(&c)
	case c.Form >= builtin.ArrayLength:
		return e.collective(&c)
	case c.Form >= builtin.Dot4x8:
		return e.onBytes(&c)
	}
	return e.numeric(&c)
}

// direct makes the one instruction that a row names.
func (e *Emitter) direct(c *builtinCall) ir.ID {
	switch {
	case c.Intrinsic != 0:
		return build.Call(e.b, c.Intrinsic, c.operands()...)
	case c.Op != grammar.OpNop:
		return e.b.Emit(c.Op, e.typeOf(c.result), c.operands()...)
	}
	return e.b.GLSL(c.Ext, e.typeOf(c.result), c.operands()...)
}

func (e *Emitter) numeric(c *builtinCall) ir.ID {
	b, t, x := e.b, c.result, c.args[0]
	switch c.Form {
	case builtin.Abs, builtin.AllOrAny:
		if given := e.Info(c.nodes[0]).Type; given.Scalar() == types.U32 || given == types.Bool {
			return x
		}
	case builtin.Clamp:
		if !e.isOrdered(c.nodes[1], c.nodes[2]) { // SPIR-V's clamp is undefined for bounds that cross
			return build.Call(b, build.Min, build.Call(b, build.Max, x, c.args[1]), c.args[2])
		}
	case builtin.Saturate:
		return e.saturate(x, t)
	case builtin.SmoothStep:
		if !e.isOrdered(c.nodes[0], c.nodes[1]) { // likewise
			return e.smoothStep(t, x, c.args[1], c.args[2])
		}
	case builtin.Mix:
		c.args[2] = build.Splat(b, e.typeOf(t), c.args[2])
	case builtin.Select:
		return build.Select(b, c.args[2], c.args[1], x)
	case builtin.Dot:
		return build.Dot(b, x, c.args[1])
	case builtin.LeadingZeros:
		return build.Binary(b, build.Subtract, e.filled(t, 31), b.GLSL(grammar.GLSLFindUMsb, e.typeOf(t), x))
	case builtin.TrailingZeros:
		return b.GLSL(grammar.GLSLUMin, e.typeOf(t), build.LowestBit(b, e.typeOf(t), x), e.filled(t, 32))
	case builtin.LeadingBit:
		return build.HighestBit(b, e.typeOf(t), x)
	case builtin.ExtractBits:
		offset, count := e.bitField(c, 1)
		return build.ExtractBits(b, x, offset, count)
	case builtin.InsertBits:
		offset, count := e.bitField(c, 2)
		return build.InsertBits(b, x, c.args[1], offset, count)
	}
	return e.direct(c)
}

// isOrdered reports whether two expressions are constants, and the first is nowhere above the second.
func (e *Emitter) isOrdered(low, high syntax.ID) bool {
	x, y := e.Info(low), e.Info(high)
	return max(x.Phase, y.Phase) == program.Const && !e.Constants.AnyHolds(build.Greater, x.Operand(), y.Operand())
}

func (e *Emitter) saturate(x ir.ID, t types.Type) ir.ID {
	return build.Call(e.b, build.Clamp, x, e.filled(t, 0), e.filled(t, 1))
}

func (e *Emitter) smoothStep(t types.Type, edge0, edge1, x ir.ID) ir.ID {
	b := e.b
	s := e.saturate(build.Binary(b, build.Divide, build.Binary(b, build.Subtract, x, edge0), build.Binary(b, build.Subtract, edge1, edge0)), t)
	factor := build.Binary(b, build.Subtract, e.filled(t, 3), build.Binary(b, build.Multiply, e.filled(t, 2), s))
	return build.Binary(b, build.Multiply, s, build.Binary(b, build.Multiply, s, factor))
}

// bitField cuts the offset and the count, which start at an argument, to fit 32 bits.
func (e *Emitter) bitField(c *builtinCall, first int) (offset, count ir.ID) {
	offset, count = c.args[first], c.args[first+1]
	known, isKnown := e.b.ConstBits(offset)
	if length, ok := e.b.ConstBits(count); ok && isKnown && known+length <= 32 {
		return offset, count
	}
	offset = build.Call(e.b, build.Min, offset, e.uint(32))
	return offset, build.Call(e.b, build.Min, count, build.Binary(e.b, build.Subtract, e.uint(32), offset))
}

// onBytes makes the functions on words that hold four 8-bit integers. They need no capability.
func (e *Emitter) onBytes(c *builtinCall) ir.ID {
	b, x := e.b, c.args[0]
	switch c.Form {
	case builtin.Unpack4x8:
		return e.unpackBytes(x, c.result)
	case builtin.Dot4x8:
		bytes := types.Vector(c.result, 4)
		return build.Dot(b, e.unpackBytes(x, bytes), e.unpackBytes(c.args[1], bytes))
	case builtin.Pack4x8Clamp:
		t := e.Info(c.nodes[0]).Type
		low, high := constant.ByteRange(t.Scalar())
		x = build.Call(b, build.Clamp, x, e.filled(t, float64(low)), e.filled(t, float64(high)))
	}
	words := types.Vector(types.U32, 4)
	x = build.Binary(b, build.And, build.Convert(b, x, e.typeOf(words)), e.filled(words, 0xff))
	return build.Dot(b, x, e.assemble(words, func(i int) ir.ID { return e.uint(1 << (8 * i)) }))
}

func (e *Emitter) unpackBytes(word ir.ID, t types.Type) ir.ID {
	b, words := e.b, types.Vector(types.U32, 4)
	toTop := e.assemble(words, func(i int) ir.ID { return e.uint(uint32(24 - 8*i)) })
	tops := build.Binary(b, build.ShiftLeft, build.Splat(b, e.typeOf(words), word), toTop)
	return build.Binary(b, build.ShiftRight, build.Convert(b, tops, e.typeOf(t)), e.filled(words, 24))
}

// collective makes the functions that involve memory or other invocations.
func (e *Emitter) collective(c *builtinCall) ir.ID {
	switch c.Form {
	case builtin.ArrayLength:
		return e.runtimeLength(&e.memory.roots[c.place.root])
	case builtin.Atomic:
		return e.atomic(c)
	case builtin.Synchronize:
		e.barrier(c.Memory)
		return 0
	case builtin.UniformLoad:
		e.barrier(c.Memory)
		value := e.load(c.place)
		e.barrier(c.Memory)
		return value
	}
	e.needSubgroups(e.Node(c.call).A, c.Name)
	switch typ := e.typeOf(c.result); c.Form {
	case builtin.Reduce:
		return build.Reduce(e.b, c.Reduction, c.Scan, c.args[0])
	case builtin.InSubgroup:
		if len(c.Params) == 2 {
			c.args[1] = build.Convert(e.b, c.args[1], e.typeOf(types.U32))
		}
		return build.InSubgroup(e.b, c.Op, typ, c.operands()...)
	default:
		return build.InSubgroup(e.b, grammar.OpGroupNonUniformQuadSwap, typ, c.args[0], e.uint(uint32(c.Form-builtin.QuadSwapX)))
	}
}

func (e *Emitter) needSubgroups(at syntax.ID, what string) {
	if e.b.Version < grammar.V1_3 && e.unit.Messages.Errors == 0 {
		e.errorf(at, "'%s' needs SPIR-V 1.3: compile with --target-env=vulkan1.1 or later", what)
	}
}

func (e *Emitter) barrier(memory grammar.MemorySemantics) {
	e.memory.barriers |= memory
	build.Barrier(e.b, grammar.ScopeWorkgroup, memory)
}

func (e *Emitter) atomic(c *builtinCall) ir.ID {
	scope := grammar.ScopeDevice
	if space, _ := e.Types.Memory(e.Info(c.nodes[0]).Type); space == types.Workgroup {
		scope = grammar.ScopeWorkgroup
	}
	old := build.Atomically(e.b, c.Atomic, e.pointer(c.place), build.Relaxed(e.module, scope), c.operands()[1:]...)
	if c.Atomic != build.AtomicCompareExchange {
		return old
	}
	return build.Composite(e.b, e.typeOf(c.result), old, build.Binary(e.b, build.Equal, old, c.args[1]))
}
