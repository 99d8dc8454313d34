package validate

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Most of a module is names, decorations, pointer types, constants, loads, stores and arithmetic. The functions
// here accept the simple cases of those without the table, and leave all else to it.

// claimPlain passes over the names or decorations that need no check until their targets are
// defined, and returns the rest of the list.
func claimPlain(c *checker, section ir.Section, list []ir.ID) []ir.ID {
	m, defs := c.Module, c.defs
	if !m.AllWellFormed() {
		return list
	}
	for i, id := range list {
		var plain bool
		switch op := m.Op(id); {
		case section == ir.Names:
			plain = op == grammar.OpName || op == grammar.OpMemberName
		case section == ir.Annotations && op == grammar.OpDecorate:
			plain = plainDecoration(c, m.Args(id)[1:])
		case section == ir.Annotations && op == grammar.OpMemberDecorate:
			plain = plainDecoration(c, m.Args(id)[2:])
		}
		f := &defs[id]
		if !plain || m.Type(id) != 0 || f.role != roleNone || int(m.Arg(id, 0)) >= len(defs) {
			return list[i:]
		}
		f.role, f.shape = roleOther, otherShape|notValue
	}
	return nil
}

// plainDecoration reports whether a decoration and its parameter are enabled. None of these takes an ID.
func plainDecoration(c *checker, words []ir.Word) bool {
	const plain = decAnyBlock | decMatrixLayout | decArrayStride | decInterpolation | decLocation | decBinding | decDescriptorSet |
		decOffset | decBuiltIn | 1<<grammar.DecorationRelaxedPrecision | 1<<grammar.DecorationNoContraction
	enabled, kind := &c.allowed.Enumerants, uint32(words[0])
	return (uint64(plain)&enabled[grammar.KindDecoration])>>kind&1 != 0 &&
		(kind != uint32(grammar.DecorationBuiltIn) || enabled[grammar.KindBuiltIn]>>words[1]&1 != 0)
}

// skipPlain passes over the names and decorations that plainly fit their targets, and returns the rest of the list.
func skipPlain(c *checker, list []ir.ID) []ir.ID {
	m, defs := c.Module, c.defs
	if !m.AllWellFormed() {
		return list
	}
	for i, id := range list {
		var plain bool
		switch target := m.Arg(id, 0); m.Op(id) {
		case grammar.OpName:
			plain = defs[target].role > roleForward
		case grammar.OpMemberName:
			plain = defs[target].role == roleType && m.Op(target) == grammar.OpTypeStruct && int64(m.Arg(id, 1)) < int64(len(m.Args(target)))
		case grammar.OpDecorate:
			plain = decorations(1)<<m.Arg(id, 1)&plainDecorationsOf(c, target) != 0
		case grammar.OpMemberDecorate: // gatherDecorations has checked the member
			plain = defs[target].role == roleType && decorations(1)<<m.Arg(id, 2)&(decOffset|decMatrixLayout) != 0
		}
		if !plain {
			return list[i:]
		}
	}
	return nil
}

// plainDecorationsOf returns some decorations that the target may have, whatever their parameters.
func plainDecorationsOf(c *checker, target ir.ID) decorations {
	switch role := c.defs[target].role; {
	case role == roleVariable:
		if class := c.classOf(target); class == grammar.StorageClassInput || class == grammar.StorageClassOutput {
			return decLocation | decInterpolation
		} else if isDescriptor(class) {
			return decBinding | decDescriptorSet
		}
	case role == roleValue:
		return 1 << grammar.DecorationRelaxedPrecision
	case role == roleType && c.Op(target) == grammar.OpTypeStruct:
		return decAnyBlock
	}
	return 0
}

