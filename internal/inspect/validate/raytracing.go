package validate

import (
	"fmt"
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
)

// wantVariable checks that operand n is a variable in one of two storage classes.
func wantVariable(c *checker, n int, class, other grammar.StorageClass) {
	if id := c.args[n]; !c.isVariable(id) || c.classOf(id) != class && c.classOf(id) != other {
		c.mismatch(c.operandName(n)+" is the wrong kind of variable", "a variable in "+oneOf(slices.Compact([]grammar.StorageClass{class, other})), c.describe(c.Type(id)))
	}
}

// checkPayload checks the last operand that the rule lists.
func checkPayload(c *checker) {
	wantVariable(c, len(c.rule.operands)-1, grammar.StorageClassRayPayloadKHR, grammar.StorageClassIncomingRayPayloadKHR)
	c.require(len(c.args) != len(c.rule.operands)+1, "a hint and its number of bits come together")
}

func checkCallableData(c *checker) {
	wantVariable(c, 1, grammar.StorageClassCallableDataKHR, grammar.StorageClassIncomingCallableDataKHR)
}

func checkHitAttributes(c *checker) {
	wantVariable(c, len(c.args)-1, grammar.StorageClassHitObjectAttributeEXT, grammar.StorageClassHitObjectAttributeNV)
}

func checkHint(c *checker) {
	c.require(len(c.args) != 2, "a hint and its number of bits come together")
}

func checkTransform(c *checker) { c.equal("rows in the result", 3, c.rows(c.typ)) }

func checkArrayResult(c *checker, length uint64, element want) {
	if found, _ := c.length(c.typ); found != length || !c.is(c.Arg(c.typ, 0), element) {
		c.mismatch("the result has the wrong type", fmt.Sprint("array of ", length, " ", element), c.describe(c.typ))
	}
}

func checkThreePositions(c *checker) { checkArrayResult(c, 3, vec3) }
func checkTwoPositions(c *checker)   { checkArrayResult(c, 2, vec3) }
func checkTwoRadii(c *checker)       { checkArrayResult(c, 2, f32) }
