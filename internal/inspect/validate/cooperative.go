package validate

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// The operands of a cooperative matrix type.
const (
	matrixScope = 1 + iota
	matrixRows
	matrixColumns
	matrixUse
)

func checkCooperativeMatrixType(c *checker) {
	c.wantTypeOperand(0, numeric|scalar)
	for n := matrixScope; n < len(c.args); n++ {
		c.want(n, anInt|constant)
	}
	if component := c.args[0]; c.is(component, anyFloat) && !c.is(component, float) {
		enabling := grammar.CapabilityFloat8CooperativeMatrixEXT
		if c.is(component, bits16) {
			enabling = grammar.CapabilityBFloat16CooperativeMatrixKHR
		}
		c.need("a cooperative matrix of this type", enabling)
	}
	scope, known := c.ConstBits(c.args[matrixScope])
	c.require(!known || !c.vulkan || grammar.Scope(scope) == grammar.ScopeWorkgroup || grammar.Scope(scope) == grammar.ScopeSubgroup,
		"in Vulkan, a cooperative matrix's scope is Workgroup or Subgroup")
	if known && grammar.Scope(scope) == grammar.ScopeWorkgroup && c.op == grammar.OpTypeCooperativeMatrixKHR {
		checkSizeIsKnown(c)
	}
	deriveType(c, kindCooperative|countMany, hasCooperative)
}

// sameMatrixSize reports whether both types are cooperative matrices that could be of one size.
func sameMatrixSize(c *checker, a, b ir.ID) bool {
	if c.Op(a) != c.Op(b) {
		return false
	}
	for n := matrixScope; n <= matrixColumns; n++ {
		if c.differ(c.Arg(a, n), c.Arg(b, n)) {
			return false
		}
	}
	converts := c.has(grammar.CapabilityCooperativeMatrixConversionsNV) && (c.op.Info().Class == grammar.ClassConversion && c.op != grammar.OpBitcast || c.op == grammar.OpCooperativeMatrixConvertNV)
	return converts && mayHaveUse(c, a, grammar.CooperativeMatrixUseMatrixAccumulatorKHR) || !c.differ(c.Arg(a, matrixUse), c.Arg(b, matrixUse))
}

// mayHaveUse reports whether a cooperative matrix type has that use, or specialization could give it that.
func mayHaveUse(c *checker, typ ir.ID, wanted grammar.CooperativeMatrixUse) bool {
	use, known := c.ConstBits(c.Arg(typ, matrixUse))
	return !known || use == uint64(wanted)
}

// checkElementProduct refuses what only the KHR matrices have.
func checkElementProduct(c *checker) {
	c.require(c.Op(c.typ) != grammar.OpTypeCooperativeMatrixNV, "NV cooperative matrices are not multiplied element by element")
}

// checkMatrixMemory checks a load or a store of a cooperative matrix or vector.
func checkMatrixMemory(c *checker) {
	if c.vulkan {
		checkCooperativeMemory(c, 0)
	}
	read, written, layoutOperand := c.args[0], ir.ID(0), 1
	if c.typ == 0 {
		read, written, layoutOperand = 0, read, 2
	}
	switch element := c.Pointee(c.argType(0)); c.op {
	case grammar.OpCooperativeMatrixLoadKHR, grammar.OpCooperativeMatrixStoreKHR, grammar.OpCooperativeMatrixLoadNV, grammar.OpCooperativeMatrixStoreNV:
		c.require(element == 0 || c.is(element, numbers), "the pointer is to a scalar or a vector of numbers")
	case grammar.OpCooperativeVectorLoadNV, grammar.OpCooperativeVectorStoreNV:
		checkVectorMemory(c, 0)
	}
	if c.op == grammar.OpCooperativeMatrixLoadKHR || c.op == grammar.OpCooperativeMatrixStoreKHR {
		order, known := c.ConstBits(c.args[layoutOperand])
		c.require(!known || order > uint64(grammar.CooperativeMatrixLayoutColumnMajorKHR) || len(c.args) > layoutOperand+1,
			"this layout needs a stride")
		if order := grammar.CooperativeMatrixLayout(order); order == grammar.CooperativeMatrixLayoutRowBlockedInterleavedARM || order == grammar.CooperativeMatrixLayoutColumnBlockedInterleavedARM {
			c.need("an interleaved layout", grammar.CapabilityCooperativeMatrixLayoutsARM)
			stride, known := c.ConstBits(c.Arg(c.inst, layoutOperand+1))
			c.require(!known || stride == 1 || stride == 2 || stride == 4, "the stride of an interleaved layout is 1, 2 or 4")
		}
	}
	if n := slices.Index(c.Kinds(c.inst), grammar.KindMemoryAccess); n >= 0 {
		checkMemoryAccess(c, n, read, written, 0)
	}
	if n := slices.Index(c.Kinds(c.inst), grammar.KindTensorAddressingOperands); n >= 0 {
		checkTensorAddressing(c, n)
	}
}