// plainGlobal reports whether it has checked and defined a pointer type or a 32-bit constant.
func plainGlobal(c *checker, id ir.ID) bool {
	op, typ, f := c.Op(id), c.Type(id), &c.defs[id]
	if op != grammar.OpConstant && op != grammar.OpTypePointer || !c.AllWellFormed() || f.role != roleNone {
		return false
	}
	args := c.Args(id)
	if op == grammar.OpConstant {
		return len(args) == 1 && isType(c, typ) && c.is(typ, numeric|scalar|bits32) && definePlainly(c, id, typ)
	}
	class, pointee := grammar.StorageClass(args[0]), args[1]
	if typ != 0 || !c.isEnabled(grammar.KindStorageClass, args[0]) || !isType(c, pointee) || c.Op(pointee) == grammar.OpTypeFunction {
		return false
	}
	f.role, f.shape, f.traits = roleType, pointerShape|notValue, pointerTraits(c, class)|plainAccesses(c, class, pointee)
	return true
}

func isType(c *checker, id ir.ID) bool { return int(id) < len(c.defs) && c.defs[id].role == roleType }

// fastPath reports whether it has checked and defined an instruction of a block.
func (c *functionChecker) fastPath(id ir.ID) bool {
	s := c.checker
	op, typ, args := s.Op(id), s.Type(id), s.Args(id)
	switch s.inst = id; op {
	case grammar.OpStore:
		return typ == 0 && len(args) == 2 && plainAccess(s, args[0], plainWrite) && s.usable(args[1]) &&
			s.Pointee(s.Type(args[0])) == s.Type(args[1]) && defineNothing(s, id)
	case grammar.OpLoad:
		return len(args) == 1 && plainAccess(s, args[0], plainRead) && s.Pointee(s.Type(args[0])) == typ && definePlainly(s, id, typ)
	case grammar.OpFAdd, grammar.OpFSub, grammar.OpFMul, grammar.OpFDiv:
		x, y := args[0], args[1]
		return s.usable(x) && s.usable(y) && s.Type(x) == typ && s.Type(y) == typ && s.is(typ, floats) && definePlainly(s, id, typ)
	case grammar.OpBranch:
		return typ == 0 && id == c.blocks[s.block-s.firstBlock].Terminator() && plainLabel(s, args[0]) && defineNothing(s, id)
	}
	return isCacheable(op) && c.computation(id, op, typ, args)
}

// definePlainly defines an ordinary value.
func definePlainly(c *checker, id, typ ir.ID) bool {
	f, t := &c.defs[id], &c.defs[typ]
	f.shape, f.traits, f.block, f.role = t.shape&^notValue, t.traits, c.block, roleValue
	return true
}

// defineNothing notes an instruction that has no result.
func defineNothing(c *checker, id ir.ID) bool {
	f := &c.defs[id]
	f.role, f.shape = roleOther, otherShape|notValue
	return true
}

func plainLabel(c *checker, id ir.ID) bool {
	return int(id) < len(c.defs) && c.defs[id].role == roleLabel && c.defs[id].block > c.firstBlock
}

// plainOperands reports whether operands would have nothing to say or to note.
func (c *checker) plainOperands() bool {
	args, kinds, defs := c.args, c.Kinds(c.inst), c.defs
	for n, kind := range kinds {
		word := args[n]
		if !kind.IsID() {
			if !isLiteral(kind) && !c.isEnabled(kind, word) {
				return false
			}
			continue
		}
		if int(word) >= len(defs) {
			return false
		}
		if f := &defs[word]; !c.isUsable(f) && (c.rule.refs == values || f.role <= roleForward || f.role >= roleValue) {
			return false
		}
	}
	return true
}

// usable reports whether id is an ordinary value whose definition plainly dominates the current block.
func (c *checker) usable(id ir.ID) bool { return int(id) < len(c.defs) && c.isUsable(&c.defs[id]) }

func (c *checker) isUsable(f *definition) bool {
	return f.role == roleValue && (f.block == c.block || f.block == 0 || f.block == c.firstBlock)
}

func plainAccess(c *checker, address ir.ID, access traits) bool {
	if int(address) >= len(c.defs) {
		return false
	}
	f := &c.defs[address]
	if f.traits&access == 0 || f.shape&shape(pointer) != 0 {
		return false
	}
	if f.role == roleVariable {
		c.use(address)
		return true
	}
	return c.isUsable(f) && c.Op(address) != grammar.OpUndef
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
