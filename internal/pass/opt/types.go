package opt

import (
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// isData reports whether a value of the type can be held in a variable and pass through a phi.
func (mod *module) isData(typ ir.ID) bool {
	switch m := mod.m; m.Op(typ) {
	case grammar.OpTypeBool, grammar.OpTypeInt, grammar.OpTypeFloat, grammar.OpTypeVector, grammar.OpTypeMatrix,
		grammar.OpTypeCooperativeMatrixKHR, grammar.OpTypeCooperativeMatrixNV, grammar.OpTypeVectorIdEXT:
		return true
	case grammar.OpTypeStruct, grammar.OpTypeArray:
		return !mod.has(typ, opaque)
	case grammar.OpTypePointer:
		return m.StorageClass(typ) == grammar.StorageClassPhysicalStorageBuffer
	}
	return false
}

// numeric describes a scalar, vector or matrix type that the module may have constants of.
// It may not if it declares only that 8- or 16-bit numbers can be stored.
func (mod *module) numeric(typ ir.ID) (eval.Type, bool) {
	t, ok := eval.TypeOf(mod.m, typ)
	switch t.Scalar {
	case eval.Int8, eval.Uint8:
		ok = ok && mod.traits.int8
	case eval.Int16, eval.Uint16:
		ok = ok && mod.traits.int16
	case eval.Float16:
		ok = ok && mod.traits.float16
	case eval.BFloat16, eval.FloatE4M3, eval.FloatE5M2:
		ok = false
	}
	return t, ok
}

func (mod *module) isConstant(id ir.ID) bool { return ir.IsConstant(mod.m.Op(id)) }

func (mod *module) isUndef(id ir.ID) bool { return mod.m.Op(id) == grammar.OpUndef }

// knownPart returns a part of a constant or undefined composite, or zero for any other value.
func knownPart(m *ir.Module, composite ir.ID, index int) ir.ID {
	typ := m.Type(composite)
	switch m.Op(composite) {
	case grammar.OpConstantComposite, grammar.OpSpecConstantComposite:
		return m.Arg(composite, index)
	case grammar.OpConstantCompositeReplicateEXT:
		return m.Arg(composite, 0)
	case grammar.OpUndef:
		return m.Undef(m.Element(typ, index))
	case grammar.OpConstantNull:
		switch part := m.Element(typ, index); m.Op(part) {
		case grammar.OpTypeBool, grammar.OpTypeInt, grammar.OpTypeFloat:
			return m.Const(part, 0)
		default:
			return m.Null(part)
		}
	}
	return 0
}

// canCompute reports whether arithmetic on the type is known to give what eval does.
func (mod *module) canCompute(typ ir.ID) bool {
	t, ok := mod.numeric(typ)
	return ok && (!mod.traits.floatControls || !t.Scalar.IsFloat())
}

// splatBits returns the value of a scalar constant, or that of every component of a vector constant.
func (mod *module) splatBits(id ir.ID) (uint64, bool) {
	m := mod.m
	if m.Op(m.Type(id)) != grammar.OpTypeVector {
		return m.ConstBits(id)
	}
	switch m.Op(id) {
	case grammar.OpConstantNull:
		return 0, true
	case grammar.OpConstantComposite, grammar.OpConstantCompositeReplicateEXT:
		bits, ok := m.ConstBits(m.Arg(id, 0))
		for _, part := range m.Args(id)[1:] {
			other, constant := m.ConstBits(part)
			ok = ok && constant && other == bits
		}
		return bits, ok
	}
	return 0, false
}
