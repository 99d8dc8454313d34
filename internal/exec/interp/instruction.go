package interp

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// instruction compiles anything but a terminator.
func (c *compiler) instruction(id ir.ID) {
	c.inst = id
	c.spend(1)
	c.traceLine()
	op, args, t := c.m.Op(id), c.m.Args(id), c.TypeOf(id)
	if t != nil && t.Slots > maxSteps {
		c.spend(t.Slots)
	} else if t != nil && (t.Kind == analysis.Other || t.Kind == analysis.AccelerationStructure) && c.m.Op(t.ID) != grammar.OpTypeVoid {
		c.lack(op.String() + " of an " + c.m.Op(t.ID).String())
	}
	switch op {
	case grammar.OpNop, grammar.OpLine, grammar.OpNoLine, grammar.OpSelectionMerge, grammar.OpLoopMerge, grammar.OpUndef, grammar.OpAssumeTrueKHR:
	case grammar.OpVariable:
		c.declareLocal(id)
	case grammar.OpAccessChain, grammar.OpInBoundsAccessChain:
		c.pointers[id] = c.chain(*c.pointer(args[0]), args[1:])
	case grammar.OpPtrAccessChain, grammar.OpInBoundsPtrAccessChain:
		c.pointers[id] = c.chain(c.neighbour(args[0], args[1]), args[2:])
	case grammar.OpImageTexelPointer:
		c.pointers[id] = c.texelPointer(args)
	case grammar.OpCopyObject:
		if c.pointers[id] = c.pointers[args[0]]; c.pointers[id] == nil {
			c.values[id] = c.value(args[0])
		}
	case grammar.OpStore:
		c.store(c.pointer(args[0]), c.value(args[1]))
	case grammar.OpCopyMemory:
		c.store(c.pointer(args[0]), c.load(c.pointer(args[1])))
	case grammar.OpControlBarrier:
		c.barrier(args)
	case grammar.OpMemoryBarrier:
		c.fence(args[1])
	case grammar.OpDemoteToHelperInvocation:
		c.call(act, 0, func(w *wave, _ *step) { w.helpers |= w.mask })
	default:
		if c.values[id] = c.result(op, args); c.Trace != nil {
			c.traceResult()
		}
	}
}

// result compiles an instruction whose result, if it has one, is a plain value.
func (c *compiler) result(op grammar.Op, args []ir.Word) []reg {
	switch op {
	case grammar.OpPhi:
		return c.readCells(c.phis[c.inst])
	case grammar.OpFunctionCall:
		return c.callFunction(args)
	case grammar.OpLoad:
		return c.load(c.pointer(args[0]))
	case grammar.OpArrayLength:
		return []reg{c.length(c.member(*c.pointer(args[0]), int(args[1])))}
	case grammar.OpIsHelperInvocationEXT:
		return c.builtIn(grammar.BuiltInHelperInvocation, 1)
	case grammar.OpExtInst, grammar.OpExtInstWithForwardRefsKHR:
		return c.extended(c.m.Text(args[0], 0), grammar.ExtOp(args[1]), args[2:])
	case grammar.OpConvertPtrToU:
		op = grammar.OpUConvert
	case grammar.OpConvertUToPtr:
		return c.value(args[0])
	case grammar.OpPtrEqual:
		op = grammar.OpIEqual
	case grammar.OpPtrNotEqual:
		op = grammar.OpINotEqual
	case grammar.OpUDiv, grammar.OpSDiv, grammar.OpUMod, grammar.OpSRem, grammar.OpSMod:
		c.checkDivisor(c.value(args[1]))
	case grammar.OpVectorExtractDynamic, grammar.OpVectorInsertDynamic:
		index := args[len(args)-1]
		c.checkBound(c.boundOf(index, c.Constant(uint64(c.TypeOf(args[0]).Len)), "a vector"))
	}
	switch op.Info().Class {
	case grammar.ClassImage:
		return c.image(op, args)
	case grammar.ClassAtomic:
		return c.atomic(op, args)
	case grammar.ClassDerivative:
		return c.derivative(op, args[0])
	case grammar.ClassNonUniform, grammar.ClassGroup:
		return c.subgroup(op, args)
	}
	return c.compute(eval.Instruction{Op: op}, args, op)
}

func (c *compiler) compute(in eval.Instruction, args []ir.Word, name any) (value []reg) {
	t := c.TypeOf(c.inst)
	switch in.Op.Info().Class {
	case grammar.ClassConversion:
		c.checkConversion()
	case grammar.ClassComposite, grammar.ClassArithmetic, grammar.ClassBit, grammar.ClassRelationalAndLogical, grammar.ClassExtension:
	default:
		isIntel := in.Op >= grammar.OpUCountLeadingZerosINTEL && in.Op <= grammar.OpUMul32x16INTEL
		if !isIntel && in.Op != grammar.OpExpectKHR {
			c.lack(name)
		}
	}
	if t != nil {
		value = c.Compute(c, in, t, args, c.value)
	}
	if value == nil {
		c.lack(name)
	}
	return c.guard(value)
}

func (c *compiler) extended(set string, op grammar.ExtOp, args []ir.Word) []reg {
	switch {
	case set == grammar.SetDebugPrintf:
		c.printf(c.m.Text(args[0], 0), args[1:])
		return nil
	case c.m.IsDebugInfo(c.inst) && op == grammar.ShaderDebugValue && len(args) > 1:
		if c.nameValue(args[0], args[1]); c.Trace != nil {
			c.traceNamed(c.Source.Name(args[0]), args[1])
		}
		return nil
	case grammar.IsNonSemantic(set):
		return nil
	case set != grammar.SetGLSL:
		c.lack("the instruction set " + set)
	}
	switch op {
	case grammar.GLSLModf, grammar.GLSLFrexp:
		target := c.pointer(args[1])
		whole, rest := c.split(op, args[0], target.typ.Component())
		c.store(target, rest)
		return whole
	case grammar.GLSLFrexpStruct:
		return slices.Concat(c.split(op, args[0], c.TypeOf(c.inst).Members[1].Type.Component()))
	case grammar.GLSLInterpolateAtCentroid, grammar.GLSLInterpolateAtSample:
		return c.load(c.pointer(args[0]))
	case grammar.GLSLInterpolateAtOffset:
		return c.interpolateAtOffset(c.load(c.pointer(args[0])), args[1])
	}
	return c.compute(eval.Instruction{Op: grammar.OpExtInst, Ext: op}, args, grammar.FindExtSet(set).Instruction(op).Name)
}

// split computes both results of Modf or Frexp, the second in the given type.
func (c *compiler) split(op grammar.ExtOp, x ir.ID, other eval.Scalar) (first, second []reg) {
	t := c.TypeOf(x)
	both := c.Compute(c, eval.Instruction{Op: grammar.OpExtInst, Ext: op}, t.ArrayOf(2), []ir.Word{x}, c.value)
	both = c.guard(both)
	first, second = both[:t.Slots], both[t.Slots:]
	if other.IsInt() && other.Bits() != 32 {
		for i, r := range second {
			second[i] = c.Apply(eval.KernelOf(eval.Instruction{Op: grammar.OpSConvert}, eval.Int32, other), r, r, r)
		}
	}
	return first, second
}
