package validate

import (
	"math/bits"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// label checks that operand n is a block of this function, and returns its index.
func (c *checker) label(n int) int32 {
	node := c.facts[c.wantRole(n, roleLabel)].block - c.firstBlock
	if node < 0 {
		c.fail("%v is a block of another function", c.args[n])
	}
	return node
}

func (c *checker) target(n int) {
	c.require(c.label(n) != 0, "a function's first block cannot be the target of a branch or a merge")
}

func (c *checker) branch() { c.target(0) }

func (c *checker) branchConditional() {
	c.target(1)
	c.target(2)
	c.require(len(c.args) == 3 || len(c.args) == 5, "there are two branch weights or none")
	c.require(c.Version < grammar.V1_6 || c.args[1] != c.args[2], "from SPIR-V 1.6, the two targets must differ")
	if c.args[1] == c.args[2] {
		c.function.unplannedJoin = c.inst
	}
}

func (c *checker) switchTargets() {
	c.require(c.Malformed(c.inst) == nil, "the cases do not have the width of the selector")
	cases := -1
	for n := range c.Refs(c.inst) {
		if n > 0 {
			c.target(n)
			cases++
		}
	}
	c.atMost("cases", maxSwitchCases, cases)
}

func (c *checker) loopMerge() {
	c.target(0)
	c.target(1)
	c.require(c.args[0] != c.args[1], "a loop's merge block and continue target must differ")
	c.require(c.facts[c.args[0]].block != c.block, "a loop's header cannot be its merge block")
	control := grammar.LoopControl(c.args[2])
	c.require(control&grammar.LoopControlDontUnroll == 0 || control&(grammar.LoopControlUnroll|grammar.LoopControlPeelCount|grammar.LoopControlPartialCount) == 0,
		"DontUnroll excludes Unroll, PeelCount and PartialCount")
	if control&grammar.LoopControlIterationMultiple != 0 {
		before := control & (grammar.LoopControlDependencyLength | grammar.LoopControlMinIterations | grammar.LoopControlMaxIterations)
		c.require(c.args[3+bits.OnesCount32(uint32(before))] != 0, "IterationMultiple cannot be zero")
	}
}

func (c *checker) returnVoid() {
	c.require(c.is(c.returns, void), "a function with a result must return it with OpReturnValue")
}

func (c *checker) returnValue() {
	c.sameType("the returned value", c.returns, c.argType(0))
	if c.is(c.returns, pointer) {
		c.variablePointer(c.returns)
	}
}

func (c *checker) abort() {
	c.want(1, something)
	c.require(c.logicallyMatch(c.wantRole(0, roleType), c.argType(1)), "the message's type must logically match the one that is named")
}

func (c *checker) phi() {
	if op := c.Op(c.typ); op == grammar.OpTypeImage || op == grammar.OpTypeSampler || op == grammar.OpTypeSampledImage {
		c.need("a phi of images or samplers", grammar.CapabilityBindlessTextureNV)
	}
	c.phis = append(c.phis, c.inst)
}

// allPhis checks the operands of the function's phis, now that all are defined.
func (c *checker) allPhis() {
	if len(c.phis) == 0 {
		return
	}
	c.awaited = ir.Zeroed(c.awaited, len(c.blocks))
	for _, phi := range c.phis {
		c.allDefined(phi)
		preds := c.cfg.Preds(c.facts[phi].block - c.firstBlock)
		c.equal("incoming blocks", len(preds), len(c.args)/2)
		for _, pred := range preds {
			c.awaited[pred] = phi
		}
		for n := 0; n < len(c.args); n += 2 {
			c.wantType(n, c.typ)
			parent := c.label(n + 1)
			if c.awaited[parent] != phi {
				c.fail("%v is not a predecessor of the phi's block, or is named twice", c.args[n+1])
			}
			c.awaited[parent] = 0
			c.useValue(c.args[n], c.firstBlock+parent)
		}
	}
}