func checkMatrixMulAdd(c *checker) {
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
		c.require(mayHaveUse(c, typ, min(grammar.CooperativeMatrixUse(i), grammar.CooperativeMatrixUseMatrixAccumulatorKHR)),
			"the matrices' uses are A, B and accumulator")
	}
}

func checkMatrixLength(c *checker) { c.wantTypeOperand(0, cooperative) }

// checkCallback checks operand n, a function that gives each element of the result.
func checkCallback(c *checker, n int) {
	c.sameType("the function's result", c.component(c.typ), c.Type(c.wantRole(n, roleFunction)))
}

// checkVectorMultiply checks the product of a matrix in memory and a cooperative vector.
func checkVectorMultiply(c *checker) {
	rows := 5
	if c.op == grammar.OpCooperativeVectorMatrixMulAddNV {
		rows = 8
		checkVectorMemory(c, 5)
	}
	checkVectorMemory(c, 2)
	c.require(c.is(c.typ, integer|bits32) || c.is(c.typ, anyFloat|bits16&bits32), "the result has 32-bit integers, or 16- or 32-bit floats")
	c.require(!c.differ(c.args[rows], c.Arg(c.typ, 1)), "the result has M components")
	interpretation, known := c.ConstBits(c.args[1])
	packed := grammar.ComponentType(interpretation) == grammar.ComponentTypeSignedInt8PackedNV || grammar.ComponentType(interpretation) == grammar.ComponentTypeUnsignedInt8PackedNV
	c.require(!known || packed || !c.differ(c.args[rows+1], c.Arg(c.argType(0), 1)), "the input has K components")
}

func checkCooperativeMemory(c *checker, n int) {
	class := c.StorageClass(c.argType(n))
	c.require(class == grammar.StorageClassWorkgroup || class == grammar.StorageClassStorageBuffer || class == grammar.StorageClassPhysicalStorageBuffer,
		"the pointer is to Workgroup, StorageBuffer or PhysicalStorageBuffer")
}

func checkVectorAccumulate(c *checker) {
	if checkVectorMemory(c, 0); c.op == grammar.OpCooperativeVectorOuterProductAccumulateNV {
		c.sameType("the second vector's component", c.component(c.argType(2)), c.component(c.argType(3)))
	}
}

// checkArrayConversion checks the instructions that convert between arrays and cooperative matrices.
func checkArrayConversion(c *checker) {
	element := c.Element(c.argType(0), 0)
	c.require(c.is(element, numeric|scalar) && c.is(c.Element(c.typ, 0), numeric|scalar), "the operand and the result are made of numbers")
	if c.op == grammar.OpExtractSubArrayQCOM {
		c.sameType("the result's element", element, c.Element(c.typ, 0))
	}
}

func checkArrayBitcast(c *checker) {
	checkArrayConversion(c)
	from, fromKnown := c.length(c.argType(0))
	to, toKnown := c.length(c.typ)
	c.require(!fromKnown || !toKnown || from*uint64(c.Width(c.Element(c.argType(0), 0))) == to*uint64(c.Width(c.Element(c.typ, 0))),
		"the operand and the result have the same number of bits")
}

