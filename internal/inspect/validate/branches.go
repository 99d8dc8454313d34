package validate

import (
	"math/bits"

	"github.com/goshade/goshade/internal/spv/grammar"
)

// blockOperand checks that operand n is a block of this function, and returns its index.
func blockOperand(c *checker, n int) int32 {
	node := c.defs[c.wantRole(n, roleLabel)].block - c.firstBlock
	if node < 0 {
		c.fail("%v is a block of another function", c.args[n])
	}
	return node
}

func checkTarget(c *checker, n int) {
	c.require(blockOperand(c, n) != 0, "a function's first block cannot be the target of a branch or a merge")
}

func checkBranch(c *checker) { checkTarget(c, 0) }

func checkBranchConditional(c *checker) {
	checkTarget(c, 1)
	checkTarget(c, 2)
	c.require(len(c.args) == 3 || len(c.args) == 5, "there are two branch weights or none")
	c.require(c.Version < grammar.V1_6 || c.args[1] != c.args[2], "from SPIR-V 1.6, the two targets must differ")
	if c.args[1] == c.args[2] {
		c.function.unplannedJoin = c.inst
	}
}

func checkSwitchTargets(c *checker) {
	c.require(c.Malformed(c.inst) == nil, "the cases do not have the width of the selector")
	cases := -1
	for n := range c.Refs(c.inst) {
		if n > 0 {
			checkTarget(c, n)
			cases++
		}
	}
	c.atMost("cases", maxSwitchCases, cases)
}

func checkLoopMerge(c *checker) {
	checkTarget(c, 0)
	checkTarget(c, 1)
	c.require(c.args[0] != c.args[1], "a loop's merge block and continue target must differ")
	c.require(c.defs[c.args[0]].block != c.block, "a loop's header cannot be its merge block")
	control := grammar.LoopControl(c.args[2])
	c.require(control&grammar.LoopControlDontUnroll == 0 || control&(grammar.LoopControlUnroll|grammar.LoopControlPeelCount|grammar.LoopControlPartialCount) == 0,
		"DontUnroll excludes Unroll, PeelCount and PartialCount")
	if control&grammar.LoopControlIterationMultiple != 0 {
		before := control & (grammar.LoopControlDependencyLength | grammar.LoopControlMinIterations | grammar.LoopControlMaxIterations)
		c.require(c.args[3+bits.OnesCount32(uint32(before))] != 0, "IterationMultiple cannot be zero")
	}
}

func checkReturnVoid(c *checker) {
	c.require(c.is(c.returns, void), "a function with a result must return it with OpReturnValue")
}

func checkReturnValue(c *checker) {
	c.sameType("the returned value", c.returns, c.argType(0))
	if c.is(c.returns, pointer) {
		checkVariablePointer(c, c.returns)
	}
}

func checkAbort(c *checker) {
	c.want(1, something)
	c.require(logicallyMatch(c, c.wantRole(0, roleType), c.argType(1)), "the message's type must logically match the one that is named")
}

func checkPhi(c *checker) {
	if op := c.Op(c.typ); op == grammar.OpTypeImage || op == grammar.OpTypeSampler || op == grammar.OpTypeSampledImage {
		c.need("a phi of images or samplers", grammar.CapabilityBindlessTextureNV)
	}
	c.phis = append(c.phis, c.inst)
}
