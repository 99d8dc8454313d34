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

func (p passedCache) slot(s signature) *signature {
	const golden = 0x9e3779b97f4a7c15
	return &p[int((s.low+s.high*golden)*golden>>48)&(len(p)-1)]
}

// isCacheable reports whether the opcode's rule reads nothing that a signature leaves out.
func isCacheable(op grammar.Op) bool {
	return op == grammar.OpExtInst || op == grammar.OpAccessChain ||
		op >= grammar.OpVectorExtractDynamic && op <= grammar.OpTranspose ||
		op >= grammar.OpConvertFToU && op <= grammar.OpQuantizeToF16 ||
		op >= grammar.OpSNegate && op <= grammar.OpBitCount
}

// signatureOf returns that of the current instruction, if all of its operands may plainly be used here.
func signatureOf(c *checker) signature {
	const mostOperands = 6
	args, kinds := c.Operands(c.inst)
	if len(args) > mostOperands {
		return signature{}
	}
	s, all, chain := signature{low: uint64(c.typ) + 1}, c.typ, c.op == grammar.OpAccessChain
	for n, word := range args {
		switch {
		case !kinds[n].IsID(), c.op == grammar.OpExtInst && n == 0:
		case chain && n == 0 && int(word) < len(c.defs) && c.defs[word].role == roleVariable:
			word = c.Type(word)
		case !c.usable(word) || !chain && !c.is(word, notPointer):
			return signature{}
		case !chain || c.defs[word].block != 0: // the value of a constant index matters
			word = c.Type(word)
		}
		all |= word
		s = signature{s.low<<16 | uint64(word), s.high<<16 | s.low>>48}
	}
	if all >= 1<<16-1 {
		return signature{}
	}
	s.high |= uint64(c.op) << 48
	return s
}

// computation checks the current instruction if it has a signature, and reports whether it does.
func (c *functionChecker) computation() bool {
	s := signatureOf(c.checker)
	if s == (signature{}) || c.op == grammar.OpExtInst && !isGLSL(c.checker, c.args[0]) {
		return false
	}
	if slot := c.passed.slot(s); *slot != s {
		if c.instruction(inBlock); c.defs[c.inst].role == roleValue {
			*slot = s
		}
		return true
	}
	if c.op == grammar.OpAccessChain && c.defs[c.args[0]].role == roleVariable {
		c.use(c.args[0])
	}
	return definePlainly(c.checker)
}

func isGLSL(c *checker, imported ir.ID) bool {
	return int(imported) < len(c.defs) && c.ExtSet(imported).IsGLSL()
}
