package check

import (
	"encoding/binary"
	"slices"

	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/eval"
)

// specializable reports whether OpSpecConstantOp can do an operation in a shader. It has
// the integer and boolean ones, and for floats only conversion and selection of parts.
func (c *Checker) specializable(e *expr, operands []expr) bool {
	first := operands[0].Type
	whole := func(typ types.Type) bool { return typ.IsNumeric() && !typ.Scalar().IsFloat() }
	switch e.Kind {
	case program.Member, program.Swizzle:
		return first.Kind() != types.KindReference
	case program.Index:
		return operands[1].Kind == program.Constant
	case program.Construct:
		return !c.Types.Holds(e.Type, types.HoldsOpaque) && (!e.Type.IsCooperative() || first.IsScalar()) && !c.JoinsAtRunTime(e.Type, operands)
	case program.Convert:
		from, to := first.Scalar(), e.Type.Scalar()
		if !first.IsNumeric() || !e.Type.IsNumeric() || c.storageOnly(to) {
			return false
		}
		return from == eval.Bool || from.IsFloat() == to.IsFloat() && !first.IsMatrix()
	case program.Unary:
		return whole(first)
	case program.Binary, program.Logical:
		return whole(first) && whole(operands[1].Type) && (first.IsScalar() || e.Type != types.Bool)
	case program.Conditional:
		return e.Type.IsScalar() || e.Type.IsVector()
	}
	return false
}

// isLateConstant reports whether e is a constant expression to the language, even if it selects
// or compares in a way that OpSpecConstantOp cannot, as table[K] does. The shader then computes it.
func (c *Checker) isLateConstant(e *expr) bool {
	switch {
	case e.IsConstantOrSpec():
		return true
	case e.Kind == program.Var:
		v := c.Variables[e.Ref]
		return v.Storage == types.Global && v.Flags.Has(types.Const)
	case e.IsAccess() || e.Kind == program.Conditional || e.Kind == program.Construct:
	case e.Kind != program.Unary && e.Kind != program.Binary && e.Kind != program.Logical && e.Kind != program.Convert:
		return false
	case e.Type.Scalar().IsFloat() || c.Operand(e, 0).Type.Scalar().IsFloat():
		return false
	}
	return !slices.ContainsFunc(c.Operands(e), func(operand expr) bool { return !c.isLateConstant(&operand) })
}

// defaultValue returns what a constant expression is worth if nothing is specialized.
// That is no Constant if it involves a type whose size is specialized.
func (c *Checker) defaultValue(e expr) expr {
	if !e.IsSpec() || e.Count == 0 && e.Kind != program.Var {
		return e
	}
	if e.Kind == program.Var {
		return c.specDefaults[e.Ref]
	}
	mark := len(c.pending)
	defer c.drop(mark)
	for i := range int(e.Count) {
		operand := c.defaultValue(*c.Operand(&e, i))
		if operand.Kind != program.Constant {
			return e
		}
		c.pending = append(c.pending, operand)
	}
	folded, _ := c.fold(e, c.pending[mark:])
	return folded
}

// noteSpecConstant records the default of a named constant, so that no chain of them is walked twice.
func (c *Checker) noteSpecConstant(v *program.Variable) {
	if c.specDefaults == nil {
		c.specDefaults = map[uint32]expr{}
	}
	c.specDefaults[v.Index] = c.defaultValue(v.Init)
}

// specIndex returns e's place in Specs. Expressions that are written alike share one, so
// that the types which they size are equal.
func (c *Checker) specIndex(e expr) uint32 {
	key := string(c.appendKey(nil, &e))
	index, found := c.specKeys[key]
	if !found {
		if c.specKeys == nil {
			c.specKeys = map[string]uint32{}
		}
		index, c.Specs = uint32(len(c.Specs)), append(c.Specs, e)
		c.specKeys[key] = index
	}
	return index
}

func (c *Checker) appendKey(key []byte, e *expr) []byte {
	for e.Kind == program.Var && c.Variables[e.Ref].Init.Kind == program.Var && !c.Variables[e.Ref].Layout.Has(types.ConstantID) {
		e = &c.Variables[e.Ref].Init // one name for another
	}
	key = binary.AppendUvarint(append(key, byte(e.Kind), byte(e.Op)), uint64(e.Type))
	if e.Kind == program.Constant {
		for _, bits := range c.Value(e) {
			key = binary.AppendUvarint(key, bits)
		}
		return key
	}
	key = binary.AppendUvarint(key, uint64(e.Ref)<<32|uint64(e.Count))
	for i := range int(e.Count) {
		key = c.appendKey(key, c.Operand(e, i))
	}
	return key
}
