package validate

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

func isNonSemantic(c *checker, imported ir.ID) bool {
	return hasPrefix(c.Args(imported), "NonSemantic.")
}

// isDebugInfo reports whether an instruction is an extended one that has no effect on execution.
func isDebugInfo(c *checker, id ir.ID) bool {
	if op := c.Op(id); op != grammar.OpExtInst && op != grammar.OpExtInstWithForwardRefsKHR || int(c.Arg(id, 0)) >= c.Len() {
		return false
	}
	imported := c.Arg(id, 0)
	return isNonSemantic(c, imported) || describesSource(c, imported)
}

// describesSource reports whether a set is one of debug information, which may stand among variables and phis.
func describesSource(c *checker, imported ir.ID) bool {
	name := c.Args(imported)
	return hasPrefix(name, "NonSemantic.Shader.DebugInfo.") || hasPrefix(name, "OpenCL.DebugInfo.") || hasPrefix(name, "DebugInfo")
}

func checkImportSet(c *checker) {
	if isNonSemantic(c, c.inst) {
		c.require(c.Version >= grammar.V1_6 || c.hasExtension("SPV_KHR_non_semantic_info"),
			"before SPIR-V 1.6, a non-semantic set needs the extension SPV_KHR_non_semantic_info")
	} else {
		c.require(c.ExtSet(c.inst) != nil, "the extended instruction set is unknown")
	}
}

func checkExtended(c *checker) {
	imported := c.args[0]
	c.require(c.defs[imported].role == roleOther, "the set is not imported")
	set := c.ExtSet(c.wantOp(0, grammar.OpExtInstImport))
	var r *rule
	switch op := grammar.ExtOp(c.args[1]); {
	case set.IsGLSL():
		known := set.Instruction(op)
		c.require(known != nil && len(known.Operands) == len(c.args)-2, "the operands do not fit the extended instruction")
		r = glslRules[op]
		if op >= grammar.GLSLInterpolateAtCentroid && op <= grammar.GLSLInterpolateAtOffset {
			c.need("interpolation", grammar.CapabilityInterpolationFunction)
		}
	case set != nil && set.Name == grammar.SetOpenCL:
		r = openCLRule(op)
	case isDebugInfo(c, c.inst):
		checkNonSemantic(c)
		return
	default:
		r = &vendorFunction
	}
	c.require(c.op == grammar.OpExtInst, "only a non-semantic instruction can refer forward")
	c.require(c.block != 0, "only non-semantic instructions can stand outside a function")
	kinds := c.Kinds(c.inst)[2:]
	c.args, c.rule = c.args[2:], &anyValues
	for n, id := range c.args {
		if kinds[n].IsID() {
			c.reference(n, id)
		}
	}
	c.apply(r)
	c.rule = &anyDefined // a void result is the set's business
}

func checkNonSemantic(c *checker) {
	op, describes := c.DebugOp(c.inst)
	if describes {
		checkDebugPlacement(c, op)
		c.described = append(c.described, c.inst)
	}
	if !isNonSemantic(c, c.args[0]) || c.op == grammar.OpExtInstWithForwardRefsKHR && (!describes || mayReferForward(op)) {
		c.late = append(c.late, c.inst)
		return
	}
	c.rule = &anyDefined
	for n, id := range c.Refs(c.inst) {
		c.reference(n, id)
		c.require(c.defs[id].block == 0 || !c.IsDebugInfo(id), "a debug instruction inside a function has no result to refer to")
	}
}

var (
	vendorFunction    = rule{result: want(classEncoded)}
	floatFunction     = rule{result: floats, rest: sameAsResult}
	transcendental    = rule{result: floats | bits16&bits32, rest: sameAsResult}
	integerFunction   = rule{result: ints, rest: ints | countOfResult | widthOfResult}
	findBit           = rule{result: ints | bits32, rest: ints | countOfResult | widthOfResult}
	distance          = rule{result: aFloat, rest: floats | componentOfResult | sameAsFirst}
	pack2, unpack2    = rule{result: i32, rest: vec2}, rule{result: vec2, rest: i32}
	pack4, unpack4    = rule{result: i32, rest: vec4}, rule{result: vec4, rest: i32}
	sameIntegers      = rule{result: ints, rest: sameAsResult}
	floatAndInteger   = rule{result: floats, operands: []want{sameAsResult, ints | countOfResult}}
	floatThenAPointer = rule{result: floats, operands: []want{sameAsResult, pointer}}
)

