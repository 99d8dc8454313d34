package validate

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Most of a function is loads, stores, branches and arithmetic. The functions here accept
// the simple cases of those without the table, and leave all else to it.

// plainLocals checks and defines the variables of numbers that a block starts with, and returns how many.
func (c *functionChecker) plainLocals(list []ir.ID) (count int) {
	if c.block != c.firstBlock || !c.AllWellFormed() {
		return 0
	}
	for _, id := range list[:min(len(list), maxLocalVariables)] {
		if c.Op(id) != grammar.OpVariable || c.defs[id].role != roleNone || c.classOf(id) != grammar.StorageClassFunction ||
			!holdsNumbers(c.checker, c.Type(id), c.Args(id)) {
			break
		}
		definePlainly(c.checker, id, c.Type(id))
		count++
	}
	return count
}

// fastPath reports whether it has checked and defined an instruction of a block.
func (c *functionChecker) fastPath(id ir.ID) bool {
	s := c.checker
	op, typ, args := s.Op(id), s.Type(id), s.Args(id)
	if s.defs[id].role != roleNone {
		return false
	}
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
		return typ == 0 && id == c.terminator && plainLabel(s, args[0]) && defineNothing(s, id)
	case grammar.OpBranchConditional:
		return typ == 0 && id == c.terminator && len(args) == 3 && s.usable(args[0]) && s.is(args[0], aBool) &&
			args[1] != args[2] && plainLabel(s, args[1]) && plainLabel(s, args[2]) && defineNothing(s, id)
	case grammar.OpReturn:
		return typ == 0 && id == c.terminator && s.is(s.returns, void) && defineNothing(s, id)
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
		if f := &defs[word]; !c.isUsable(f) && c.rule.refs != deferred && (c.rule.refs == values || f.role <= roleForward || f.role >= roleValue) {
			return false
		}
	}
	return true
}

// usable reports whether id is an ordinary value whose definition plainly dominates the current block.
func (c *checker) usable(id ir.ID) bool { return int(id) < len(c.defs) && c.isUsable(&c.defs[id]) }

func (c *checker) isUsable(f *definition) bool {
	return f.role == roleValue && (f.block == c.block || f.block == 0 || f.block == c.firstBlock || f.block == c.dominator)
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
