package opt

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// module is the module being optimized, with what its capabilities and decorations allow.
type module struct {
	m      *ir.Module
	traits traits
	flags  ir.Table[flags]

	// Few instructions are pinned, so their decorations are indexed only when one is copied.
	index     ir.Index
	indexed   bool
	originals ir.Table[ir.ID] // by copy: the instruction whose decorations the index has
}

// traits are the properties of a whole module that limit the passes.
type traits struct {
	used                    flags // by any instruction
	int8, int16             bool  // these types can do more than be loaded, stored and converted
	float16                 bool
	inputs16                bool // inputs may hold 16-bit types
	floatControls           bool // rounding, subnormals or signed zeros are prescribed
	invariant               bool // other shaders must compute the same bits
	rayTracing              bool
	workgroupAliases        bool
	nanTests, nanTestsKnown bool // see testsForNaN
}

// read starts on m. It reports false for a module that uses LongCompositesINTEL or
// SpecConditionalINTEL, which no pass handles.
func (mod *module) read(m *ir.Module) bool {
	mod.m, mod.traits, mod.indexed = m, traits{}, false
	t := &mod.traits
	for _, id := range m.Sections[ir.Capabilities] {
		switch grammar.Capability(m.Arg(id, 0)) {
		case grammar.CapabilityInt8:
			t.int8 = true
		case grammar.CapabilityInt16:
			t.int16 = true
		case grammar.CapabilityFloat16:
			t.float16 = true
		case grammar.CapabilityStorageInputOutput16:
			t.inputs16 = true
		case grammar.CapabilityDenormPreserve, grammar.CapabilityDenormFlushToZero, grammar.CapabilityRoundingModeRTZ,
			grammar.CapabilitySignedZeroInfNanPreserve, grammar.CapabilityFloatControls2, grammar.CapabilityKernel:
			t.floatControls = true
		case grammar.CapabilityRayTracingKHR, grammar.CapabilityRayTracingNV:
			t.rayTracing = true
		case grammar.CapabilityWorkgroupMemoryExplicitLayoutKHR, grammar.CapabilityWorkgroupMemoryExplicitLayout8BitAccessKHR,
			grammar.CapabilityWorkgroupMemoryExplicitLayout16BitAccessKHR:
			t.workgroupAliases = true
		case grammar.CapabilityLongCompositesINTEL, grammar.CapabilitySpecConditionalINTEL:
			return false
		}
	}
	mod.readDecorations()
	return true
}

// testsForNaN reports whether the module asks if a value is a NaN or infinite. Its author then
// expects such values to come through arithmetic, though Vulkan does not promise that.
func (mod *module) testsForNaN() bool {
	if t := &mod.traits; !t.nanTestsKnown {
		t.nanTestsKnown = true
		for id := range ir.ID(mod.m.Len()) {
			t.nanTests = t.nanTests || mod.m.Op(id) == grammar.OpIsNan || mod.m.Op(id) == grammar.OpIsInf
		}
	}
	return mod.traits.nanTests
}

// copyInst repeats an instruction with its decorations.
func (mod *module) copyInst(id ir.ID) ir.ID {
	clone := mod.m.Copy(mod.m, id)
	if mod.flags.Get(id) != 0 {
		mod.copyDecorations(id, clone)
	}
	return clone
}

func (mod *module) newVariable(like, typ ir.ID, initial ...ir.ID) ir.ID {
	const class = grammar.StorageClassFunction
	args := append(append(make([]ir.Word, 0, 2), ir.Word(class)), initial...)
	id := mod.m.NewInstAt(like, grammar.OpVariable, mod.m.Pointer(class, typ), args...)
	mod.set(id, mod.flags.Get(like)&(relaxed|nonUniform))
	if mod.m.Op(typ) == grammar.OpTypePointer {
		mod.m.Decorate(id, grammar.DecorationAliasedPointer)
		mod.set(id, pinned)
	}
	return id
}

// replace makes the uses of one value use another, which becomes non-uniform if the first was.
func (mod *module) replace(old, value ir.ID) {
	mod.set(value, mod.flags.Get(old)&nonUniform)
	mod.m.Replace(old, value)
}

// redefine changes an instruction and returns it, or returns zero if it is like that already.
func (mod *module) redefine(id ir.ID, op grammar.Op, args ...ir.Word) ir.ID {
	if mod.m.Op(id) == op && slices.Equal(mod.m.Args(id), args) {
		return 0
	}
	mod.m.Define(id, op, mod.m.Type(id), args...)
	return id
}

// ofType returns the value if it has that very type, and otherwise zero.
func (mod *module) ofType(typ, value ir.ID) ir.ID {
	if mod.m.Type(value) != typ {
		return 0
	}
	return value
}
