package printer

import "github.com/goshade/goshade/internal/spv/grammar"

// Common returns the row that languages like C share for an opcode, or a zero Op. The operators are
// right for scalars. For vectors and matrices, each language must check that they mean the same.
func Common(op grammar.Op) Op {
	switch {
	case int(op) < len(common):
		return common[op]
	case op == grammar.OpCompositeConstructReplicateEXT:
		return Op{Form: Core}
	case op == grammar.OpTerminateInvocation:
		return common[grammar.OpKill]
	}
	return Op{}
}

var common = [...]Op{
	grammar.OpUndef:                {Form: Core},
	grammar.OpFunctionCall:         {Form: Core},
	grammar.OpLoad:                 {Form: Core},
	grammar.OpStore:                {Form: Core},
	grammar.OpAccessChain:          {Form: Core},
	grammar.OpInBoundsAccessChain:  {Form: Core},
	grammar.OpCopyObject:           {Form: Core},
	grammar.OpVectorExtractDynamic: {Form: Core},
	grammar.OpVectorInsertDynamic:  {Form: Core, Flags: Statement},
	grammar.OpVectorShuffle:        {Form: Core},
	grammar.OpCompositeConstruct:   {Form: Core},
	grammar.OpCompositeExtract:     {Form: Core},
	grammar.OpCompositeInsert:      {Form: Core, Flags: Statement},
	grammar.OpSelect:               {Form: Core}, // ?:
	// Only between integers that differ in signedness alone; see IsSignCast.
	grammar.OpBitcast: {Form: Core},

	grammar.OpConvertFToU: {"$T($0)", Template, Postfix, Unsigned, 0},
	grammar.OpConvertFToS: {"$T($0)", Template, Postfix, Signed, 0},
	grammar.OpConvertSToF: {"$T($0)", Template, Postfix, Signed, 0},
	grammar.OpConvertUToF: {"$T($0)", Template, Postfix, Unsigned, 0},
	grammar.OpUConvert:    {"$T($0)", Template, Postfix, Unsigned, 0},
	grammar.OpSConvert:    {"$T($0)", Template, Postfix, Signed, 0},
	grammar.OpFConvert:    {"$T($0)", Template, Postfix, AsIs, 0},

	grammar.OpSNegate:           {"-", Prefix, Unary, Signed, 0},
	grammar.OpFNegate:           {"-", Prefix, Unary, AsIs, 0},
	grammar.OpIAdd:              {"+", Infix, Additive, Same, Compound},
	grammar.OpFAdd:              {"+", Infix, Additive, AsIs, Compound},
	grammar.OpISub:              {"-", Infix, Additive, Same, Compound},
	grammar.OpFSub:              {"-", Infix, Additive, AsIs, Compound},
	grammar.OpIMul:              {"*", Infix, Multiplicative, Same, Compound},
	grammar.OpFMul:              {"*", Infix, Multiplicative, AsIs, Compound},
	grammar.OpUDiv:              {"/", Infix, Multiplicative, Unsigned, Compound},
	grammar.OpSDiv:              {"/", Infix, Multiplicative, Signed, Compound},
	grammar.OpFDiv:              {"/", Infix, Multiplicative, AsIs, Compound},
	grammar.OpUMod:              {"%", Infix, Multiplicative, Unsigned, Compound},
	grammar.OpSRem:              {"%", Infix, Multiplicative, Signed, Compound},
	grammar.OpVectorTimesScalar: {"*", Infix, Multiplicative, AsIs, Compound},
	grammar.OpMatrixTimesScalar: {"*", Infix, Multiplicative, AsIs, Compound},
	grammar.OpVectorTimesMatrix: {"*", Infix, Multiplicative, AsIs, 0},
	grammar.OpMatrixTimesVector: {"*", Infix, Multiplicative, AsIs, 0},
	grammar.OpMatrixTimesMatrix: {"*", Infix, Multiplicative, AsIs, 0},
	grammar.OpTranspose:         {Text: "transpose"},
	grammar.OpDot:               {Text: "dot"},
	grammar.OpAny:               {Text: "any"},
	grammar.OpAll:               {Text: "all"},

	grammar.OpLogicalEqual:    {"==", Infix, Comparison, AsIs, 0},
	grammar.OpLogicalNotEqual: {"!=", Infix, Comparison, AsIs, 0},
	grammar.OpLogicalOr:       {"||", Infix, Or, AsIs, 0},
	grammar.OpLogicalAnd:      {"&&", Infix, And, AsIs, 0},
	grammar.OpLogicalNot:      {"!", Prefix, Unary, AsIs, 0},

	grammar.OpIEqual:            {"==", Infix, Comparison, Same, 0},
	grammar.OpINotEqual:         {"!=", Infix, Comparison, Same, 0},
	grammar.OpUGreaterThan:      {">", Infix, Comparison, Unsigned, 0},
	grammar.OpSGreaterThan:      {">", Infix, Comparison, Signed, 0},
	grammar.OpUGreaterThanEqual: {">=", Infix, Comparison, Unsigned, 0},
	grammar.OpSGreaterThanEqual: {">=", Infix, Comparison, Signed, 0},
	grammar.OpULessThan:         {"<", Infix, Comparison, Unsigned, 0},
	grammar.OpSLessThan:         {"<", Infix, Comparison, Signed, 0},
	grammar.OpULessThanEqual:    {"<=", Infix, Comparison, Unsigned, 0},
	grammar.OpSLessThanEqual:    {"<=", Infix, Comparison, Signed, 0},

	grammar.OpFOrdEqual:              {"==", Infix, Comparison, AsIs, 0},
	grammar.OpFUnordNotEqual:         {"!=", Infix, Comparison, AsIs, 0},
	grammar.OpFOrdLessThan:           {"<", Infix, Comparison, AsIs, 0},
	grammar.OpFOrdGreaterThan:        {">", Infix, Comparison, AsIs, 0},
	grammar.OpFOrdLessThanEqual:      {"<=", Infix, Comparison, AsIs, 0},
	grammar.OpFOrdGreaterThanEqual:   {">=", Infix, Comparison, AsIs, 0},
	grammar.OpFUnordLessThan:         {"!($c0 >= $c1)", Template, Unary, AsIs, 0},
	grammar.OpFUnordGreaterThan:      {"!($c0 <= $c1)", Template, Unary, AsIs, 0},
	grammar.OpFUnordLessThanEqual:    {"!($c0 > $c1)", Template, Unary, AsIs, 0},
	grammar.OpFUnordGreaterThanEqual: {"!($c0 < $c1)", Template, Unary, AsIs, 0},
	grammar.OpFOrdNotEqual:           {"$c0 > $c1 || $c1 > $c0", Template, Or, AsIs, 0},
	grammar.OpFUnordEqual:            {"!($c0 > $c1 || $c1 > $c0)", Template, Unary, AsIs, 0},

	grammar.OpShiftRightLogical:    {">>", Infix, Shift, Unsigned, Compound | AnyRight},
	grammar.OpShiftRightArithmetic: {">>", Infix, Shift, Signed, Compound | AnyRight},
	grammar.OpShiftLeftLogical:     {"<<", Infix, Shift, Same, Compound | AnyRight},
	grammar.OpBitwiseOr:            {"|", Infix, Bitwise, Same, Compound},
	grammar.OpBitwiseXor:           {"^", Infix, Bitwise, Same, Compound},
	grammar.OpBitwiseAnd:           {"&", Infix, Bitwise, Same, Compound},
	grammar.OpNot:                  {"~", Prefix, Unary, Same, 0},

	grammar.OpKill:        {"discard", Template, Postfix, AsIs, 0},
	grammar.OpReturn:      {Form: Core},
	grammar.OpReturnValue: {Form: Core},
	grammar.OpUnreachable: {Form: Core}, // a return
}
