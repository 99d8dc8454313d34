package validate

import (
	"github.com/goshade/goshade/internal/grammar"
	"github.com/goshade/goshade/internal/ir"
)

// Most of a module is names, loads, stores and arithmetic on floats. The functions here accept
// the plain forms of those without the table, and leave all else to it.

// plainName reports whether a name needs no check but that its target is defined.
func (c *checker) plainName(id ir.ID) bool {
	f := &c.facts[id]
	if c.Op(id) != grammar.OpName || !c.AllWellFormed() || c.Type(id) != 0 || f.role != roleNone || int(c.Arg(id, 0)) >= len(c.facts) {
		return false
	}
	f.role, f.shape = roleOther, otherShape|notValue
	return true
}

// plainInstruction reports whether an instruction of a block is valid, and if so defines it.
func (c *checker) plainInstruction(id ir.ID) bool {
	c.at(id)
	args, typ, f := c.args, c.typ, &c.facts[id]
	if !c.AllWellFormed() || f.role != roleNone {
		return false
	}
	var valid bool
	switch c.op {
	case grammar.OpStore:
		if typ != 0 || len(args) != 2 || !c.plainAccess(args[0], plainWrite) || !c.usable(args[1]) || c.Pointee(c.argType(0)) != c.argType(1) {
			return false
		}
		f.role, f.shape = roleOther, otherShape|notValue
		return true
	case grammar.OpLoad:
		valid = len(args) == 1 && c.plainAccess(args[0], plainRead) && c.Pointee(c.argType(0)) == typ
	case grammar.OpFAdd, grammar.OpFSub, grammar.OpFMul, grammar.OpFDiv:
		valid = c.usable(args[0]) && c.usable(args[1]) && c.argType(0) == typ && c.argType(1) == typ && c.is(typ, floats)
	case grammar.OpCompositeExtract:
		valid = len(args) == 2 && c.usable(args[0]) && c.Op(c.argType(0)) == grammar.OpTypeVector && c.is(args[0], numeric) &&
			c.Arg(c.argType(0), 0) == typ && args[1] < c.Arg(c.argType(0), 1)
	}
	if valid {
		f.shape, f.traits, f.block, f.role = c.shape(typ)&^notValue, c.facts[typ].traits, c.block, roleValue
	}
	return valid
}

// usable reports whether id is an ordinary value whose definition plainly dominates the current block.
func (c *checker) usable(id ir.ID) bool {
	if int(id) >= len(c.facts) {
		return false
	}
	f := &c.facts[id]
	return f.role == roleValue && (f.block == c.block || f.block == 0 || f.block == c.firstBlock)
}

func (c *checker) plainAccess(address ir.ID, access traits) bool {
	if int(address) >= len(c.facts) || !c.contains(address, access) || !c.is(address, pointer) {
		return false
	}
	if c.facts[address].role == roleVariable {
		c.useVariable(address)
		return true
	}
	return c.usable(address) && c.Op(address) != grammar.OpUndef
}

// plainAccesses returns the accesses through a pointer type that only need their types to match.
func (c *checker) plainAccesses(class grammar.StorageClass, pointee ir.ID) traits {
	if !c.is(pointee, something|notPointer) || c.contains(pointee, hasRuntimeArray|c.storageOnly) || c.Op(pointee) == grammar.OpTypeFunction {
		return 0
	}
	var access traits
	switch class {
	case grammar.StorageClassFunction, grammar.StorageClassPrivate, grammar.StorageClassWorkgroup, grammar.StorageClassStorageBuffer:
		access = plainRead | plainWrite
	case grammar.StorageClassInput, grammar.StorageClassUniform, grammar.StorageClassUniformConstant, grammar.StorageClassPushConstant:
		access = plainRead
	case grammar.StorageClassOutput:
		access = plainWrite
	}
	if c.contains(pointee, hasOpaque) {
		access &^= plainWrite
	}
	return access
}
