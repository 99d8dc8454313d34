package check

import (
	"slices"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/token"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// MaxConstantComponents bounds the scalars in all of a shader's folded constants together.
const MaxConstantComponents = 1 << 24

// constant makes a constant from its components.
func (c *Checker) constant(typ types.Type, pos diag.Pos, components ...uint64) expr {
	e := program.NewExpr(program.Constant, typ, pos).WithRef(uint32(len(c.Values)))
	for _, bits := range components { //nolint:staticcheck // there are so few that a call to copy them would cost more
		c.Values = append(c.Values, bits)
	}
	return e
}

// operation completes an expression that has no effect of its own. It gets the highest
// precision of its operands, and is as constant as they allow.
func (c *Checker) operation(e expr, operands ...expr) expr {
	constants, specs, stated := 0, 0, e.Precision != types.NoPrecision
	for i := range operands {
		operand := &operands[i]
		if operand.Kind == program.Constant {
			constants++
		} else if operand.IsSpec() {
			specs++
		}
		if !stated && operand.Type.Scalar() != eval.Bool {
			e.Precision = max(e.Precision, operand.Precision)
		}
	}
	if constants == len(operands) {
		if folded, ok := c.fold(e, operands); ok {
			return folded
		}
	}
	if constants+specs == len(operands) && c.specializable(&e, operands) {
		e.Traits |= program.Spec
	}
	return c.Node(e, operands...)
}

// fold evaluates e on constant operands, if its value can be known now.
func (c *Checker) fold(e expr, operands []expr) (folded expr, ok bool) {
	summary := c.Types.Summary(e.Type)
	if !c.hasConstants(e.Type, summary) || e.Kind == program.Convert && c.storageOnly(e.Type.Scalar()) {
		return e, false
	}
	folded = program.NewExpr(program.Constant, e.Type, e.Pos).WithPrecision(e.Precision)
	switch first := &operands[0]; e.Kind {
	case program.Member:
		folded.Ref = first.Ref
		for _, member := range c.Members(first.Type)[:e.Ref] {
			folded.Ref += c.Types.Summary(member.Type).Components
		}
		return folded, true
	case program.Index:
		index := c.integer(operands[1])
		folded.Ref = first.Ref + uint32(index)*summary.Components
		return folded, index >= 0 && index < int64(c.Types.Length(first.Type).Value)
	case program.Conditional:
		folded.Ref = operands[2-c.Values[first.Ref]].Ref
		return folded, true
	}
	start, end := len(c.Values), len(c.Values)+int(summary.Components)
	if end > MaxConstantComponents {
		return c.errorf(e.Pos, "the shader's constants have more than %d components", MaxConstantComponents), true
	}
	c.Values, folded.Ref = slices.Grow(c.Values, end-start)[:end], uint32(start)
	switch {
	case e.Kind == program.Swizzle || e.Kind == program.Construct:
		c.rearrange(&e, operands, c.Values, build.One(e.Type.Scalar()), c.Values[start:])
		c.moveUnrounded(&e, operands, start)
		return folded, true
	case computesInDouble(&e, operands) && c.computeInDouble(e, operands, start):
		return folded, true
	}
	return folded, c.compute(&e, operands, c.Values[start:])
}

// hasConstants reports whether a value of the type is a known number of numbers.
func (c *Checker) hasConstants(typ types.Type, summary types.Summary) bool {
	if typ.Kind() == types.KindLongVector {
		return c.Types.Length(typ).Spec == 0
	}
	return summary.Content&(types.HoldsOpaque|types.HoldsOther|types.HoldsSpecSized|types.HoldsUnsized) == 0
}

func (c *Checker) compute(e *expr, operands []expr, result []uint64) bool {
	first := &operands[0]
	from, to := first.Type.Scalar(), e.Type.Scalar()
	switch e.Kind {
	case program.Convert:
		for i, bits := range c.Value(first) {
			result[i] = convertBits(bits, from, to)
		}
		return true
	case program.Unary:
		return c.eachLane(program.UnaryOp(e.Op, from), to, operands, result)
	case program.BuiltinCall:
		var room [4]eval.Value
		return e.Type.IsNumeric() && c.folder.Fold(c.Overloads[e.Ref], result, c.evalValues(room[:0], operands))
	}
	if product := program.ProductOp(e.Op, first.Type, operands[1].Type); product != grammar.OpNop {
		return eval.Fold(eval.Instruction{Op: product}, e.Type.Eval(), result, c.evalValues(nil, operands)...)
	}
	if e.Op == token.Equal || e.Op == token.NotEqual {
		result[0] = truth(c.equal(first.Type, c.Value(first), c.Value(&operands[1])) == (e.Op == token.Equal))
		return true
	}
	return c.eachLane(program.BinaryOp(e.Op, from), to, operands, result)
}

func (c *Checker) evalValues(values []eval.Value, operands []expr) []eval.Value {
	for i := range operands {
		values = append(values, eval.Value{Type: operands[i].Type.Eval(), Bits: c.Value(&operands[i])})
	}
	return values
}

// eachLane applies an instruction to each component in turn; a scalar operand serves them all.
func (c *Checker) eachLane(op grammar.Op, to eval.Scalar, operands []expr, result []uint64) bool {
	kernel := eval.KernelOf(eval.Instruction{Op: op}, operands[0].Type.Scalar(), to)
	if kernel.Arity() != len(operands) {
		return false
	}
	first, second := c.Value(&operands[0]), c.Value(&operands[len(operands)-1])
	for lane := range result {
		result[lane] = kernel.One(first[min(lane, len(first)-1)], second[min(lane, len(second)-1)], 0)
	}
	return true
}

func truth(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

func convertBits(bits uint64, from, to eval.Scalar) uint64 {
	switch {
	case from == to:
		return bits
	case from == eval.Bool:
		return bits * build.One(to)
	case to == eval.Bool:
		return truth(!equalBits(from, bits, 0))
	}
	result, source := [1]uint64{}, [1]uint64{bits}
	eval.Fold(eval.Instruction{Op: build.ConvertOpcode(from, to)}, types.Scalar(to).Eval(), result[:],
		eval.Value{Type: types.Scalar(from).Eval(), Bits: source[:]})
	return result[0]
}

func equalBits(s eval.Scalar, a, b uint64) bool {
	if s.IsFloat() {
		return s.ToFloat(a) == s.ToFloat(b)
	}
	return a == b
}

func (c *Checker) equal(typ types.Type, a, b []uint64) bool {
	base := c.Types.Base(typ)
	if !base.IsStruct() {
		return slices.EqualFunc(a, b, func(x, y uint64) bool { return equalBits(base.Scalar(), x, y) })
	}
	for len(a) > 0 {
		for _, member := range c.Members(base) {
			n := c.Types.Summary(member.Type).Components
			if !c.equal(member.Type, a[:n], b[:n]) {
				return false
			}
			a, b = a[n:], b[n:]
		}
	}
	return true
}

// rearrange gives the components of a swizzle's or a constructor's result. Those of the operands are
// in values, and one is what a larger matrix has on its diagonal.
func (c *Checker) rearrange(e *expr, parts []expr, values []uint64, one uint64, result []uint64) {
	first, rows := &parts[0], e.Type.Rows()
	switch alone := len(parts) == 1; {
	case e.Kind == program.Swizzle:
		for i := range result {
			result[i] = values[int(first.Ref)+e.Selected(i)]
		}
	case alone && e.Type.IsMatrix() && first.Type.IsNumeric() && !first.Type.IsVector():
		diagonal := one
		if first.Type.IsScalar() {
			diagonal = values[first.Ref]
		}
		for i := range result {
			column, row := i/rows, i%rows
			if result[i] = diagonal * truth(column == row); column < first.Type.Columns() && row < first.Type.Rows() {
				result[i] = values[int(first.Ref)+column*first.Type.Rows()+row]
			}
		}
	case alone && first.Type.IsScalar():
		for i := range result {
			result[i] = values[first.Ref]
		}
	default:
		for i := range parts {
			result = result[copy(result, values[parts[i].Ref:][:c.Types.Summary(parts[i].Type).Components]):]
		}
	}
}
