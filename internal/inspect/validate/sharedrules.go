package validate

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// ruleOf returns the opcode's row of the table or, for a vendor's that has none, a lenient one.
func (c *checker) ruleOf(op grammar.Op) *rule {
	if int(op) < len(c.rules) && c.rules[op] != nil {
		return c.rules[op]
	}
	return lenientRule(op)
}

func lenientRule(op grammar.Op) *rule {
	switch {
	case ir.IsType(op):
		return &vendorType
	case ir.SectionOf(op) != ir.Globals:
		return &noOperandRules
	}
	return &vendorInstruction
}

// The rules that check little or nothing.
var (
	anyValues         = rule{}
	anyDefined        = rule{refs: defined}
	noOperandRules    = rule{place: structural, refs: deferred}
	vendorType        = rule{place: global, refs: defined, check: checkPlainType}
	vendorInstruction = rule{place: anywhere, refs: defined}
	reserved          = rule{check: func(c *checker) { c.fail("the instruction is reserved") }}
)

// The rules that several opcodes share.
var (
	handleType      = rule{place: global, check: checkHandleType}
	nullableType    = rule{place: global, check: checkNullableType}
	boolConstant    = rule{result: aBool, place: global}
	discard         = rule{limit: &inFragment}
	cast            = rule{result: pointer, operands: []want{pointer}, check: checkGenericCast}
	intArithmetic   = rule{result: integer | elementwise, rest: integer | elementwise | countOfResult | widthOfResult}
	floatArithmetic = rule{result: float | elementwise, rest: elementwise | componentOfResult | countOfResult}
	extendedResult  = rule{rest: uints | sameAsFirst, check: checkTwinResult}
	anyIntegers     = rule{result: ints, rest: ints}
	shift           = rule{result: ints, operands: []want{ints | countOfResult | widthOfResult, ints | countOfResult}}
	derivative      = rule{result: floats | bits32, operands: []want{sameAsResult}, limit: &needsDerivatives}
	logic           = rule{result: bools, rest: sameAsResult}
	intComparison   = rule{result: bools, rest: ints | countOfResult | widthOfFirst}
	floatComparison = rule{result: bools, rest: floats | countOfResult | sameAsFirst}
	blockMatch      = rule{result: numbers, operands: []want{aSampledImage, ints, aSampledImage, ints, ints}, check: checkImageProcessing}
	intAtomic       = rule{result: anInt, operands: []want{pointer, memoryScope, semantics, sameAsResult}, check: checkAtomic}
	floatAtomic     = rule{result: floats, operands: []want{pointer, memoryScope, semantics, sameAsResult}, check: checkAtomic}
	vote            = rule{result: aBool, operands: []want{executionScope, aBool}}
	intGroup        = rule{result: ints, operands: []want{executionScope, 0, sameAsResult}}
	floatGroup      = rule{result: floats, operands: []want{executionScope, 0, sameAsResult}}
	boolGroup       = rule{result: bools, operands: []want{executionScope, 0, sameAsResult}}
	exchange        = rule{result: primitive, operands: []want{executionScope, sameAsResult, aUint}}
	intReduction    = rule{result: ints, operands: []want{executionScope, 0, sameAsResult}, check: checkReduction}
	floatReduction  = rule{result: floats, operands: []want{executionScope, 0, sameAsResult}, check: checkReduction}
	boolReduction   = rule{result: bools, operands: []want{executionScope, 0, sameAsResult}, check: checkReduction}
	subgroupVote    = rule{result: aBool, operands: []want{aBool}}
	kernelQuery     = rule{result: anInt, operands: []want{something, 0, pointer, anInt, anInt}, refs: defined, check: checkInvoked}
	kernelSize      = rule{result: anInt, operands: []want{0, pointer, anInt, anInt}, refs: defined, check: checkInvoked}
	setLayout       = rule{result: tensorLayout, operands: []want{sameAsResult}, rest: i32, check: checkPerDimension}
	setView         = rule{result: tensorView, operands: []want{sameAsResult}, rest: i32, check: checkPerDimension}
	queryBool       = rule{result: aBool, operands: []want{rayQuery, i32 | constant}}
	queryInt        = rule{result: i32, operands: []want{rayQuery, i32 | constant}}
	queryFloat      = rule{result: f32, operands: []want{rayQuery, i32 | constant}}
	queryVector     = rule{result: vec3, operands: []want{rayQuery, i32 | constant}}
	hitBool         = rule{result: aBool, operands: []want{hitObject}, limit: &inTracers}
	hitInt          = rule{result: i32, operands: []want{hitObject}, limit: &inTracers}
	hitFloat        = rule{result: f32, operands: []want{hitObject}, limit: &inTracers}
	hitVector       = rule{result: vec3, operands: []want{hitObject}, limit: &inTracers}
	hitMatrix       = rule{result: mat4x3, operands: []want{hitObject}, check: checkTransform, limit: &inTracers}
)
