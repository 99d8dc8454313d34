package validate

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// definition is what is known of an instruction once it has been checked.
type definition struct {
	shape      shape  // of a type, or of a value's type
	block      int32  // counted through the module from one; zero for a global; for a function, its index
	attributes int32  // index into checker.attributes; zero for none
	traits     traits // of a type, or of a value's type
	role       role
}

// role says what an ID can be used as.
type role uint8

const (
	roleNone    role = iota // not defined, or not yet
	roleForward             // a pointer type known only from OpTypeForwardPointer
	roleType
	roleLabel
	roleFunction
	roleOther
	// The rest are values. All but the first have rules for their uses.
	roleValue
	roleVariable     // a global one
	roleSampledImage // the result of OpSampledImage
	roleStorageOnly  // of an 8- or 16-bit type that the module may only move and convert
)

// shape classifies a type with one bit from each of four groups, so that a rule is a mask.
type shape uint32

const (
	classBool shape = 1 << iota
	classSigned
	classUnsigned
	classFloat
	classEncoded // floats other than IEEE's
	classPointer
	classVoid
	classOther

	kindScalar
	kindVector
	kindMatrix
	kindCooperative
	kindOther

	width8
	width16
	width32
	width64
	widthOther

	count1 // no count is set if specialization decides it
	count2
	count3
	count4
	countMany

	notValue // set for all but values

	classes = kindScalar - classBool
	kinds   = width8 - kindScalar
	widths  = count1 - width8
	counts  = notValue - count1

	classInt   = classSigned | classUnsigned
	otherShape = classOther | kindOther | widthOther | count1
)

func widthShape(width ir.Word) shape {
	switch width {
	case 8, 16, 32, 64:
		return width8 * shape(width/8)
	}
	return widthOther
}

func countShape(count uint64) shape { return count1 << min(count-1, 4) }

// traits says what a type is or contains. Pointers do not pass them on.
type traits uint16

const (
	hasBool traits = 1 << iota
	hasInt8
	hasInt16
	hasFloat16
	hasRuntimeArray
	hasOpaque
	hasLayout // offsets, strides or a Block decoration
	hasBlock
	hasLogicalPointer
	hasAddress // a pointer to PhysicalStorageBuffer
	hasLongVector
	hasCooperative
	hasNoNull
	needsFlat // integers or doubles

	// Of a pointer type: see plainAccesses.
	plainRead
	plainWrite
)

func (c *checker) shape(id ir.ID) shape { return c.defs[id].shape }

func (c *checker) isValue(id ir.ID) bool { return c.defs[id].role >= roleValue }

// is reports whether a type, or a value's type, has the wanted shape.
func (c *checker) is(id ir.ID, w want) bool { return c.defs[id].shape&shape(w) == 0 }

// contains reports whether a type, or a value's type, has any of the traits.
func (c *checker) contains(id ir.ID, t traits) bool { return c.defs[id].traits&t != 0 }

// argType returns the type of the current instruction's operand n.
func (c *checker) argType(n int) ir.ID { return c.Type(c.args[n]) }

// isConstant includes specialization constants.
func (c *checker) isConstant(id ir.ID) bool {
	op := c.Op(id)
	return ir.IsConstant(op) || ir.IsSpecConstant(op) || op == grammar.OpConstantSizeOfEXT ||
		op == grammar.OpConstantDataKHR || op == grammar.OpSpecConstantDataKHR || op == grammar.OpConstantFunctionPointerINTEL
}

func (c *checker) isVariable(id ir.ID) bool {
	return c.Op(id) == grammar.OpVariable || c.Op(id) == grammar.OpUntypedVariableKHR
}

func (c *checker) isArray(typ ir.ID) bool {
	return c.Op(typ) == grammar.OpTypeArray || c.Op(typ) == grammar.OpTypeRuntimeArray
}

// unarrayed strips one level of array from a type, if it has one.
func (c *checker) unarrayed(typ ir.ID) ir.ID {
	if c.isArray(typ) {
		return c.Arg(typ, 0)
	}
	return typ
}

// innermost strips every level of array from a type.
func (c *checker) innermost(typ ir.ID) ir.ID {
	for c.isArray(typ) {
		typ = c.Arg(typ, 0)
	}
	return typ
}

// component returns the scalar type of a vector or of any matrix, and any other type itself.
func (c *checker) component(typ ir.ID) ir.ID {
	if c.shape(typ)&kindCooperative != 0 {
		return c.Arg(typ, 0)
	}
	return c.Scalar(typ)
}

// length returns how many parts a composite type has, if that is fixed before specialization.
func (c *checker) length(typ ir.ID) (n uint64, known bool) {
	switch c.Op(typ) {
	case grammar.OpTypeVector, grammar.OpTypeMatrix:
		return uint64(c.Arg(typ, 1)), true
	case grammar.OpTypeArray, grammar.OpTypeVectorIdEXT:
		return c.ConstBits(c.Arg(typ, 1))
	case grammar.OpTypeStruct:
		return uint64(len(c.Args(typ))), true
	}
	return 1, c.shape(typ)&kindScalar != 0
}

// differ reports whether two integer constants are known to have different values.
func (c *checker) differ(a, b ir.ID) bool {
	x, xKnown := c.ConstBits(a)
	y, yKnown := c.ConstBits(b)
	return xKnown && yKnown && x != y
}

// negative reports whether an integer is a constant below zero.
func (c *checker) negative(id ir.ID) bool {
	// Narrow literals are sign-extended, so the sign is always the top bit of the last word.
	return c.shape(id)&classSigned != 0 && c.Op(id) == grammar.OpConstant && c.Arg(id, len(c.Args(id))-1)>>31 != 0
}

func (c *checker) scalarBytes(typ ir.ID) uint64 {
	switch {
	case c.is(typ, pointer):
		return 8
	case c.contains(typ, hasOpaque):
		return max(c.handleBits/8, 1)
	}
	return uint64(max(c.Width(typ)/8, 1))
}

func (c *checker) rows(matrix ir.ID) int { return c.Components(c.Arg(matrix, 0)) }

func (c *checker) columns(matrix ir.ID) int { return int(c.Arg(matrix, 1)) }

// dataType returns what a variable holds; zero for an untyped one that does not say.
func (c *checker) dataType(variable ir.ID) ir.ID {
	if c.Op(variable) == grammar.OpUntypedVariableKHR {
		return c.Arg(variable, 1)
	}
	return c.Pointee(c.Type(variable))
}

func (c *checker) classOf(variable ir.ID) grammar.StorageClass {
	return grammar.StorageClass(c.Arg(variable, 0))
}

func (c *checker) pointsInto(address ir.ID, class grammar.StorageClass) bool {
	return address != 0 && c.StorageClass(c.Type(address)) == class
}
