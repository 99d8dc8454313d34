package features

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// An 8- or 16-bit type that is only loaded, stored and converted needs just the capability of
// the memory that it is in, which far more devices have than its arithmetic.

const noCapability = grammar.CapabilityMatrix // which no rule here has a use for

// narrowStorage gives the capabilities that let a kind of memory hold narrow types.
var narrowStorage = [...]struct {
	class       grammar.StorageClass
	descriptor  descriptor // what the variable must be, if that matters
	for8, for16 grammar.Capability
}{
	{grammar.StorageClassStorageBuffer, noDescriptor, grammar.CapabilityStorageBuffer8BitAccess, grammar.CapabilityStorageBuffer16BitAccess},
	{grammar.StorageClassPhysicalStorageBuffer, noDescriptor, grammar.CapabilityStorageBuffer8BitAccess, grammar.CapabilityStorageBuffer16BitAccess},
	{grammar.StorageClassUniform, storageBuffer, grammar.CapabilityUniformAndStorageBuffer8BitAccess, grammar.CapabilityStorageBuffer16BitAccess},
	{grammar.StorageClassUniform, noDescriptor, grammar.CapabilityUniformAndStorageBuffer8BitAccess, grammar.CapabilityUniformAndStorageBuffer16BitAccess},
	{grammar.StorageClassPushConstant, noDescriptor, grammar.CapabilityStoragePushConstant8, grammar.CapabilityStoragePushConstant16},
	{grammar.StorageClassInput, noDescriptor, noCapability, grammar.CapabilityStorageInputOutput16},
	{grammar.StorageClassOutput, noDescriptor, noCapability, grammar.CapabilityStorageInputOutput16},
	{grammar.StorageClassWorkgroup, uniformBuffer,
		grammar.CapabilityWorkgroupMemoryExplicitLayout8BitAccessKHR, grammar.CapabilityWorkgroupMemoryExplicitLayout16BitAccessKHR},
}

// storage notes that memory of the class holds a type.
func (d *Deriver) storage(class grammar.StorageClass, typ property) {
	left := typ.holds
	for _, row := range &narrowStorage {
		if row.class != class || row.descriptor != noDescriptor && row.descriptor != typ.descriptor || d.kernel {
			continue
		}
		if left&bits8 != 0 && row.for8 != noCapability {
			d.need(row.for8)
			left &^= bits8
		}
		if left&bits16 != 0 {
			d.need(row.for16)
			left &^= bits16
		}
	}
	d.arithmetic(left)
}

func (d *Deriver) arithmetic(types flags) {
	if types&int8Bits != 0 {
		d.need(grammar.CapabilityInt8)
	}
	if types&int16Bits != 0 {
		d.need(grammar.CapabilityInt16)
	}
	if types&halfBits != 0 {
		d.need(grammar.CapabilityFloat16)
	}
}

// narrowValue notes that an instruction makes or takes a value that holds narrow types.
func (d *Deriver) narrowValue(id, value ir.ID) {
	m, types := d.m, d.flags[value]&narrow
	switch op := m.Op(id); {
	case d.kernel:
	case op == grammar.OpFConvert || op == grammar.OpUConvert || op == grammar.OpSConvert || op == grammar.OpCopyObject:
		return
	case op == grammar.OpLoad || op == grammar.OpStore:
		if pointer := m.Type(m.Arg(id, 0)); m.Op(pointer) == grammar.OpTypeUntypedPointerKHR {
			d.storage(m.StorageClass(pointer), property{holds: types, descriptor: uniformBuffer})
		}
		if m.Width(m.Type(value)) != 0 {
			return
		}
	}
	d.arithmetic(types)
}

// narrowShownBy returns the narrow types in the value of a DebugValue, and none for another debug instruction.
func (d *Deriver) narrowShownBy(id ir.ID) flags {
	const valueOperand = 3
	if args := d.m.Args(id); len(args) > valueOperand && grammar.ExtOp(args[1]) == grammar.ShaderDebugValue {
		return d.flags[args[valueOperand]] & narrow
	}
	return 0
}

// hideNarrowValues removes the DebugValue of each value that the capabilities let a module only copy, store and convert.
func (d *Deriver) hideNarrowValues() {
	if len(d.shown) == 0 {
		return
	}
	d.readDeclared()
	hidden := map[ir.ID]bool{}
	for _, id := range d.shown {
		types := d.narrowShownBy(id)
		hidden[id] = types&int8Bits != 0 && !d.declared.has(grammar.CapabilityInt8) ||
			types&int16Bits != 0 && !d.declared.has(grammar.CapabilityInt16) || types&halfBits != 0 && !d.declared.has(grammar.CapabilityFloat16)
	}
	for _, f := range d.m.Functions {
		for b := range f.Blocks {
			f.Blocks[b].Insts = slices.DeleteFunc(f.Blocks[b].Insts, func(id ir.ID) bool { return hidden[id] })
		}
	}
}

// settleNarrowTypes finds a capability for the types that no use has given one.
func (d *Deriver) settleNarrowTypes() {
	left := d.narrow
	if d.kernel && left&halfBits != 0 && !d.needed.has(grammar.CapabilityFloat16) {
		d.needUnless(grammar.CapabilityFloat16Buffer, grammar.CapabilityFloat16)
		left &^= halfBits
	}
	for _, known := range [...]*capabilitySet{&d.needed, &d.declared} {
		for i := 0; i < len(narrowStorage) && left != 0; i++ {
			row := &narrowStorage[i]
			if left&int8Bits != 0 && !d.needed.has(grammar.CapabilityInt8) && row.for8 != noCapability && known.has(row.for8) {
				d.need(row.for8)
				left &^= int8Bits
			}
			if d.lacks16BitArithmetic(left) && known.has(row.for16) {
				d.need(row.for16)
				left &^= bits16
			}
		}
	}
	d.arithmetic(left)
}

func (d *Deriver) lacks16BitArithmetic(types flags) bool {
	return types&int16Bits != 0 && !d.needed.has(grammar.CapabilityInt16) || types&halfBits != 0 && !d.needed.has(grammar.CapabilityFloat16)
}
