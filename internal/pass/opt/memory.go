package opt

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// space is a kind of memory. Pointers into different tracked spaces never alias.
type space uint8

const (
	untracked space = iota // every access happens as written, and may touch anything
	readOnly
	functionSpace
	privateSpace
	outputSpace
	workgroupSpace
	bufferSpace // any two buffers may be bound to the same memory
)

// rootOf returns the pointer that a series of access chains starts from.
func (mod *module) rootOf(pointer ir.ID) ir.ID {
	const limit = 256 // the deepest nesting of types; only chains with no index go further
	for i := 0; i < limit && ir.IsChain(mod.m.Op(pointer)); i++ {
		pointer = mod.m.Arg(pointer, 0)
	}
	return pointer
}

// memoryFlags returns the flags of what a pointer points into.
func (mod *module) memoryFlags(pointer ir.ID) flags {
	if mod.traits.used&inherited == 0 {
		return 0
	}
	root := mod.rootOf(pointer)
	found := mod.flags.Get(root) | mod.flags.Get(mod.m.Type(root))
	if mod.m.Op(root) != grammar.OpVariable && mod.m.StorageClass(mod.m.Type(root)) != grammar.StorageClassFunction {
		found |= mod.traits.used // it could be any variable
	}
	return found & inherited
}

func (mod *module) spaceOf(pointer ir.ID) space {
	typ, found := mod.m.Type(pointer), mod.memoryFlags(pointer)
	if mod.m.Op(typ) != grammar.OpTypePointer {
		return untracked
	}
	class := mod.m.StorageClass(typ)
	if class == grammar.StorageClassUniformConstant {
		return readOnly // what is said of an image is said of its texels, not of its handle
	}
	if found&(volatile|unstable) != 0 {
		return untracked
	}
	switch class {
	case grammar.StorageClassInput, grammar.StorageClassPushConstant:
		return readOnly
	case grammar.StorageClassUniform:
		if found&writable == 0 {
			return readOnly
		}
		return bufferSpace
	case grammar.StorageClassStorageBuffer, grammar.StorageClassPhysicalStorageBuffer:
		return bufferSpace
	case grammar.StorageClassFunction:
		return functionSpace
	case grammar.StorageClassPrivate:
		return privateSpace
	case grammar.StorageClassOutput:
		return outputSpace
	case grammar.StorageClassWorkgroup:
		return workgroupSpace
	}
	return untracked
}

func (mod *module) accessMask(id ir.ID) grammar.MemoryAccess {
	if mod.m.Op(id) == grammar.OpLoad {
		return grammar.MemoryAccess(mod.m.Arg(id, 1))
	}
	return grammar.MemoryAccess(mod.m.Arg(id, 2))
}

// isPlainAccess reports whether a load or store asks for nothing but its value.
func (mod *module) isPlainAccess(id ir.ID) bool {
	return mod.accessMask(id)&^(grammar.MemoryAccessAligned|grammar.MemoryAccessNontemporal) == 0 && !mod.has(id, pinned)
}

func (mod *module) isVolatileAccess(id ir.ID) bool {
	pointer := mod.m.Arg(id, 0)
	return mod.accessMask(id)&grammar.MemoryAccessVolatile != 0 ||
		mod.memoryFlags(pointer)&volatile != 0 && mod.spaceOf(pointer) != readOnly
}

func (mod *module) isDescriptorArray(pointer ir.ID) bool {
	m, typ := mod.m, mod.m.Type(pointer)
	switch m.StorageClass(typ) {
	case grammar.StorageClassUniformConstant, grammar.StorageClassUniform, grammar.StorageClassStorageBuffer:
		return m.Op(pointer) == grammar.OpVariable && m.Op(m.Pointee(typ)) != grammar.OpTypeStruct
	}
	return false
}