// checkMatrixLine checks the conversion of an array to or from each row of a matrix, or each column of a B.
func checkMatrixLine(c *checker) {
	checkArrayConversion(c)
	matrix, array := c.typ, c.argType(0)
	if c.op == grammar.OpCompositeExtractCoopMatQCOM {
		matrix, array = array, matrix
	}
	component, element := c.Arg(matrix, 0), c.Arg(array, 0)
	c.require(element == component || c.is(element, u32), "the array holds the matrix's components, or 32-bit unsigned integers")
	use, known := c.ConstBits(c.Arg(matrix, matrixUse))
	c.require(known && use <= uint64(grammar.CooperativeMatrixUseMatrixAccumulatorKHR), "the matrix's use is A, B or accumulator, and is not specialized")
	along, integers := matrixColumns, bits8
	switch grammar.CooperativeMatrixUse(use) {
	case grammar.CooperativeMatrixUseMatrixBKHR:
		along = matrixRows
	case grammar.CooperativeMatrixUseMatrixAccumulatorKHR:
		integers = bits32
	}
	c.require(c.is(component, float|bits16&bits32) || c.is(component, integer|integers),
		"the components are 16- or 32-bit floats, or integers: of 32 bits in an accumulator, and otherwise of 8")
	count, countKnown := c.ConstBits(c.Arg(matrix, along))
	size := count * uint64(c.Width(component))
	if integers == bits8 {
		const operandLine = 256
		c.require(!countKnown || size == operandLine, "a row of A, or a column of B, has 256 bits")
		size, countKnown = operandLine, true
	}
	length, lengthKnown := c.length(array)
	c.require(!countKnown || !lengthKnown || length*uint64(c.Width(element)) == size, "the array has the size of a row, or of a column of B")
}

func checkMatrixTranspose(c *checker) {
	from := c.argType(0)
	c.require(!c.differ(c.Arg(from, matrixRows), c.Arg(c.typ, matrixColumns)) && !c.differ(c.Arg(from, matrixColumns), c.Arg(c.typ, matrixRows)),
		"the result's rows and columns are the operand's columns and rows")
	c.require(mayHaveUse(c, from, grammar.CooperativeMatrixUseMatrixAccumulatorKHR) && mayHaveUse(c, c.typ, grammar.CooperativeMatrixUseMatrixBKHR),
		"only an accumulator is transposed, and it becomes a B matrix")
}

func checkVectorMemory(c *checker, n int) {
	checkCooperativeMemory(c, n)
	data := c.Pointee(c.argType(n))
	c.require(data == 0 || c.isArray(data), "the pointer is to an array")
}

// checkSizeIsKnown checks that the workgroup's size is settled before a type that depends on it.
func checkSizeIsKnown(c *checker) {
	given := len(c.Sections[ir.EntryPoints]) == 0
	for _, id := range c.Sections[ir.ExecutionModes] {
		switch grammar.ExecutionMode(c.Arg(id, 1)) {
		case grammar.ExecutionModeLocalSizeId:
			for _, size := range c.Args(id)[2:] {
				c.require(c.isValue(size), "a cooperative matrix type of Workgroup scope comes after the constants of LocalSizeId")
			}
			fallthrough
		case grammar.ExecutionModeLocalSize:
			given = true
		}
	}
	c.require(given, "a cooperative matrix of Workgroup scope needs LocalSize or LocalSizeId")
}

func checkMatrixReduce(c *checker) {
	from, mask := c.argType(0), grammar.CooperativeMatrixReduce(c.args[1])
	c.require(mask <= grammar.CooperativeMatrixReduce2x2, "a 2x2 reduction excludes Row and Column")
	c.require(!c.differ(c.Arg(from, matrixScope), c.Arg(c.typ, matrixScope)), "the result has the scope of the matrix")
	c.require(mask != grammar.CooperativeMatrixReduceRow || !c.differ(c.Arg(from, matrixRows), c.Arg(c.typ, matrixRows)),
		"reducing each row keeps the number of rows")
	c.require(mask != grammar.CooperativeMatrixReduceColumn || !c.differ(c.Arg(from, matrixColumns), c.Arg(c.typ, matrixColumns)),
		"reducing each column keeps the number of columns")
	for n := matrixRows; n <= matrixColumns && mask == grammar.CooperativeMatrixReduce2x2; n++ {
		whole, wholeKnown := c.ConstBits(c.Arg(from, n))
		half, halfKnown := c.ConstBits(c.Arg(c.typ, n))
		c.require(!wholeKnown || !halfKnown || half == whole/2, "a 2x2 reduction halves the rows and the columns")
	}
	for _, typ := range [...]ir.ID{from, c.typ} {
		c.require(mayHaveUse(c, typ, grammar.CooperativeMatrixUseMatrixAccumulatorKHR), "only accumulators are reduced")
	}
	checkCallback(c, 2)
}

func checkMatrixPerElement(c *checker) { checkCallback(c, 1) }