var glslRules = [...]*rule{
	grammar.GLSLRound: &floatFunction, grammar.GLSLRoundEven: &floatFunction, grammar.GLSLTrunc: &floatFunction, grammar.GLSLFAbs: &floatFunction,
	grammar.GLSLFSign: &floatFunction, grammar.GLSLFloor: &floatFunction, grammar.GLSLCeil: &floatFunction, grammar.GLSLFract: &floatFunction,
	grammar.GLSLSqrt: &floatFunction, grammar.GLSLInverseSqrt: &floatFunction, grammar.GLSLFMin: &floatFunction, grammar.GLSLFMax: &floatFunction,
	grammar.GLSLFClamp: &floatFunction, grammar.GLSLFMix: &floatFunction, grammar.GLSLStep: &floatFunction, grammar.GLSLSmoothStep: &floatFunction,
	grammar.GLSLFma: &floatFunction, grammar.GLSLNormalize: &floatFunction, grammar.GLSLFaceForward: &floatFunction, grammar.GLSLReflect: &floatFunction,
	grammar.GLSLNMin: &floatFunction, grammar.GLSLNMax: &floatFunction, grammar.GLSLNClamp: &floatFunction,

	grammar.GLSLRadians: &transcendental, grammar.GLSLDegrees: &transcendental, grammar.GLSLSin: &transcendental, grammar.GLSLCos: &transcendental,
	grammar.GLSLTan: &transcendental, grammar.GLSLAsin: &transcendental, grammar.GLSLAcos: &transcendental, grammar.GLSLAtan: &transcendental,
	grammar.GLSLSinh: &transcendental, grammar.GLSLCosh: &transcendental, grammar.GLSLTanh: &transcendental, grammar.GLSLAsinh: &transcendental,
	grammar.GLSLAcosh: &transcendental, grammar.GLSLAtanh: &transcendental, grammar.GLSLAtan2: &transcendental, grammar.GLSLPow: &transcendental,
	grammar.GLSLExp: &transcendental, grammar.GLSLLog: &transcendental, grammar.GLSLExp2: &transcendental, grammar.GLSLLog2: &transcendental,

	grammar.GLSLSAbs: &integerFunction, grammar.GLSLSSign: &integerFunction, grammar.GLSLUMin: &integerFunction, grammar.GLSLSMin: &integerFunction,
	grammar.GLSLUMax: &integerFunction, grammar.GLSLSMax: &integerFunction, grammar.GLSLUClamp: &integerFunction, grammar.GLSLSClamp: &integerFunction,
	grammar.GLSLFindILsb: &integerFunction, grammar.GLSLFindSMsb: &findBit, grammar.GLSLFindUMsb: &findBit,

	grammar.GLSLPackSnorm4x8: &pack4, grammar.GLSLPackUnorm4x8: &pack4, grammar.GLSLUnpackSnorm4x8: &unpack4, grammar.GLSLUnpackUnorm4x8: &unpack4,
	grammar.GLSLPackSnorm2x16: &pack2, grammar.GLSLPackUnorm2x16: &pack2, grammar.GLSLPackHalf2x16: &pack2,
	grammar.GLSLUnpackSnorm2x16: &unpack2, grammar.GLSLUnpackUnorm2x16: &unpack2, grammar.GLSLUnpackHalf2x16: &unpack2,
	grammar.GLSLPackDouble2x32:   {result: aFloat | bits64, rest: ivec2},
	grammar.GLSLUnpackDouble2x32: {result: ivec2, rest: aFloat | bits64},

	grammar.GLSLDeterminant:   {result: aFloat, rest: matrix | componentOfResult, check: checkSquare},
	grammar.GLSLMatrixInverse: {result: float | matrix, rest: sameAsResult, check: checkSquare},
	grammar.GLSLModf:          {result: floats, operands: []want{sameAsResult, pointerTo | sameAsResult}},
	grammar.GLSLModfStruct:    {rest: floats, check: checkTwinResult},
	grammar.GLSLFrexp:         {result: floats, operands: []want{sameAsResult, pointerTo | ints | bits16&bits32 | countOfResult}},
	grammar.GLSLFrexpStruct:   {rest: floats, check: checkFrexpStruct},
	grammar.GLSLLdexp:         &floatAndInteger,
	grammar.GLSLLength:        &distance,
	grammar.GLSLDistance:      &distance,
	grammar.GLSLCross:         {result: float | vector | three, rest: sameAsResult},
	grammar.GLSLRefract:       {result: floats, operands: []want{sameAsResult, sameAsResult, aFloat}},
	grammar.GLSLIMix:          &reserved,

	grammar.GLSLInterpolateAtCentroid: {result: floats | bits32, operands: []want{pointerTo | sameAsResult}, limit: &inFragment, check: checkInterpolant},
	grammar.GLSLInterpolateAtSample:   {result: floats | bits32, operands: []want{pointerTo | sameAsResult, i32}, limit: &inFragment, check: checkInterpolant},
	grammar.GLSLInterpolateAtOffset:   {result: floats | bits32, operands: []want{pointerTo | sameAsResult, vec2}, limit: &inFragment, check: checkInterpolant},
}

