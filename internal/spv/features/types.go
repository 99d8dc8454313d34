package features

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// globals scans the types, constants and variables.
func (d *Deriver) globals() {
	m := d.m
	for _, id := range m.Sections[ir.Globals] {
		switch op := m.Op(id); {
		case d.narrow == 0 && (op == grammar.OpConstant || op == grammar.OpConstantComposite) && d.hasSeen(op):
		case op == grammar.OpTypePointer && d.hasKnownClass(id, op):
			d.at = id
			d.pointerType(id, &d.properties[id])
		case m.Type(id) == 0:
			d.typ(id, op)
		case op == grammar.OpVariable && d.hasKnownClass(id, op) && d.narrow == 0 && len(m.Args(id)) == 1:
			d.at, d.flags[id] = id, d.flags[id]|global|d.properties[m.Type(id)].gives
			d.variable(id)
		default:
			if d.instruction(id); op == grammar.OpVariable || op == grammar.OpUntypedVariableKHR {
				d.flags[id] |= global
			}
		}
	}
}

// hasKnownClass reports whether the grammar has nothing new to say of a pointer type or a variable.
func (d *Deriver) hasKnownClass(id ir.ID, op grammar.Op) bool {
	return d.hasSeen(op) && d.noted.Enumerants[grammar.KindStorageClass]>>d.m.Arg(id, 0)&1 != 0
}

func (d *Deriver) typ(id ir.ID, op grammar.Op) {
	m, f := d.m, &d.properties[id]
	const noEnumerants uint64 = 1<<grammar.OpTypeVoid | 1<<grammar.OpTypeInt | 1<<grammar.OpTypeVector | 1<<grammar.OpTypeStruct | 1<<grammar.OpTypeFunction
	if d.at = id; noEnumerants>>op&1 == 0 { // those need nothing else either
		d.grammarNeeds(id)
	}
	switch op {
	case grammar.OpTypeInt:
		f.holds = d.integerType(m.Arg(id, 0))
	case grammar.OpTypeFloat:
		f.holds = d.floatType(m.Args(id))
	case grammar.OpTypeVector, grammar.OpTypeVectorIdEXT, grammar.OpTypeMatrix:
		f.holds = d.properties[m.Arg(id, 0)].holds
		d.vectorLength(op, m.Arg(id, 1))
	case grammar.OpTypeCooperativeMatrixKHR, grammar.OpTypeCooperativeMatrixNV:
		f.holds = d.properties[m.Arg(id, 0)].holds
		d.cooperativeMatrixType(m.Arg(id, 0))
	case grammar.OpTypeArray, grammar.OpTypeRuntimeArray:
		element := d.properties[m.Arg(id, 0)]
		f.holds, f.gives, f.descriptor = element.holds, element.gives, element.descriptor
	case grammar.OpTypeStruct:
		d.structType(id, f)
	case grammar.OpTypeImage, grammar.OpTypeSampledImage, grammar.OpTypeSampler, grammar.OpTypeTensorARM:
		f.descriptor = d.opaqueType(id)
	case grammar.OpTypeForwardPointer:
		d.flags[m.Arg(id, 0)] |= forwardDeclared
	case grammar.OpTypePointer, grammar.OpTypeUntypedPointerKHR:
		d.pointerType(id, f)
		return
	}
	f.gives |= f.holds
	d.narrow |= f.holds
}

func (d *Deriver) integerType(width ir.Word) flags {
	switch width {
	case 8:
		return int8Bits
	case 16:
		return int16Bits
	case 32:
	case 64:
		d.need(grammar.CapabilityInt64)
	case 4:
		d.needUnless(grammar.CapabilityInt4TypeINTEL, grammar.CapabilityArbitraryPrecisionIntegersALTERA)
	default:
		d.need(grammar.CapabilityArbitraryPrecisionIntegersALTERA)
	}
	return 0
}

func (d *Deriver) floatType(args []ir.Word) flags {
	switch {
	case len(args) == 0:
	case args[0] == 8:
		return float8Bits
	case args[0] == 16 && len(args) > 1:
		return bfloatBits
	case args[0] == 16:
		return halfBits
	case args[0] == 64:
		d.need(grammar.CapabilityFloat64)
	}
	return 0
}

func (d *Deriver) vectorLength(op grammar.Op, count ir.Word) {
	switch {
	case op != grammar.OpTypeVector || count <= 4:
	case !d.kernel:
		d.needUnless(grammar.CapabilityLongVectorEXT, grammar.CapabilityVectorAnyINTEL)
	case count == 8 || count == 16:
		d.needUnless(grammar.CapabilityVector16, grammar.CapabilityVectorAnyINTEL)
	default:
		d.needUnless(grammar.CapabilityVectorAnyINTEL, grammar.CapabilityLongVectorEXT)
	}
}

func (d *Deriver) cooperativeMatrixType(component ir.ID) {
	switch holds := d.properties[component].holds; {
	case holds == bfloatBits:
		d.need(grammar.CapabilityBFloat16CooperativeMatrixKHR)
	case holds == float8Bits:
		d.need(grammar.CapabilityFloat8CooperativeMatrixEXT)
	case d.m.Width(component) == 4:
		d.need(grammar.CapabilityInt4CooperativeMatrixINTEL)
	default:
		d.arithmetic(holds)
	}
}

func (d *Deriver) structType(id ir.ID, f *property) {
	for _, member := range d.m.Args(id) {
		f.holds |= d.properties[member].holds
	}
	if d.flags[id]&bufferBlock != 0 {
		f.descriptor = storageBuffer
	} else if d.flags[id]&block != 0 {
		f.descriptor = uniformBuffer
	}
}

func (d *Deriver) pointerType(id ir.ID, f *property) {
	class, pointee := d.m.StorageClass(id), d.properties[d.m.Pointee(id)]
	f.gives = pointee.gives & toBuiltIns
	if d.flags[id]&forwardDeclared == 0 {
		f.holds = pointee.holds // spirv-val counts these toward a struct that holds the pointer
	}
	switch class {
	case grammar.StorageClassUniformConstant, grammar.StorageClassUniform:
		f.descriptor = pointee.descriptor
	case grammar.StorageClassStorageBuffer:
		if pointee.descriptor != noDescriptor {
			f.descriptor = storageBuffer
		}
	case grammar.StorageClassPhysicalStorageBuffer:
		d.physical = true
		d.storage(class, pointee)
	}
}

func (d *Deriver) variable(id ir.ID) {
	m := d.m
	class := grammar.StorageClass(m.Arg(id, 0))
	if d.narrow == 0 && (class == grammar.StorageClassFunction || class == grammar.StorageClassInput || class == grammar.StorageClassOutput) {
		return
	}
	pointee := m.Pointee(m.Type(id))
	if m.Op(id) == grammar.OpUntypedVariableKHR {
		pointee = m.Arg(id, 1)
	}
	f := d.properties[pointee]
	if op := m.Op(pointee); f.holds != 0 && op != grammar.OpTypePointer {
		d.storage(class, f)
	}
	switch class {
	case grammar.StorageClassWorkgroup:
		if f.descriptor == uniformBuffer {
			d.need(grammar.CapabilityWorkgroupMemoryExplicitLayoutKHR)
		}
	case grammar.StorageClassUniformConstant, grammar.StorageClassUniform, grammar.StorageClassStorageBuffer:
		if m.Op(pointee) == grammar.OpTypeRuntimeArray && !d.kernel {
			d.need(grammar.CapabilityRuntimeDescriptorArray)
		}
	}
}
