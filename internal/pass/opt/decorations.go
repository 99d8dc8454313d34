package opt

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// flags sum up an instruction's decorations.
type flags uint16

const (
	precise flags = 1 << iota
	relaxed
	nonUniform
	pinned          // has a decoration that no pass understands, and so is not rewritten
	volatile        // memory whose every access must happen
	unstable        // memory that can change between two loads
	writable        // a block in the Uniform class that is a storage buffer
	exposed         // the host or the linker knows of it
	byValue         // a pointer parameter that stands for a copy of what it points to
	opaque          // a struct or array type with an image, a logical pointer or the like inside
	builtInOrSample // a variable that is a built-in, or has the Sample decoration
	mentioned       // such an input, which the module used before it was optimized
	global          // it stands outside all functions

	// Inside functions these three exist only as flags until the passes end, which makes
	// them free to copy, move and drop.
	lifted = precise | relaxed | nonUniform
	// A type has these if any of its parts does.
	inherited = volatile | unstable | writable
)

var liftedDecorations = [...]struct {
	flag       flags
	decoration grammar.Decoration
}{
	{precise, grammar.DecorationNoContraction},
	{relaxed, grammar.DecorationRelaxedPrecision},
	{nonUniform, grammar.DecorationNonUniform},
}

func (mod *module) has(id ir.ID, oneOf flags) bool { return mod.flags.Get(id)&oneOf != 0 }

func (mod *module) set(id ir.ID, more flags) {
	if more != 0 {
		mod.flags.Set(id, mod.flags.Get(id)|more)
		mod.traits.used |= more
	}
}

func (mod *module) readDecorations() {
	m := mod.m
	m.Ungroup()
	mod.flags.Reset(m)
	for _, id := range m.Sections[ir.Globals] {
		mod.flags.Set(id, global)
	}
	kept := m.Sections[ir.Annotations][:0]
	for _, id := range m.Sections[ir.Annotations] {
		target, flag := m.Arg(id, 0), mod.flagsFor(id)
		mod.set(target, flag)
		if flag&lifted == 0 || mod.has(target, global) {
			kept = append(kept, id)
		}
	}
	m.Sections[ir.Annotations] = kept
	for _, id := range m.Sections[ir.Globals] {
		mod.inheritFlags(id)
	}
}

func (mod *module) inheritFlags(typ ir.ID) {
	switch m := mod.m; m.Op(typ) {
	case grammar.OpTypeStruct, grammar.OpTypeArray, grammar.OpTypeRuntimeArray, grammar.OpTypePointer:
		for i, part := range m.Refs(typ) {
			if m.Op(part) != grammar.OpTypePointer {
				mod.set(typ, mod.flags.Get(part)&inherited)
			}
			if part == m.Element(typ, i) && !mod.isData(part) {
				mod.set(typ, opaque)
			}
		}
	}
}

func (mod *module) flagsFor(annotation ir.ID) flags {
	m, at, own := mod.m, 1, ^flags(0)
	switch m.Op(annotation) {
	case grammar.OpMemberDecorate, grammar.OpMemberDecorateString, grammar.OpMemberDecorateIdEXT:
		at, own = 2, inherited
	}
	decoration := grammar.Decoration(m.Arg(annotation, at))
	for _, row := range liftedDecorations {
		if row.decoration == decoration {
			return row.flag & own
		}
	}
	found := pinned
	switch decoration {
	case grammar.DecorationVolatile:
		found |= volatile
	case grammar.DecorationCoherent:
		found |= unstable
	case grammar.DecorationBufferBlock:
		found |= writable
	case grammar.DecorationSample:
		found |= builtInOrSample
	case grammar.DecorationFuncParamAttr:
		if grammar.FunctionParameterAttribute(m.Arg(annotation, at+1)) == grammar.FunctionParameterAttributeByVal {
			found |= byValue
		}
	case grammar.DecorationInvariant:
		mod.traits.invariant = true
	case grammar.DecorationSpecId, grammar.DecorationLinkageAttributes:
		found |= exposed
	case grammar.DecorationBuiltIn:
		// Demotion makes a helper, and tracing a ray can move an invocation to another subgroup.
		if found |= exposed | builtInOrSample; mod.traits.rayTracing || grammar.BuiltIn(m.Arg(annotation, at+1)) == grammar.BuiltInHelperInvocation {
			found |= unstable
		}
	}
	return found & own
}

func (mod *module) copyDecorations(original, clone ir.ID) {
	m := mod.m
	if mod.set(clone, mod.flags.Get(original)&^global); !mod.has(original, pinned) {
		return
	}
	if !mod.indexed {
		mod.index.Build(m)
		mod.originals.Reset(m)
		mod.indexed = true
	}
	if first := mod.originals.Get(original); first != 0 {
		original = first
	}
	mod.originals.Set(clone, original)
	for d := range mod.index.Decorations(original) {
		annotation := m.Copy(m, d.Inst)
		m.Args(annotation)[0] = clone
		m.Sections[ir.Annotations] = append(m.Sections[ir.Annotations], annotation)
	}
}

// writeDecorations turns the lifted flags inside the functions of m, which is the module
// or a clone of it, back into decorations.
func (mod *module) writeDecorations(m *ir.Module) {
	if mod.traits.used&lifted == 0 {
		return
	}
	write := func(ids ...ir.ID) {
		for _, id := range ids {
			if !mod.has(id, lifted) || m.Type(id) == 0 {
				continue
			}
			for _, row := range liftedDecorations {
				if mod.has(id, row.flag) {
					m.Decorate(id, row.decoration)
				}
			}
		}
	}
	for _, f := range m.Functions {
		write(f.ID)
		write(f.Params...)
		for i := range f.Blocks {
			write(f.Blocks[i].Insts...)
		}
	}
}