func checkFrexpStruct(c *checker) {
	fraction, exponent := resultPair(c)
	c.sameType("the result's first member", c.argType(0), fraction)
	c.require(c.is(exponent, ints|bits16&bits32) && c.sameCount(exponent, fraction),
		"the result's second member has a 32-bit integer for each component")
}

func checkInterpolant(c *checker) {
	c.require(c.pointsInto(c.args[0], grammar.StorageClassInput), "the interpolant is an Input")
}

// openCLRule goes by the ranges in which OpenCL.std numbers its families of functions.
func openCLRule(op grammar.ExtOp) *rule {
	switch op {
	case grammar.OpenCLLdexp, grammar.OpenCLPown, grammar.OpenCLRootn:
		return &floatAndInteger
	case grammar.OpenCLFract, grammar.OpenCLModf, grammar.OpenCLSincos, grammar.OpenCLFrexp, grammar.OpenCLLgammaR:
		return &floatThenAPointer
	case grammar.OpenCLLength, grammar.OpenCLDistance, grammar.OpenCLFastLength, grammar.OpenCLFastDistance:
		return &distance
	case grammar.OpenCLIlogb, grammar.OpenCLNan, grammar.OpenCLRemquo, grammar.OpenCLUUpsample, grammar.OpenCLSUpsample:
		return &anyValues
	}
	switch {
	case op <= grammar.OpenCLFastNormalize:
		return &floatFunction
	case op <= grammar.OpenCLUMul24 || op >= grammar.OpenCLUAbs:
		return &sameIntegers
	}
	return &anyValues
}

// checkDebugPlacement checks that an instruction of NonSemantic.Shader.DebugInfo stands where its kind does.
func checkDebugPlacement(c *checker, op grammar.ExtOp) {
	c.wantResult(void)
	switch op {
	case grammar.ShaderDebugFunctionDefinition:
		c.require(c.block == c.firstBlock && int(c.args[3]) < c.Len() && c.Op(c.args[3]) == grammar.OpFunction && c.defs[c.args[3]].role == roleFunction && c.function == &c.functions[c.defs[c.args[3]].block],
			"DebugFunctionDefinition stands in the first block of the function that it names")
	case grammar.ShaderDebugScope, grammar.ShaderDebugNoScope, grammar.ShaderDebugLine, grammar.ShaderDebugNoLine, grammar.ShaderDebugDeclare, grammar.ShaderDebugValue:
		c.require(c.function != nil, "this debug instruction can stand only in a function")
	default:
		c.require(c.function == nil || c.ExtSet(c.args[0]).Instruction(op) == nil, "this debug instruction can stand only before the functions")
	}
}
