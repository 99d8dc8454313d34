package rules

import "github.com/goshade/goshade/internal/spv/grammar"

// A rule's pattern is written with these: x, y and z match any value, p and q any boolean,
// and c and d any constant. The operands of a commutative instruction match in either order.
var (
	x, y, z = &Term{Kind: AnyValue}, &Term{Kind: AnyValue, Slot: 1}, &Term{Kind: AnyValue, Slot: 2}
	p, q    = &Term{Kind: AnyBool, Slot: 3}, &Term{Kind: AnyBool, Slot: 4}
	c, d    = &Term{Kind: AnyConstant, Slot: 5}, &Term{Kind: AnyConstant, Slot: 6}

	zero, one, minusOne = &Term{Kind: Number}, &Term{Kind: Number, Value: 1}, &Term{Kind: Number, Value: -1}
	yes, no             = &Term{Kind: Truth, Value: 1}, &Term{Kind: Truth}
)

// The result of a rule is a term of the pattern, a number, or one instruction, whose operands
// may be instructions on constants. So no rule makes a function longer.

func integerRules() []rule {
	add, sub, mul, neg := op(grammar.OpIAdd), op(grammar.OpISub), op(grammar.OpIMul), op(grammar.OpSNegate)
	and, or, xor, inv := op(grammar.OpBitwiseAnd), op(grammar.OpBitwiseOr), op(grammar.OpBitwiseXor), op(grammar.OpNot)
	eq, ne, choose, abs := op(grammar.OpIEqual), op(grammar.OpINotEqual), op(grammar.OpSelect), glsl(grammar.GLSLSAbs)
	rules := []rule{
		{add(x, zero), x},
		{add(x, neg(y)), sub(x, y)},
		{add(sub(x, y), y), x},
		{add(add(x, c), d), add(x, add(c, d))},
		{add(sub(x, c), d), add(x, sub(d, c))},
		{add(sub(c, x), d), sub(add(c, d), x)},
		{sub(x, zero), x},
		{sub(zero, x), neg(x)},
		{sub(x, x), zero},
		{sub(x, neg(y)), add(x, y)},
		{sub(add(x, y), y), x},
		{sub(add(y, x), y), x},
		{sub(add(x, c), d), add(x, sub(c, d))},
		{sub(sub(x, c), d), sub(x, add(c, d))},
		{mul(x, zero), zero},
		{mul(x, one), x},
		{mul(x, minusOne), neg(x)},
		{mul(neg(x), c), mul(x, neg(c))},
		{mul(mul(x, c), d), mul(x, mul(c, d))},
		{neg(neg(x)), x},
		{neg(sub(x, y)), sub(y, x)},
		{op(grammar.OpUDiv)(x, one), x},
		{op(grammar.OpSDiv)(x, one), x},
		{op(grammar.OpUMod)(x, one), zero},
		{op(grammar.OpSMod)(x, one), zero},
		{op(grammar.OpSRem)(x, one), zero},

		{and(x, zero), zero},
		{and(x, minusOne), x},
		{and(x, x), x},
		{and(and(x, c), d), and(x, and(c, d))},
		{or(x, zero), x},
		{or(x, minusOne), minusOne},
		{or(x, x), x},
		{or(or(x, c), d), or(x, or(c, d))},
		{xor(x, zero), x},
		{xor(x, x), zero},
		{xor(xor(x, c), d), xor(x, xor(c, d))},
		{inv(inv(x)), x},

		{eq(x, x), yes},
		{ne(x, x), no},
		{ne(choose(p, one, zero), zero), p},
		{eq(choose(p, one, zero), one), p},
		{eq(choose(p, one, zero), zero), op(grammar.OpLogicalNot)(p)},
		{op(grammar.OpULessThan)(x, zero), no},
		{op(grammar.OpUGreaterThanEqual)(x, zero), yes},
		{abs(abs(x)), abs(x)},
		{abs(neg(x)), abs(x)},
	}
	for _, shift := range [...]grammar.Op{grammar.OpShiftLeftLogical, grammar.OpShiftRightLogical, grammar.OpShiftRightArithmetic} {
		rules = append(rules, rule{op(shift)(x, zero), x})
	}
	for _, extreme := range [...]grammar.ExtOp{grammar.GLSLSMin, grammar.GLSLSMax, grammar.GLSLUMin, grammar.GLSLUMax} {
		rules = append(rules, rule{glsl(extreme)(x, x), x})
	}
	return appendOpposites(rules,
		grammar.OpIEqual, grammar.OpINotEqual,
		grammar.OpULessThan, grammar.OpUGreaterThanEqual, grammar.OpUGreaterThan, grammar.OpULessThanEqual,
		grammar.OpSLessThan, grammar.OpSGreaterThanEqual, grammar.OpSGreaterThan, grammar.OpSLessThanEqual)
}

