package eval

import (
	"math"
	"math/bits"

	"github.com/goshade/goshade/internal/spv/grammar"
)

// core holds the core instructions that work on each component alone.
var core = [...]primitive{
	grammar.OpConvertFToU:   {arity: 1, bits: floatToUnsigned},
	grammar.OpConvertFToS:   {arity: 1, loop: floatToInt32, bits: floatToSigned},
	grammar.OpConvertSToF:   {arity: 1, loop: int32ToFloat, bits: signedToFloat},
	grammar.OpConvertUToF:   {arity: 1, loop: uint32ToFloat, bits: unsignedToFloat},
	grammar.OpUConvert:      {arity: 1, bits: func(_, _ Scalar, a, _, _ uint64) uint64 { return a }},
	grammar.OpSConvert:      {arity: 1, bits: func(s, _ Scalar, a, _, _ uint64) uint64 { return uint64(s.Signed(a)) }},
	grammar.OpFConvert:      {arity: 1, real: func(a, _, _ float64) float64 { return a }},
	grammar.OpQuantizeToF16: {arity: 1, real: func(a, _, _ float64) float64 { return quantize(a) }},

	grammar.OpSNegate: {arity: 1, bits: func(_, _ Scalar, a, _, _ uint64) uint64 { return -a }},
	grammar.OpIAdd:    {arity: 2, loop: addInt32, bits: func(_, _ Scalar, a, b, _ uint64) uint64 { return a + b }},
	grammar.OpISub:    {arity: 2, loop: subInt32, bits: func(_, _ Scalar, a, b, _ uint64) uint64 { return a - b }},
	grammar.OpIMul:    {arity: 2, loop: mulInt32, bits: func(_, _ Scalar, a, b, _ uint64) uint64 { return a * b }},
	grammar.OpUDiv:    {arity: 2, loop: divUint32, bits: unsignedQuotient},
	grammar.OpSDiv:    {arity: 2, loop: divInt32, bits: signedQuotient},
	grammar.OpUMod:    {arity: 2, loop: modUint32, bits: unsignedRemainder},
	grammar.OpSRem:    {arity: 2, bits: signedRemainder},
	grammar.OpSMod:    {arity: 2, loop: modInt32, bits: signedModulus},

	grammar.OpFNegate: {arity: 1, loop: negate32, bits: func(s, _ Scalar, a, _, _ uint64) uint64 { return a ^ s.signBit() }},
	grammar.OpFAdd:    {arity: 2, loop: add32, real: func(a, b, _ float64) float64 { return a + b }},
	grammar.OpFSub:    {arity: 2, loop: sub32, real: func(a, b, _ float64) float64 { return a - b }},
	grammar.OpFMul:    {arity: 2, loop: mul32, real: func(a, b, _ float64) float64 { return a * b }},
	grammar.OpFDiv:    {arity: 2, loop: div32, real: func(a, b, _ float64) float64 { return a / b }},

	grammar.OpIsNan:                  {arity: 1, test: func(a, _ float64) bool { return math.IsNaN(a) }},
	grammar.OpIsInf:                  {arity: 1, test: func(a, _ float64) bool { return math.IsInf(a, 0) }},
	grammar.OpIsFinite:               {arity: 1, test: func(a, _ float64) bool { return math.Abs(a) <= math.MaxFloat64 }},
	grammar.OpOrdered:                {arity: 2, test: func(a, b float64) bool { return !math.IsNaN(a) && !math.IsNaN(b) }},
	grammar.OpUnordered:              {arity: 2, loop: unordered32, test: func(a, b float64) bool { return math.IsNaN(a) || math.IsNaN(b) }},
	grammar.OpFOrdEqual:              {arity: 2, loop: equal32, test: func(a, b float64) bool { return a == b }},
	grammar.OpFUnordEqual:            {arity: 2, test: func(a, b float64) bool { return !(a < b || a > b) }},
	grammar.OpFOrdNotEqual:           {arity: 2, test: func(a, b float64) bool { return a < b || a > b }},
	grammar.OpFUnordNotEqual:         {arity: 2, loop: unequal32, test: func(a, b float64) bool { return a != b }},
	grammar.OpFOrdLessThan:           {arity: 2, loop: less32, test: func(a, b float64) bool { return a < b }},
	grammar.OpFUnordLessThan:         {arity: 2, test: func(a, b float64) bool { return !(a >= b) }},
	grammar.OpFOrdGreaterThan:        {arity: 2, loop: greater32, test: func(a, b float64) bool { return a > b }},
	grammar.OpFUnordGreaterThan:      {arity: 2, test: func(a, b float64) bool { return !(a <= b) }},
	grammar.OpFOrdLessThanEqual:      {arity: 2, loop: atMost32, test: func(a, b float64) bool { return a <= b }},
	grammar.OpFUnordLessThanEqual:    {arity: 2, test: func(a, b float64) bool { return !(a > b) }},
	grammar.OpFOrdGreaterThanEqual:   {arity: 2, loop: atLeast32, test: func(a, b float64) bool { return a >= b }},
	grammar.OpFUnordGreaterThanEqual: {arity: 2, test: func(a, b float64) bool { return !(a < b) }},

	grammar.OpLogicalEqual:    {arity: 2, loop: same, anyWidth: true, bits: func(_, _ Scalar, a, b, _ uint64) uint64 { return truth(a == b) }},
	grammar.OpLogicalNotEqual: {arity: 2, loop: xor, anyWidth: true, bits: func(_, _ Scalar, a, b, _ uint64) uint64 { return a ^ b }},
	grammar.OpLogicalOr:       {arity: 2, loop: or, anyWidth: true, bits: func(_, _ Scalar, a, b, _ uint64) uint64 { return a | b }},
	grammar.OpLogicalAnd:      {arity: 2, loop: and, anyWidth: true, bits: func(_, _ Scalar, a, b, _ uint64) uint64 { return a & b }},
	grammar.OpLogicalNot:      {arity: 1, loop: not, anyWidth: true, bits: func(_, _ Scalar, a, _, _ uint64) uint64 { return a ^ 1 }},
	grammar.OpSelect:          {arity: 3, loop: selection, anyWidth: true, bits: func(_, _ Scalar, a, b, c uint64) uint64 { return pick(a != 0, b, c) }},

	grammar.OpIEqual:            {arity: 2, loop: same, anyWidth: true, bits: func(_, _ Scalar, a, b, _ uint64) uint64 { return truth(a == b) }},
	grammar.OpINotEqual:         {arity: 2, loop: different, anyWidth: true, bits: func(_, _ Scalar, a, b, _ uint64) uint64 { return truth(a != b) }},
	grammar.OpULessThan:         {arity: 2, loop: below, anyWidth: true, bits: func(_, _ Scalar, a, b, _ uint64) uint64 { return truth(a < b) }},
	grammar.OpUGreaterThan:      {arity: 2, loop: above, anyWidth: true, bits: func(_, _ Scalar, a, b, _ uint64) uint64 { return truth(a > b) }},
	grammar.OpULessThanEqual:    {arity: 2, loop: notAbove, anyWidth: true, bits: func(_, _ Scalar, a, b, _ uint64) uint64 { return truth(a <= b) }},
	grammar.OpUGreaterThanEqual: {arity: 2, loop: notBelow, anyWidth: true, bits: func(_, _ Scalar, a, b, _ uint64) uint64 { return truth(a >= b) }},
	grammar.OpSLessThan:         {arity: 2, loop: lessInt32, bits: func(s, _ Scalar, a, b, _ uint64) uint64 { return truth(s.Signed(a) < s.Signed(b)) }},
	grammar.OpSGreaterThan:      {arity: 2, loop: greaterInt32, bits: func(s, _ Scalar, a, b, _ uint64) uint64 { return truth(s.Signed(a) > s.Signed(b)) }},
	grammar.OpSLessThanEqual:    {arity: 2, loop: atMostInt32, bits: func(s, _ Scalar, a, b, _ uint64) uint64 { return truth(s.Signed(a) <= s.Signed(b)) }},
	grammar.OpSGreaterThanEqual: {arity: 2, loop: atLeastInt32, bits: func(s, _ Scalar, a, b, _ uint64) uint64 { return truth(s.Signed(a) >= s.Signed(b)) }},

	grammar.OpShiftRightLogical:    {arity: 2, loop: shiftRight32, bits: func(s, _ Scalar, a, b, _ uint64) uint64 { return a >> s.count(b) }},
	grammar.OpShiftRightArithmetic: {arity: 2, loop: shiftRightInt32, bits: func(s, _ Scalar, a, b, _ uint64) uint64 { return uint64(s.Signed(a) >> s.count(b)) }},
	grammar.OpShiftLeftLogical:     {arity: 2, loop: shiftLeft32, bits: func(s, _ Scalar, a, b, _ uint64) uint64 { return a << s.count(b) }},
	grammar.OpBitwiseOr:            {arity: 2, loop: or, anyWidth: true, bits: func(_, _ Scalar, a, b, _ uint64) uint64 { return a | b }},
	grammar.OpBitwiseXor:           {arity: 2, loop: xor, anyWidth: true, bits: func(_, _ Scalar, a, b, _ uint64) uint64 { return a ^ b }},
	grammar.OpBitwiseAnd:           {arity: 2, loop: and, anyWidth: true, bits: func(_, _ Scalar, a, b, _ uint64) uint64 { return a & b }},
	grammar.OpNot:                  {arity: 1, bits: func(_, _ Scalar, a, _, _ uint64) uint64 { return ^a }},
	grammar.OpBitFieldSExtract:     {arity: 3, bits: signedField},
	grammar.OpBitFieldUExtract:     {arity: 3, bits: func(_, _ Scalar, a, b, c uint64) uint64 { return a >> b & (1<<c - 1) }},
	grammar.OpBitReverse:           {arity: 1, bits: func(s, _ Scalar, a, _, _ uint64) uint64 { return bits.Reverse64(a) >> (64 - s.Bits()) }},
	grammar.OpBitCount:             {arity: 1, bits: func(_, _ Scalar, a, _, _ uint64) uint64 { return uint64(bits.OnesCount64(a)) }},
}

