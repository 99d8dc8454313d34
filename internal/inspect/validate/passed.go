package validate

import (
	"math/bits"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Whether a computation is valid depends only on its types and literals, and a module
// repeats the same few combinations. So one that has passed stands for all like it.

// signature packs an opcode, a result type and six operands into 16 bits each. Zero is none.
type signature struct{ low, high uint64 }

// passedCache holds signatures that have passed. A new one replaces any that has its slot.
type passedCache []signature

func (p *passedCache) reset(instructions int) {
	const least, most = 16, 1024
	*p = ir.Zeroed(*p, 1<<bits.Len(uint(min(max(instructions/8, least), most)-1)))
}

// golden is the multiplier of Fibonacci hashing.
const golden = 0x9e3779b97f4a7c15

func (p passedCache) slot(s signature) *signature {
	return &p[int((s.low+s.high*golden)*golden>>48)&(len(p)-1)]
}

// isCacheable reports whether the opcode's rule reads nothing that a signature leaves out.
func isCacheable(op grammar.Op) bool {
	return op == grammar.OpExtInst || op == grammar.OpAccessChain ||
		op >= grammar.OpVectorExtractDynamic && op <= grammar.OpTranspose ||
		op >= grammar.OpConvertFToU && op <= grammar.OpQuantizeToF16 ||
		op >= grammar.OpSNegate && op <= grammar.OpBitCount
}

// signatureOf returns that of an instruction, if all of its operands may plainly be used here.
func signatureOf(c *checker, op grammar.Op, typ ir.ID, args []ir.Word) signature {
	const mostOperands = 6
	if len(args) > mostOperands {
		return signature{}
	}
	s, all, values := signature{low: uint64(typ) + 1}, typ, args
	switch op {
	case grammar.OpAccessChain:
		return signatureOfChain(c, s, args)
	case grammar.OpExtInst:
		if !isGLSL(c, args[0]) {
			return signature{}
		}
		s, all, values = s.with(args[0]).with(args[1]), all|args[0]|args[1], args[2:]
	case grammar.OpCompositeExtract:
		values = args[:1]
	case grammar.OpVectorShuffle, grammar.OpCompositeInsert:
		values = args[:2]
	}
	for _, id := range values {
		if !c.usable(id) || !c.is(id, notPointer) {
			return signature{}
		}
		s, all = s.with(c.Type(id)), all|c.Type(id)
	}
	if op != grammar.OpExtInst {
		for _, index := range args[len(values):] {
			s, all = s.with(index), all|index
		}
	}
	return s.finish(op, all)
}

func signatureOfChain(c *checker, s signature, args []ir.Word) signature {
	all := ir.Word(s.low - 1)
	for n, word := range args {
		switch {
		case n == 0 && int(word) < len(c.defs) && c.defs[word].role == roleVariable:
			word = c.Type(word)
		case !c.usable(word):
			return signature{}
		case c.defs[word].block != 0: // the value of a constant index matters
			word = c.Type(word)
		}
		s, all = s.with(word), all|word
	}
	return s.finish(grammar.OpAccessChain, all)
}

func (s signature) with(word ir.Word) signature {
	return signature{s.low<<16 | uint64(word), s.high<<16 | s.low>>48}
}

// finish adds the opcode, given the union of the words' bits.
func (s signature) finish(op grammar.Op, all ir.Word) signature {
	if all >= 1<<16-1 {
		return signature{}
	}
	return signature{s.low, s.high | uint64(op)<<48}
}

// computation checks an instruction if it has a signature, and reports whether it does.
func (c *functionChecker) computation(id ir.ID, op grammar.Op, typ ir.ID, args []ir.Word) bool {
	s := signatureOf(c.checker, op, typ, args)
	if s == (signature{}) {
		return false
	}
	if op == grammar.OpAccessChain && c.defs[args[0]].role == roleVariable {
		c.use(args[0])
	}
	slot := c.passed.slot(s)
	if *slot == s {
		return definePlainly(c.checker, id, typ)
	}
	if !isType(c.checker, typ) || !c.isAvailable(op) {
		return false
	}
	c.inst, c.op, c.typ, c.args, c.rule = id, op, typ, args, c.ruleOf(op) // having a signature, it has good operands
	c.apply(c.rule)
	if c.define(); c.defs[id].role == roleValue {
		*slot = s
	}
	return true
}

func isGLSL(c *checker, imported ir.ID) bool {
	return int(imported) < len(c.defs) && c.ExtSet(imported).IsGLSL()
}