func booleanRules() []rule {
	and, or, not := op(grammar.OpLogicalAnd), op(grammar.OpLogicalOr), op(grammar.OpLogicalNot)
	eq, ne, choose := op(grammar.OpLogicalEqual), op(grammar.OpLogicalNotEqual), op(grammar.OpSelect)
	return []rule{
		{and(p, yes), p},
		{and(p, no), no},
		{and(p, p), p},
		{or(p, no), p},
		{or(p, yes), yes},
		{or(p, p), p},
		{not(not(p)), p},
		{not(eq(p, q)), ne(p, q)},
		{not(ne(p, q)), eq(p, q)},
		{eq(p, yes), p},
		{eq(p, no), not(p)},
		{eq(p, p), yes},
		{ne(p, no), p},
		{ne(p, yes), not(p)},
		{ne(p, p), no},
		{choose(p, yes, no), p},
		{choose(p, no, yes), not(p)},
		{choose(p, q, no), and(p, q)},
		{choose(p, q, p), and(p, q)},
		{choose(p, yes, q), or(p, q)},
		{choose(p, p, q), or(p, q)},
		{choose(not(p), x, y), choose(p, y, x)},
		{choose(p, choose(p, x, y), z), choose(p, x, z)},
		{choose(p, x, choose(p, y, z)), choose(p, x, z)},
	}
}

// exactFloatRules give the same bits for every input but NaN, and NaN for that.
func exactFloatRules() []rule {
	add, sub, mul, div := op(grammar.OpFAdd), op(grammar.OpFSub), op(grammar.OpFMul), op(grammar.OpFDiv)
	neg, abs, scale := op(grammar.OpFNegate), glsl(grammar.GLSLFAbs), op(grammar.OpVectorTimesScalar)
	rules := []rule{
		{add(x, neg(y)), sub(x, y)},
		{sub(x, zero), x},
		{sub(x, neg(y)), add(x, y)},
		{mul(x, one), x},
		{mul(x, minusOne), neg(x)},
		{mul(neg(x), c), mul(x, neg(c))},
		{mul(neg(x), neg(y)), mul(x, y)},
		{scale(x, one), x},
		{div(x, one), x},
		{div(neg(x), c), div(x, neg(c))},
		{neg(neg(x)), x},
		{neg(mul(x, c)), mul(x, neg(c))},
		{abs(abs(x)), abs(x)},
		{abs(neg(x)), abs(x)},
		{glsl(grammar.GLSLFMin)(x, x), x},
		{glsl(grammar.GLSLFMax)(x, x), x},
	}
	return appendOpposites(rules, grammar.OpFOrdEqual, grammar.OpFUnordNotEqual)
}

// finiteFloatRules hold for finite numbers, but may change the sign of a zero. Vulkan allows
// that unless a value is precise. No rule regroups floats, which would change their rounding.
func finiteFloatRules() []rule {
	add, sub, mul, mix := op(grammar.OpFAdd), op(grammar.OpFSub), op(grammar.OpFMul), glsl(grammar.GLSLFMix)
	return []rule{
		{add(x, zero), x},
		{sub(zero, x), op(grammar.OpFNegate)(x)},
		{op(grammar.OpFNegate)(sub(x, y)), sub(y, x)},
		{mul(x, zero), zero},
		{op(grammar.OpVectorTimesScalar)(x, zero), zero},
		{mix(x, y, zero), x},
		{mix(x, y, one), y},
	}
}

// appendOpposites adds the rules for negating comparisons, which are given in pairs of opposites.
func appendOpposites(rules []rule, pairs ...grammar.Op) []rule {
	for i, compare := range pairs {
		rules = append(rules, rule{op(grammar.OpLogicalNot)(op(compare)(x, y)), op(pairs[i^1])(x, y)})
	}
	return rules
}
