package validate

import (
	"slices"

	"github.com/goshade/goshade/internal/grammar"
	"github.com/goshade/goshade/internal/ir"
)

// The operands of a cooperative matrix type.
const (
	matrixScope = 1 + iota
	matrixRows
	matrixColumns
	matrixUse
)

func (c *checker) cooperativeMatrixType() {
	c.wantTypeOperand(0, numeric|scalar)
	for n := matrixScope; n < len(c.args); n++ {
		c.want(n, anInt|constant)
	}
	c.derive(formCooperative|countMany, hasCooperative)
}

// sameMatrixSize reports whether both types are cooperative matrices that could be of one size.
func (c *checker) sameMatrixSize(a, b ir.ID) bool {
	if c.Op(a) != c.Op(b) {
		return false
	}
	for n := matrixScope; n <= matrixColumns; n++ {
		if c.differ(c.Arg(a, n), c.Arg(b, n)) {
			return false
		}
	}
	converts := c.has(grammar.CapabilityCooperativeMatrixConversionsNV) && (c.op.Info().Class == grammar.ClassConversion || c.op == grammar.OpCooperativeMatrixConvertNV)
	return converts || !c.differ(c.Arg(a, matrixUse), c.Arg(b, matrixUse))
}

// matrixMemory checks a load or a store of a cooperative matrix or vector.
func (c *checker) matrixMemory() {
	class := c.StorageClass(c.argType(0))
	c.require(class == grammar.StorageClassWorkgroup || class == grammar.StorageClassStorageBuffer || class == grammar.StorageClassPhysicalStorageBuffer || !c.vulkan,
		"the pointer is to Workgroup, StorageBuffer or PhysicalStorageBuffer")
	read, written, layoutOperand := c.args[0], ir.ID(0), 1
	if c.typ == 0 {
		read, written, layoutOperand = 0, read, 2
	}
	if c.op == grammar.OpCooperativeMatrixLoadKHR || c.op == grammar.OpCooperativeMatrixStoreKHR {
		element := c.Pointee(c.argType(0))
		c.require(element == 0 || c.is(element, numbers), "the pointer is to a scalar or a vector of numbers")
		order, known := c.ConstBits(c.args[layoutOperand])
		c.require(!known || order > uint64(grammar.CooperativeMatrixLayoutColumnMajorKHR) || len(c.args) > layoutOperand+1, "this layout needs a stride")
	}
	if n := slices.Index(c.Kinds(c.inst), grammar.KindMemoryAccess); n >= 0 {
		c.memoryAccess(n, read, written, 0)
	}
}

func (c *checker) matrixMulAdd() {
	a, b, sum, product := c.argType(0), c.argType(1), c.argType(2), c.typ
	agree := func(what string, x ir.ID, xOperand int, y ir.ID, yOperand int) {
		if c.differ(c.Arg(x, xOperand), c.Arg(y, yOperand)) {
			c.fail("the matrices disagree on %s", what)
		}
	}
	for _, accumulator := range [...]ir.ID{sum, product} {
		agree("the scope", a, matrixScope, accumulator, matrixScope)
		agree("M", a, matrixRows, accumulator, matrixRows)
		agree("N", b, matrixColumns, accumulator, matrixColumns)
	}
	agree("the scope", a, matrixScope, b, matrixScope)
	agree("K", a, matrixColumns, b, matrixRows)
	for i, typ := range [...]ir.ID{a, b, sum, product} {
		use, known := c.ConstBits(c.Arg(typ, matrixUse))
		c.require(!known || use == min(uint64(i), uint64(grammar.CooperativeMatrixUseMatrixAccumulatorKHR)), "the matrices' uses are A, B and accumulator")
	}
}

func (c *checker) matrixLength() { c.wantTypeOperand(0, cooperative) }

// matrixCallback checks an instruction that applies a function to a matrix.
func (c *checker) matrixCallback() {
	n := 1
	if c.op == grammar.OpCooperativeMatrixReduceNV {
		n = 2
	}
	c.sameType("the function's result", c.component(c.typ), c.Type(c.wantRole(n, roleFunction)))
}

func (c *checker) bufferType() {
	class := grammar.StorageClass(c.args[0])
	c.require(class == grammar.StorageClassUniform || class == grammar.StorageClassStorageBuffer, "a buffer is Uniform or StorageBuffer")
	c.handleType()
}

func (c *checker) typeOperand() { c.wantRole(0, roleType) }

func (c *checker) abort() {
	c.want(1, something)
	c.require(c.logicallyMatch(c.wantRole(0, roleType), c.argType(1)), "the message's type must logically match the one that is named")
}

// invoked checks the function that a device-side enqueue instruction names.
func (c *checker) invoked() { c.wantRole(len(c.rule.operands)-4, roleFunction) }