// glsl holds those of GLSL.std.450.
var glsl = [...]primitive{
	grammar.GLSLRound:     {arity: 1, real: func(a, _, _ float64) float64 { return math.RoundToEven(a) }},
	grammar.GLSLRoundEven: {arity: 1, real: func(a, _, _ float64) float64 { return math.RoundToEven(a) }},
	grammar.GLSLTrunc:     {arity: 1, real: func(a, _, _ float64) float64 { return math.Trunc(a) }},
	grammar.GLSLFloor:     {arity: 1, loop: floor32, real: func(a, _, _ float64) float64 { return math.Floor(a) }},
	grammar.GLSLCeil:      {arity: 1, real: func(a, _, _ float64) float64 { return math.Ceil(a) }},
	grammar.GLSLFract:     {arity: 1, loop: fract32, real: func(a, _, _ float64) float64 { return a - math.Floor(a) }},
	grammar.GLSLFAbs:      {arity: 1, loop: abs32, bits: func(s, _ Scalar, a, _, _ uint64) uint64 { return a &^ s.signBit() }},
	grammar.GLSLSAbs:      {arity: 1, bits: func(s, _ Scalar, a, _, _ uint64) uint64 { return pick(s.Signed(a) < 0, -a, a) }},
	grammar.GLSLFSign:     {arity: 1, real: func(a, _, _ float64) float64 { return float64(truth(a > 0)) - float64(truth(a < 0)) }},
	grammar.GLSLSSign:     {arity: 1, bits: func(s, _ Scalar, a, _, _ uint64) uint64 { return truth(s.Signed(a) > 0) - truth(s.Signed(a) < 0) }},

	grammar.GLSLRadians: {arity: 1, real: func(a, _, _ float64) float64 { return a * (math.Pi / 180) }},
	grammar.GLSLDegrees: {arity: 1, real: func(a, _, _ float64) float64 { return a * (180 / math.Pi) }},
	grammar.GLSLSin:     {arity: 1, single: sine, real: func(a, _, _ float64) float64 { return math.Sin(a) }},
	grammar.GLSLCos:     {arity: 1, single: cosine, real: func(a, _, _ float64) float64 { return math.Cos(a) }},
	grammar.GLSLTan:     {arity: 1, real: func(a, _, _ float64) float64 { return math.Tan(a) }},
	grammar.GLSLAsin:    {arity: 1, real: func(a, _, _ float64) float64 { return math.Asin(a) }},
	grammar.GLSLAcos:    {arity: 1, real: func(a, _, _ float64) float64 { return math.Acos(a) }},
	grammar.GLSLAtan:    {arity: 1, real: func(a, _, _ float64) float64 { return math.Atan(a) }},
	grammar.GLSLSinh:    {arity: 1, real: func(a, _, _ float64) float64 { return math.Sinh(a) }},
	grammar.GLSLCosh:    {arity: 1, real: func(a, _, _ float64) float64 { return math.Cosh(a) }},
	grammar.GLSLTanh:    {arity: 1, real: func(a, _, _ float64) float64 { return math.Tanh(a) }},
	grammar.GLSLAsinh:   {arity: 1, real: func(a, _, _ float64) float64 { return math.Asinh(a) }},
	grammar.GLSLAcosh:   {arity: 1, real: func(a, _, _ float64) float64 { return math.Acosh(a) }},
	grammar.GLSLAtanh:   {arity: 1, real: func(a, _, _ float64) float64 { return math.Atanh(a) }},
	grammar.GLSLAtan2:   {arity: 2, real: func(a, b, _ float64) float64 { return math.Atan2(a, b) }},

	grammar.GLSLPow:         {arity: 2, single: power, real: func(a, b, _ float64) float64 { return math.Pow(a, b) }},
	grammar.GLSLExp:         {arity: 1, single: naturalPower, real: func(a, _, _ float64) float64 { return math.Exp(a) }},
	grammar.GLSLLog:         {arity: 1, single: naturalLogarithm, real: func(a, _, _ float64) float64 { return math.Log(a) }},
	grammar.GLSLExp2:        {arity: 1, single: binaryPower, real: func(a, _, _ float64) float64 { return math.Exp2(a) }},
	grammar.GLSLLog2:        {arity: 1, single: binaryLogarithm, real: func(a, _, _ float64) float64 { return math.Log2(a) }},
	grammar.GLSLSqrt:        {arity: 1, loop: sqrt32, real: func(a, _, _ float64) float64 { return math.Sqrt(a) }},
	grammar.GLSLInverseSqrt: {arity: 1, loop: inverseSqrt32, real: func(a, _, _ float64) float64 { return 1 / math.Sqrt(a) }},

	grammar.GLSLFMin: {arity: 2, loop: min32, real: func(a, b, _ float64) float64 { return least(a, b) }},
	grammar.GLSLNMin: {arity: 2, loop: min32, real: func(a, b, _ float64) float64 { return least(a, b) }},
	grammar.GLSLFMax: {arity: 2, loop: max32, real: func(a, b, _ float64) float64 { return greatest(a, b) }},
	grammar.GLSLNMax: {arity: 2, loop: max32, real: func(a, b, _ float64) float64 { return greatest(a, b) }},
	grammar.GLSLUMin: {arity: 2, bits: func(_, _ Scalar, a, b, _ uint64) uint64 { return min(a, b) }},
	grammar.GLSLUMax: {arity: 2, bits: func(_, _ Scalar, a, b, _ uint64) uint64 { return max(a, b) }},
	grammar.GLSLSMin: {arity: 2, bits: func(s, _ Scalar, a, b, _ uint64) uint64 { return uint64(min(s.Signed(a), s.Signed(b))) }},
	grammar.GLSLSMax: {arity: 2, bits: func(s, _ Scalar, a, b, _ uint64) uint64 { return uint64(max(s.Signed(a), s.Signed(b))) }},
	grammar.GLSLStep: {arity: 2, loop: step32, real: func(a, b, _ float64) float64 { return float64(truth(!(b < a))) }},
	grammar.GLSLFma:  {arity: 3, loop: fma32, real: math.FMA},

	grammar.GLSLFindILsb: {arity: 1, bits: func(_, _ Scalar, a, _, _ uint64) uint64 { return uint64(bits.Len64(a&-a) - 1) }},
	grammar.GLSLFindUMsb: {arity: 1, bits: func(_, _ Scalar, a, _, _ uint64) uint64 { return uint64(bits.Len64(a) - 1) }},
	grammar.GLSLFindSMsb: {arity: 1, bits: func(s, _ Scalar, a, _, _ uint64) uint64 {
		return uint64(bits.Len64(uint64(s.Signed(a)^s.Signed(a)>>63)) - 1)
	}},
}

