package validate

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
)

const maxTensorDimensions = 5

func checkTensorLayoutType(c *checker) {
	tensorDimensions(c)
	mode, _ := c.ConstBits(c.args[1])
	c.inRange("the clamp mode", mode, uint64(grammar.TensorClampModeRepeatMirrored)+1)
	checkPlainType(c)
}

func tensorDimensions(c *checker) (count uint64, known bool) {
	count, known = lengthOperand(c, 0)
	c.require(count <= maxTensorDimensions, "a tensor layout or view has at most 5 dimensions")
	return count, known
}

func checkTensorViewType(c *checker) {
	if count, known := tensorDimensions(c); known {
		c.equal("entries in the permutation", int(count), len(c.args)-2)
	}
	var seen uint
	for _, entry := range c.args[2:] {
		if dimension, known := c.ConstBits(entry); known {
			c.inRange("the dimension", dimension, uint64(len(c.args)-2))
			c.require(seen>>dimension&1 == 0, "a permutation names each dimension once")
			seen |= 1 << dimension
		}
	}
	checkPlainType(c)
}

// checkPerDimension checks the number of values that are set in a tensor layout or view.
func checkPerDimension(c *checker) {
	count, known := c.ConstBits(c.Arg(c.typ, 0))
	if c.op == grammar.OpTensorLayoutSliceNV {
		count *= 2
	}
	if known && c.op != grammar.OpTensorLayoutSetClampValueNV && c.op != grammar.OpTensorViewSetClipNV {
		c.equal("values", int(count), len(c.args)-1)
	}
}

// checkTensorAddressing checks the mask at operand n, and its parameters.
func checkTensorAddressing(c *checker, n int) {
	mask := grammar.TensorAddressingOperands(c.args[n])
	if mask&grammar.TensorAddressingOperandsTensorView != 0 {
		n++
		c.want(n, tensorView)
	}
	if mask&grammar.TensorAddressingOperandsDecodeFunc != 0 {
		c.require(c.typ != 0, "only a load has a DecodeFunc")
		checkDecoder(c, n+1)
	}
}

// checkDecoder checks operand n, a function that is given a block's address, its coordinates and those of an element in it.
func checkDecoder(c *checker, n int) {
	checkCallback(c, n)
	params := calleeTypes(c, n)[1:]
	c.equal("parameters of the DecodeFunc", 3, len(params))
	c.require(c.is(params[0], pointer) && c.StorageClass(params[0]) == grammar.StorageClassPhysicalStorageBuffer,
		"a DecodeFunc's first parameter points to PhysicalStorageBuffer")
	for _, coordinates := range params[1:] {
		c.require(c.Op(coordinates) == grammar.OpTypeArray && c.is(c.Arg(coordinates, 0), integer|scalar|bits32) &&
			!c.differ(c.Arg(coordinates, 1), c.Arg(c.argType(2), 0)), "a DecodeFunc's coordinates are arrays with a 32-bit integer for each dimension")
	}
}

func checkTensorType(c *checker) {
	c.wantTypeOperand(0, scalar)
	if len(c.args) > 1 {
		lengthOperand(c, 1)
	}
	if len(c.args) > 2 {
		c.want(2, anArray|constant)
	}
	checkPlainType(c)
}

// checkTensorAccess checks a read or a write of a tensor's elements.
func checkTensorAccess(c *checker) {
	tensor, coordinates, data := c.argType(0), c.argType(1), c.typ
	if c.op == grammar.OpTensorWriteARM {
		data = c.argType(2)
	}
	c.sameType("the element", c.Arg(tensor, 0), c.unarrayed(data))
	c.require(c.is(c.Arg(coordinates, 0), anInt) && !c.differ(c.Arg(coordinates, 1), c.Arg(tensor, 1)),
		"the coordinates are one integer for each dimension")
	if n := slices.Index(c.Kinds(c.inst), grammar.KindTensorOperands); n >= 0 {
		checkTensorOperands(c, n)
	}
}

// checkTensorOperands checks the mask at operand n, and its parameters.
func checkTensorOperands(c *checker, n int) {
	const (
		reading    = grammar.TensorOperandsOutOfBoundsValueARM | grammar.TensorOperandsMakeElementVisibleARM
		writing    = grammar.TensorOperandsMakeElementAvailableARM
		publishing = grammar.TensorOperandsMakeElementVisibleARM | grammar.TensorOperandsMakeElementAvailableARM
	)
	mask, unsuited := grammar.TensorOperands(c.args[n]), writing
	if c.op == grammar.OpTensorWriteARM {
		unsuited = reading
	}
	if mask&unsuited != 0 {
		c.fail("%v does not apply to this instruction", mask&unsuited)
	}
	c.require(mask&publishing == 0 || mask&grammar.TensorOperandsNonPrivateElementARM != 0, "making an element available or visible needs NonPrivateElementARM")
	if mask&grammar.TensorOperandsOutOfBoundsValueARM != 0 {
		c.wantType(n+1, c.Arg(c.argType(0), 0))
	}
}

func checkTensorSize(c *checker) {
	dimension, _ := c.ConstBits(c.args[1])
	if rank, known := c.ConstBits(c.Arg(c.argType(0), 1)); known {
		c.inRange("the dimension", dimension, rank)
	}
}
