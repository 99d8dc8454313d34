package interp

import (
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

func core(op grammar.Op) eval.Instruction { return eval.Instruction{Op: op} }

func glsl(op grammar.ExtOp) eval.Instruction { return eval.Instruction{Op: grammar.OpExtInst, Ext: op} }

// combination returns the arithmetic that an atomic or subgroup instruction is built on.
func combination(op grammar.Op) (in eval.Instruction, found bool) {
	switch op {
	case grammar.OpAtomicIAdd, grammar.OpAtomicIIncrement, grammar.OpGroupNonUniformIAdd:
		in = core(grammar.OpIAdd)
	case grammar.OpAtomicISub, grammar.OpAtomicIDecrement:
		in = core(grammar.OpISub)
	case grammar.OpAtomicFAddEXT, grammar.OpGroupNonUniformFAdd:
		in = core(grammar.OpFAdd)
	case grammar.OpGroupNonUniformIMul:
		in = core(grammar.OpIMul)
	case grammar.OpGroupNonUniformFMul:
		in = core(grammar.OpFMul)
	case grammar.OpAtomicSMin, grammar.OpGroupNonUniformSMin:
		in = glsl(grammar.GLSLSMin)
	case grammar.OpAtomicUMin, grammar.OpGroupNonUniformUMin:
		in = glsl(grammar.GLSLUMin)
	case grammar.OpAtomicFMinEXT, grammar.OpGroupNonUniformFMin:
		in = glsl(grammar.GLSLNMin)
	case grammar.OpAtomicSMax, grammar.OpGroupNonUniformSMax:
		in = glsl(grammar.GLSLSMax)
	case grammar.OpAtomicUMax, grammar.OpGroupNonUniformUMax:
		in = glsl(grammar.GLSLUMax)
	case grammar.OpAtomicFMaxEXT, grammar.OpGroupNonUniformFMax:
		in = glsl(grammar.GLSLNMax)
	case grammar.OpAtomicAnd, grammar.OpGroupNonUniformBitwiseAnd, grammar.OpGroupNonUniformLogicalAnd:
		in = core(grammar.OpBitwiseAnd)
	case grammar.OpAtomicOr, grammar.OpGroupNonUniformBitwiseOr, grammar.OpGroupNonUniformLogicalOr:
		in = core(grammar.OpBitwiseOr)
	case grammar.OpAtomicXor, grammar.OpGroupNonUniformBitwiseXor, grammar.OpGroupNonUniformLogicalXor:
		in = core(grammar.OpBitwiseXor)
	}
	return in, in.Op != 0
}

// update gives what an atomic instruction leaves in memory.
type update func(old, value, comparator uint64) uint64

func (c *compiler) updateOf(op grammar.Op, s eval.Scalar) update {
	if in, found := combination(op); found {
		return eval.KernelOf(in, s, s).One
	}
	switch op {
	case grammar.OpAtomicLoad:
	case grammar.OpAtomicStore, grammar.OpAtomicExchange:
		return func(_, value, _ uint64) uint64 { return value }
	case grammar.OpAtomicCompareExchange:
		return func(old, value, comparator uint64) uint64 {
			if old == comparator {
				return value
			}
			return old
		}
	default:
		c.lack(op)
	}
	return nil
}

func (c *compiler) atomic(op grammar.Op, args []ir.Word) []reg {
	p := c.pointer(args[0])
	if p.space != inMemory || p.typ.Scalar == 0 {
		c.lack(op.String() + " on anything but a number in a buffer, an image or shared memory")
	}
	change, t := c.updateOf(op, p.typ.Scalar), newTransfer(p, updates)
	value, comparator := c.Constant(1), c.Constant(0)
	if op == grammar.OpAtomicCompareExchange {
		value, comparator = c.scalar(args[4]), c.scalar(args[5])
	} else if len(args) > 3 {
		value = c.scalar(args[3])
	}
	if change == nil {
		t.kind = observes
	} else {
		c.watch(p)
	}
	c.follow(p)
	c.fence(args[2])
	c.require("an atomic comparison", comparator)
	overwrites := op == grammar.OpAtomicStore || op == grammar.OpAtomicExchange
	return c.call(act, 1, func(w *wave, s *step) {
		for lane := range w.real().all {
			r, data := t.reach(w, s, lane)
			w.synchronize(r)
			if t.load(w, s, lane, r, data); data == nil || change == nil {
				continue
			}
			source := s.out[0] // it is undefined if the old value or an operand is
			if overwrites {
				source = s.in[1]
			}
			w.store(s, lane, r, data, t.fields[0], source, change(*w.at(s.out[0], lane), *w.at(s.in[1], lane), *w.at(s.in[2], lane)))
		}
		w.unlock()
	}, p.base, value, comparator)
}
