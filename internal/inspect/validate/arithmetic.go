package validate

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

func checkVectorTimesMatrix(c *checker) {
	c.equal("components in the vector", c.rows(c.argType(1)), c.Components(c.argType(0)))
	c.equal("components in the result", c.columns(c.argType(1)), c.Components(c.typ))
}

func checkMatrixTimesVector(c *checker) {
	c.sameType("the result", c.Arg(c.argType(0), 0), c.typ)
	c.equal("components in the vector", c.columns(c.argType(0)), c.Components(c.argType(1)))
}

func checkMatrixTimesMatrix(c *checker) {
	left, right := c.argType(0), c.argType(1)
	c.equal("rows in the result", c.rows(left), c.rows(c.typ))
	c.equal("columns in the result", c.columns(right), c.columns(c.typ))
	c.equal("rows in the right matrix", c.columns(left), c.rows(right))
}

func checkMatrixTimesScalar(c *checker) {
	if !c.is(c.typ, cooperative) {
		c.wantResult(anyFloat | matrix)
	}
}

func checkOuterProduct(c *checker) {
	c.wantType(0, c.Arg(c.typ, 0))
	c.equal("components in the second vector", c.columns(c.typ), c.Components(c.argType(1)))
}

func checkTranspose(c *checker) {
	c.equal("rows in the result", c.columns(c.argType(0)), c.rows(c.typ))
	c.equal("columns in the result", c.rows(c.argType(0)), c.columns(c.typ))
}

func checkSquare(c *checker) {
	c.equal("rows in the matrix", c.columns(c.argType(0)), c.rows(c.argType(0)))
}

func checkDot(c *checker) {
	if c.shape(c.typ)&classEncoded != 0 {
		c.need("a dot product of this type", grammar.CapabilityBFloat16DotProductKHR)
	}
}

// resultPair returns the members of a result that is a struct of two.
func resultPair(c *checker) (first, second ir.ID) {
	c.wantResult(aStruct)
	c.equal("members in the result", 2, len(c.Args(c.typ)))
	return c.Arg(c.typ, 0), c.Arg(c.typ, 1)
}

// checkTwinResult checks a result that is two values of the first operand's type.
func checkTwinResult(c *checker) {
	first, second := resultPair(c)
	c.sameType("the result's first member", c.argType(0), first)
	c.sameType("the result's second member", c.argType(0), second)
}

func checkIntegerDot(c *checker) {
	operands := 2
	if c.op >= grammar.OpSDotAccSat {
		operands = 3
		c.want(2, sameAsResult)
	}
	if packed := c.is(c.args[0], scalar); packed {
		c.want(0, bits32)
		c.require(len(c.args) > operands, "scalar operands need a packed vector format")
		c.need("a dot product of packed vectors", grammar.CapabilityDotProductInput4x8BitPacked)
	} else {
		if !c.is(c.args[0], four|bits8) || !c.has(grammar.CapabilityDotProductInput4x8Bit) {
			c.need("a dot product of these vectors", grammar.CapabilityDotProductInputAll)
		}
		if c.op == grammar.OpUDot || c.op == grammar.OpUDotAccSat {
			c.want(0, unsigned)
		}
		if c.op != grammar.OpSDot && c.op != grammar.OpSDotAccSat {
			c.want(1, unsigned)
		}
		c.require(c.Width(c.typ) >= c.Width(c.argType(0)), "the result is at least as wide as the vectors' components")
	}
}

func checkBitField(c *checker) {
	if c.vulkan && !c.options.AllowAnyWidthBitwise && !c.is(c.args[0], bits32) {
		c.mismatch("Vulkan needs an optional feature for this width of base", "32 bits", c.describe(c.argType(0)))
	}
}

func checkChangesWidth(c *checker) {
	from, to := c.argType(0), c.typ
	if c.is(to, anyFloat) {
		c.require(c.component(from) != c.component(to), "the conversion must change the component type")
	} else {
		c.require(c.Width(c.component(from)) != c.Width(c.component(to)), "the conversion must change the width")
	}
}

func checkBitcast(c *checker) {
	checkArithmeticType(c)
	from, to := c.argType(0), c.typ
	c.require(!c.contains(from, hasLogicalPointer), "a logical pointer cannot be cast")
	switch fromPointer, toPointer := c.is(from, pointer), c.is(to, pointer); {
	case fromPointer && toPointer:
	case fromPointer:
		addressBits(c, result, to)
	case toPointer:
		addressBits(c, 0, from)
	case c.is(from, cooperative) || c.is(to, cooperative):
		c.want(0, countOfResult|widthOfResult)
	default:
		c.wantResult(numbers)
		c.want(0, numbers)
		fromCount, fromKnown := c.length(from)
		toCount, toKnown := c.length(to)
		if fromKnown && toKnown {
			c.equal("bits in the operand", int(toCount)*c.Width(to), int(fromCount)*c.Width(from))
		}
	}
}

// addressBits checks the type that a pointer is cast to or from.
func addressBits(c *checker, n int, typ ir.ID) {
	if c.is(typ, vector) && (c.Version >= grammar.V1_5 || c.hasExtension("SPV_KHR_physical_storage_buffer")) {
		c.wantOfType(n, typ, integer|bits32)
	} else {
		c.wantOfType(n, typ, anInt)
	}
}

// addressConversion checks OpConvertPtrToU and OpConvertUToPtr.
func addressConversion(c *checker) {
	address, number := c.typ, c.argType(0)
	if c.op == grammar.OpConvertPtrToU {
		address, number = number, address
	}
	if !physical(c) {
		c.require(c.addressing != grammar.AddressingModelLogical && c.StorageClass(address) == grammar.StorageClassPhysicalStorageBuffer,
			"only a physical pointer converts to or from an integer")
		c.require(!c.vulkan || c.is(number, bits64), "in Vulkan, an address is a 64-bit integer")
	}
}

// checkGenericCast checks the casts to and from the Generic storage class.
func checkGenericCast(c *checker) {
	generic, specific := c.argType(0), c.typ
	if c.op == grammar.OpPtrCastToGeneric {
		generic, specific = specific, generic
	}
	class := c.StorageClass(specific)
	c.require(c.StorageClass(generic) == grammar.StorageClassGeneric &&
		(class == grammar.StorageClassWorkgroup || class == grammar.StorageClassCrossWorkgroup || class == grammar.StorageClassFunction),
		"the cast is between Generic and Workgroup, CrossWorkgroup or Function")
	c.require(len(c.args) == 1 || grammar.StorageClass(c.args[1]) == class, "the result must have the named storage class")
	c.sameType("what the result points to", c.Pointee(c.argType(0)), c.Pointee(c.typ))
}

// checkHandle checks an operand or a result that is 64 bits, whole or in two halves.
func checkHandle(c *checker, n int, typ ir.ID) {
	if c.is(typ, vector) {
		c.wantOfType(n, typ, unsigned|bits32|two)
	} else {
		c.wantOfType(n, typ, aUint|bits64)
	}
}

func checkFromHandle(c *checker) { checkHandle(c, 0, c.argType(0)) }

func checkReadClock(c *checker) {
	checkHandle(c, result, c.typ)
	scope, known := scopeOperand(c, 0)
	c.require(!known || scope == grammar.ScopeSubgroup || scope == grammar.ScopeDevice || scope == grammar.ScopeWorkgroup && !c.vulkan,
		"a clock's scope is Subgroup or Device")
}
