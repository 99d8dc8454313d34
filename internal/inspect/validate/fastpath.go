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

// plainGlobal reports whether it has checked and defined a type, a constant or a variable.
func plainGlobal(c *checker, id ir.ID) bool {
	if !c.AllWellFormed() || c.defs[id].role != roleNone {
		return false
	}
	switch typ, args := c.Type(id), c.Args(id); c.Op(id) {
	case grammar.OpTypePointer:
		return typ == 0 && plainPointerType(c, id, grammar.StorageClass(args[0]), args[1])
	case grammar.OpConstant:
		return len(args) == 1 && isType(c, typ) && c.is(typ, numeric|scalar|bits32) && definePlainly(c, id, typ)
	case grammar.OpConstantComposite:
		return plainVector(c, typ, args) && definePlainly(c, id, typ)
	case grammar.OpVariable:
		return plainStageVariable(c, id, typ, args)
	}
	return false
}

func plainPointerType(c *checker, id ir.ID, class grammar.StorageClass, pointee ir.ID) bool {
	if !c.isEnabled(grammar.KindStorageClass, ir.Word(class)) || !isType(c, pointee) || c.Op(pointee) == grammar.OpTypeFunction {
		return false
	}
	f := &c.defs[id]
	f.role, f.shape, f.traits = roleType, pointerShape|notValue, pointerTraits(c, class)|plainAccesses(c, class, pointee)
	return true
}

// plainVector reports whether constants are the components of a vector of 32-bit numbers.
func plainVector(c *checker, typ ir.ID, parts []ir.ID) bool {
	if !isType(c, typ) || c.Op(typ) != grammar.OpTypeVector || !c.is(typ, numeric|bits32) || int(c.Arg(typ, 1)) != len(parts) {
		return false
	}
	component := c.Arg(typ, 0)
	for _, part := range parts {
		if !c.usable(part) || c.Op(part) != grammar.OpConstant || c.Type(part) != component {
			return false
		}
	}
	return true
}

// holdsNumbers reports whether a variable with no initializer fits its type, and is of numbers that any class can hold.
func holdsNumbers(c *checker, typ ir.ID, args []ir.Word) bool {
	if len(args) != 1 || !isType(c, typ) || c.Op(typ) != grammar.OpTypePointer {
		return false
	}
	pointer := c.Args(typ)
	return pointer[0] == args[0] && c.is(pointer[1], numeric|bits32) && !c.contains(pointer[1], ^needsFlat)
}

func plainStageVariable(c *checker, id, typ ir.ID, args []ir.Word) bool {
	class := grammar.StorageClass(args[0])
	if class != grammar.StorageClassInput && class != grammar.StorageClassOutput || !holdsNumbers(c, typ, args) {
		return false
	}
	if n := c.ownAttributes(id); n.has(decBuiltIn) {
		if r := ruleOfBuiltIn(n.builtIn); r == nil || r.stagesFor(class) == 0 {
			return false
		}
	}
	definePlainly(c, id, typ)
	c.defs[id].role, c.variables = roleVariable, append(c.variables, id)
	return true
}

func isType(c *checker, id ir.ID) bool { return int(id) < len(c.defs) && c.defs[id].role == roleType }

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
