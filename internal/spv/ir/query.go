package ir

import "github.com/goshade/goshade/internal/spv/grammar"

// The queries in this file do not panic, whatever the module holds; they answer zero.

// IsType reports whether the opcode declares a type.
func IsType(op grammar.Op) bool {
	if op < grammar.OpConstantTrue {
		return op >= grammar.OpTypeVoid && op <= grammar.OpTypePipe
	}
	info := op.Info()
	return info.HasResult && !info.HasType && len(info.Name) > 6 && info.Name[:6] == "OpType"
}

// IsConstant reports whether the opcode makes a constant that specialization cannot change.
func IsConstant(op grammar.Op) bool {
	return op >= grammar.OpConstantTrue && op <= grammar.OpConstantNull || op == grammar.OpConstantCompositeReplicateEXT
}

// IsSpecConstant reports whether the opcode makes a specialization constant.
func IsSpecConstant(op grammar.Op) bool {
	return op >= grammar.OpSpecConstantTrue && op <= grammar.OpSpecConstantOp || op == grammar.OpSpecConstantCompositeReplicateEXT
}

// IsTerminator reports whether the opcode ends a block.
func IsTerminator(op grammar.Op) bool {
	if op <= grammar.OpUnreachable {
		return op >= grammar.OpBranch
	}
	return op == grammar.OpTerminateInvocation || op == grammar.OpAbortKHR || op == grammar.OpIgnoreIntersectionKHR ||
		op == grammar.OpTerminateRayKHR || op == grammar.OpEmitMeshTasksEXT
}

// Scalar returns the component type of a vector or a matrix, and any other type itself.
func (m *Module) Scalar(typ ID) ID {
	op := m.Op(typ)
	if op == grammar.OpTypeMatrix {
		typ = m.Arg(typ, 0)
		op = m.Op(typ)
	}
	if op == grammar.OpTypeVector || op == grammar.OpTypeVectorIdEXT {
		typ = m.Arg(typ, 0)
	}
	return typ
}

// Components returns the length of a vector type, and one for any other type.
func (m *Module) Components(typ ID) int {
	if m.Op(typ) == grammar.OpTypeVector {
		return int(m.Arg(typ, 1))
	}
	return 1
}

// Width returns the bits in each number of a scalar, vector or matrix type.
func (m *Module) Width(typ ID) int {
	if !m.isNumber(typ) {
		if typ = m.Scalar(typ); !m.isNumber(typ) {
			return 0
		}
	}
	return int(m.Arg(typ, 0))
}

func (m *Module) isNumber(typ ID) bool {
	op := m.Op(typ)
	return op == grammar.OpTypeInt || op == grammar.OpTypeFloat
}

// IsBool reports whether the type's components are booleans.
func (m *Module) IsBool(typ ID) bool { return m.Op(m.Scalar(typ)) == grammar.OpTypeBool }

// IsInt reports whether the type's components are integers of either signedness.
func (m *Module) IsInt(typ ID) bool { return m.Op(m.Scalar(typ)) == grammar.OpTypeInt }

// IsFloat reports whether the type's components are floating-point numbers.
func (m *Module) IsFloat(typ ID) bool { return m.Op(m.Scalar(typ)) == grammar.OpTypeFloat }

// IsSigned reports whether the type's components are signed integers.
func (m *Module) IsSigned(typ ID) bool {
	typ = m.Scalar(typ)
	return m.Op(typ) == grammar.OpTypeInt && m.Arg(typ, 1) != 0
}

// Pointee returns what a pointer type points to.
func (m *Module) Pointee(typ ID) ID {
	if m.Op(typ) != grammar.OpTypePointer {
		return 0
	}
	return m.Arg(typ, 1)
}

// StorageClass returns the storage class of a pointer type.
func (m *Module) StorageClass(typ ID) grammar.StorageClass {
	return grammar.StorageClass(m.Arg(typ, 0))
}

// Element returns the type of a composite type's part. The index matters only for a struct.
func (m *Module) Element(typ ID, index int) ID {
	switch m.Op(typ) {
	case grammar.OpTypeStruct:
		return m.Arg(typ, index)
	case grammar.OpTypeVector, grammar.OpTypeMatrix, grammar.OpTypeArray, grammar.OpTypeRuntimeArray,
		grammar.OpTypeVectorIdEXT, grammar.OpTypeCooperativeMatrixKHR, grammar.OpTypeCooperativeMatrixNV,
		grammar.OpTypeNodePayloadArrayAMDX:
		return m.Arg(typ, 0)
	}
	return 0
}

// ConstBits returns the value of a scalar constant, zero-extended from its width.
// Specialization constants do not count.
func (m *Module) ConstBits(id ID) (bits uint64, ok bool) {
	switch m.Op(id) {
	case grammar.OpConstant:
		bits = uint64(m.Arg(id, 0)) | uint64(m.Arg(id, 1))<<32
		return bits & (1<<m.Width(m.Type(id)) - 1), true
	case grammar.OpConstantTrue:
		return 1, true
	case grammar.OpConstantFalse:
		return 0, true
	case grammar.OpConstantNull:
		op := m.Op(m.Type(id))
		return 0, op == grammar.OpTypeBool || op == grammar.OpTypeInt || op == grammar.OpTypeFloat
	}
	return 0, false
}

// DebugOp returns the number of an instruction of NonSemantic.Shader.DebugInfo, and false for any other.
// Its own operands start at Arg 2.
func (m *Module) DebugOp(id ID) (op grammar.ExtOp, ok bool) {
	if op := m.Op(id); op != grammar.OpExtInst && op != grammar.OpExtInstWithForwardRefsKHR {
		return 0, false
	}
	if set := m.Arg(id, 0); int(set) >= m.Len() || !m.ExtSet(set).IsDebugInfo() {
		return 0, false
	}
	return grammar.ExtOp(m.Arg(id, 1)), true
}

// IsDebugInfo reports whether the instruction is one of NonSemantic.Shader.DebugInfo.
func (m *Module) IsDebugInfo(id ID) bool {
	_, ok := m.DebugOp(id)
	return ok
}
