package validate

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// calleeTypes returns the result and the parameters of operand n, a function that may come later and so be unchecked.
func calleeTypes(c *checker, n int) []ir.ID {
	signature := c.Arg(c.wantRole(n, roleFunction), 1)
	c.require(int(signature) < c.Len() && c.defs[signature].role == roleType && c.Op(signature) == grammar.OpTypeFunction,
		"the callee has no function type")
	return c.Args(signature)
}

func checkFunctionCall(c *checker) {
	types := calleeTypes(c, 0)
	c.sameType("the result", types[0], c.typ)
	c.equal("arguments", len(types)-1, len(c.args)-1)
	for n := 1; n < len(types); n++ {
		c.wantType(n, types[n])
		if c.is(types[n], pointer) && c.addressing == grammar.AddressingModelLogical {
			checkPointerArgument(c, c.args[n])
		}
	}
	c.functions[c.defs[c.args[0]].block].called = true
	c.use(c.args[0])
}

func checkPointerArgument(c *checker, argument ir.ID) {
	whole := c.isVariable(argument) || c.Op(argument) == grammar.OpFunctionParameter
	switch class := c.StorageClass(c.Type(argument)); class {
	case grammar.StorageClassUniformConstant:
	case grammar.StorageClassStorageBuffer:
		c.need("passing a StorageBuffer pointer", grammar.CapabilityVariablePointersStorageBuffer)
	case grammar.StorageClassFunction, grammar.StorageClassPrivate, grammar.StorageClassWorkgroup, grammar.StorageClassAtomicCounter, grammar.StorageClassTileImageEXT:
		if !whole && (class != grammar.StorageClassWorkgroup || !c.has(grammar.CapabilityVariablePointers)) {
			c.fail("the pointer argument %v must be a variable or a parameter", argument)
		}
	default:
		c.fail("a pointer to %v cannot be an argument", class)
	}
}

// checkInvoked checks the function that a device-side enqueue instruction names.
func checkInvoked(c *checker) { c.wantRole(len(c.rule.operands)-4, roleFunction) }
