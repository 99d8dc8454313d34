package validate

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Most of a small module is names, decorations, pointer types, constants and variables. The functions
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
			if kind := m.Arg(id, 1); kind == ir.Word(grammar.DecorationBuiltIn) {
				plain = plainBuiltIn(c, target)
			} else {
				plain = decorations(1)<<kind&plainDecorationsOf(c, target) != 0
			}
		case grammar.OpMemberDecorate: // gatherDecorations has checked the member
			plain = defs[target].role == roleType && decorations(1)<<m.Arg(id, 2)&(decOffset|decMatrixLayout) != 0
		}
		if !plain {
			return list[i:]
		}
	}
	return nil
}

// plainBuiltIn reports whether a global variable is a built-in of the right type that is no array. Its class has been checked.
func plainBuiltIn(c *checker, target ir.ID) bool {
	n := c.attributesOf(target)
	if c.defs[target].role != roleVariable || n.has(decLocation|decComponent) ||
		n.builtIn == grammar.BuiltInVertexId || n.builtIn == grammar.BuiltInWorkgroupSize {
		return false
	}
	r, data := ruleOfBuiltIn(n.builtIn), c.dataType(target)
	return r != nil && r.length == 0 && data != 0 && fitsBuiltIn(c, r, data)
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
	case grammar.OpTypeVector:
		return typ == 0 && plainVectorType(c, id, args[0], args[1])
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

func plainVectorType(c *checker, id, component ir.ID, count ir.Word) bool {
	if !isType(c, component) || !c.is(component, numeric|scalar) || count < 2 || count > 4 {
		return false
	}
	f, part := &c.defs[id], &c.defs[component]
	f.role, f.shape, f.traits = roleType, part.shape&(classes|widths)|kindVector|countShape(uint64(count))|notValue, part.traits
	c.unique = append(c.unique, id)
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