const firstIntel = grammar.OpUCountLeadingZerosINTEL

// intel holds those of SPV_INTEL_shader_integer_functions2.
var intel = [...]primitive{
	grammar.OpUCountLeadingZerosINTEL - firstIntel:  {arity: 1, bits: func(s, _ Scalar, a, _, _ uint64) uint64 { return uint64(s.Bits() - bits.Len64(a)) }},
	grammar.OpUCountTrailingZerosINTEL - firstIntel: {arity: 1, bits: func(s, _ Scalar, a, _, _ uint64) uint64 { return uint64(min(bits.TrailingZeros64(a), s.Bits())) }},
	grammar.OpAbsISubINTEL - firstIntel:             {arity: 2, bits: func(s, _ Scalar, a, b, _ uint64) uint64 { return pick(s.Signed(a) < s.Signed(b), b-a, a-b) }},
	grammar.OpAbsUSubINTEL - firstIntel:             {arity: 2, bits: func(_, _ Scalar, a, b, _ uint64) uint64 { return max(a, b) - min(a, b) }},
	grammar.OpIAddSatINTEL - firstIntel:             {arity: 2, bits: signedSaturatedSum},
	grammar.OpUAddSatINTEL - firstIntel:             {arity: 2, bits: func(s, _ Scalar, a, b, _ uint64) uint64 { return a + min(b, s.Mask()-a) }},
	grammar.OpIAverageINTEL - firstIntel:            {arity: 2, bits: func(s, _ Scalar, a, b, _ uint64) uint64 { return a&b + uint64(s.Signed(a^b)>>1) }},
	grammar.OpUAverageINTEL - firstIntel:            {arity: 2, bits: func(_, _ Scalar, a, b, _ uint64) uint64 { return a&b + (a^b)>>1 }},
	grammar.OpIAverageRoundedINTEL - firstIntel:     {arity: 2, bits: func(s, _ Scalar, a, b, _ uint64) uint64 { return (a | b) - uint64(s.Signed(a^b)>>1) }},
	grammar.OpUAverageRoundedINTEL - firstIntel:     {arity: 2, bits: func(_, _ Scalar, a, b, _ uint64) uint64 { return (a | b) - (a^b)>>1 }},
	grammar.OpISubSatINTEL - firstIntel:             {arity: 2, bits: signedSaturatedDifference},
	grammar.OpUSubSatINTEL - firstIntel:             {arity: 2, bits: func(_, _ Scalar, a, b, _ uint64) uint64 { return a - min(a, b) }},
	grammar.OpIMul32x16INTEL - firstIntel:           {arity: 2, bits: func(_, _ Scalar, a, b, _ uint64) uint64 { return a * uint64(int16(b)) }},
	grammar.OpUMul32x16INTEL - firstIntel:           {arity: 2, bits: func(_, _ Scalar, a, b, _ uint64) uint64 { return a * uint64(uint16(b)) }},
}

// These are parts of instructions.
var (
	carry            = primitive{arity: 2, bits: func(s, _ Scalar, a, b, _ uint64) uint64 { return truth((a+b)&s.Mask() < a) }}
	unsignedHigh     = primitive{arity: 2, bits: unsignedHighProduct}
	signedHigh       = primitive{arity: 2, bits: signedHighProduct}
	fieldMask        = primitive{arity: 2, bits: func(_, _ Scalar, a, b, _ uint64) uint64 { return (1<<b - 1) << a }}
	blend            = primitive{arity: 3, bits: func(_, _ Scalar, a, b, c uint64) uint64 { return a&b | c&^a }}
	modfFraction     = primitive{arity: 1, real: func(a, _, _ float64) float64 { return fractionOf(a) }}
	frexpSignificand = primitive{arity: 1, real: func(a, _, _ float64) float64 { return significandOf(a) }}
	frexpExponent    = primitive{arity: 1, bits: exponentOf}
	scale            = primitive{arity: 2, bits: scaled}
	packHalf         = primitive{arity: 1, bits: toHalf}
	unpackHalf       = primitive{arity: 1, bits: fromHalf}
)
