package validate

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Most of a module is names, decorations, loads, stores and arithmetic on floats. The functions
// here accept the simple cases of those without the table, and leave all else to it.

// plainAnnotation reports whether a name or a decoration needs no check until its target is defined.
func plainAnnotation(c *checker, id ir.ID, section ir.Section) bool {
	f, args := &c.defs[id], c.Args(id)
	if !c.AllWellFormed() || c.Type(id) != 0 || f.role != roleNone || len(args) < 2 || int(args[0]) >= len(c.defs) {
		return false
	}
	var plain bool
	switch c.Op(id) {
	case grammar.OpName, grammar.OpMemberName:
		plain = section == ir.Names
	case grammar.OpDecorate:
		plain = section == ir.Annotations && plainDecoration(c, args[1])
	case grammar.OpMemberDecorate:
		plain = section == ir.Annotations && plainDecoration(c, args[2])
	}
	if plain {
		f.role, f.shape = roleOther, otherShape|notValue
	}
	return plain
}

// plainDecoration reports whether the decoration is enabled, and has no parameter but a number.
func plainDecoration(c *checker, kind ir.Word) bool {
	const plain = decAnyBlock | decRowMajor | decColMajor | decArrayStride | decMatrixStride | decInterpolation | decLocation |
		decBinding | decDescriptorSet | decOffset | 1<<grammar.DecorationRelaxedPrecision | 1<<grammar.DecorationNoContraction
	return plain>>kind&1 != 0 && c.isEnabled(grammar.KindDecoration, kind)
}

// plainTarget reports whether a name, or a plain decoration, is of something that has been defined.
// Of those, only a decoration has more rules.
func plainTarget(c *checker, id ir.ID) bool {
	args := c.Args(id)
	if !c.AllWellFormed() || len(args) < 2 || int(args[0]) >= len(c.defs) || c.defs[args[0]].role <= roleForward {
		return false
	}
	switch c.Op(id) {
	case grammar.OpName:
		return true
	case grammar.OpMemberName:
		return c.Op(args[0]) == grammar.OpTypeStruct && int64(args[1]) < int64(len(c.Args(args[0])))
	case grammar.OpDecorate:
		return plainDecoration(c, args[1])
	}
	return c.Op(id) == grammar.OpMemberDecorate && plainDecoration(c, args[2])
}

// fastPath reports whether it has checked and defined the current instruction, which is in a block.
func (c *functionChecker) fastPath() bool {
	args, typ := c.args, c.typ
	switch c.op {
	case grammar.OpStore:
		return typ == 0 && len(args) == 2 && plainAccess(c.checker, args[0], plainWrite) && c.usable(args[1]) &&
			c.Pointee(c.argType(0)) == c.argType(1) && defineNothing(c.checker)
	case grammar.OpLoad:
		return len(args) == 1 && plainAccess(c.checker, args[0], plainRead) && c.Pointee(c.argType(0)) == typ && definePlainly(c.checker)
	case grammar.OpFAdd, grammar.OpFSub, grammar.OpFMul, grammar.OpFDiv:
		return c.usable(args[0]) && c.usable(args[1]) && c.argType(0) == typ && c.argType(1) == typ && c.is(typ, floats) && definePlainly(c.checker)
	case grammar.OpBranch:
		return typ == 0 && c.inst == c.blocks[c.block-c.firstBlock].Terminator() && plainLabel(c.checker, args[0]) && defineNothing(c.checker)
	}
	return isCacheable(c.op) && c.computation()
}

// definePlainly defines an ordinary value.
func definePlainly(c *checker) bool {
	f, typ := &c.defs[c.inst], &c.defs[c.typ]
	f.shape, f.traits, f.block, f.role = typ.shape&^notValue, typ.traits, c.block, roleValue
	return true
}

// defineNothing notes an instruction that has no result.
func defineNothing(c *checker) bool {
	f := &c.defs[c.inst]
	f.role, f.shape = roleOther, otherShape|notValue
	return true
}

func plainLabel(c *checker, id ir.ID) bool {
	return int(id) < len(c.defs) && c.defs[id].role == roleLabel && c.defs[id].block > c.firstBlock
}

// plainOperands reports whether operands would have nothing to say or to note.
func (c *checker) plainOperands() bool {
	args, kinds := c.Operands(c.inst)
	for n, kind := range kinds {
		word := args[n]
		switch {
		case !kind.IsID():
			if !isLiteral(kind) && !c.isEnabled(kind, word) {
				return false
			}
		case int(word) >= len(c.defs):
			return false
		case c.usable(word):
		case c.rule.refs == values || c.defs[word].role <= roleForward || c.defs[word].role >= roleValue:
			return false
		}
	}
	return true
}

// usable reports whether id is an ordinary value whose definition plainly dominates the current block.
func (c *checker) usable(id ir.ID) bool {
	if int(id) >= len(c.defs) {
		return false
	}
	f := &c.defs[id]
	return f.role == roleValue && (f.block == c.block || f.block == 0 || f.block == c.firstBlock)
}

func plainAccess(c *checker, address ir.ID, access traits) bool {
	if int(address) >= len(c.defs) || !c.contains(address, access) || !c.is(address, pointer) {
		return false
	}
	if c.defs[address].role == roleVariable {
		c.use(address)
		return true
	}
	return c.usable(address) && c.Op(address) != grammar.OpUndef
}

// plainAccesses returns the accesses through a pointer type that only need their types to match.
func plainAccesses(c *checker, class grammar.StorageClass, pointee ir.ID) traits {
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
