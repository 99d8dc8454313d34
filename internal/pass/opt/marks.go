package opt

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// marks sum up an instruction's decorations.
type marks uint16

const (
	precise marks = 1 << iota
	relaxed
	nonUniform
	pinned    // has a decoration that no pass understands, and so is not rewritten
	volatile  // memory whose every access must happen
	unstable  // memory that can change between two loads
	writable  // a block in the Uniform class that is a storage buffer
	exposed   // the host or the linker knows of it
	opaque    // a struct or array type with an image, a logical pointer or the like inside
	signal    // a built-in or per-sample variable
	mentioned // such an input, which the module used before it was optimized

	// Inside functions these three exist only as marks until the passes end, which makes
	// them free to copy, move and drop.
	lifted = precise | relaxed | nonUniform
	// A type has these if any of its parts does.
	inherited = volatile | unstable | writable
)

var liftedDecorations = [...]struct {
	mark       marks
	decoration grammar.Decoration
}{
	{precise, grammar.DecorationNoContraction},
	{relaxed, grammar.DecorationRelaxedPrecision},
	{nonUniform, grammar.DecorationNonUniform},
}

// traits are the facts about a whole module that limit the passes.
type traits struct {
	used             marks // by any instruction
	int8, int16      bool  // these types can do more than be loaded, stored and converted
	float16          bool
	narrowPorts      bool // inputs may hold 16-bit types
	floatControls    bool // rounding, subnormals or signed zeros are prescribed
	invariant        bool // other shaders must compute the same bits
	rayTracing       bool
	workgroupAliases bool
}

// readTraits reports false for a module whose instructions do not stand for themselves.
func (o *Optimizer) readTraits() bool {
	m, t := o.m, &o.traits
	*t = traits{}
	for _, id := range m.Sections[ir.Capabilities] {
		switch grammar.Capability(m.Arg(id, 0)) {
		case grammar.CapabilityInt8:
			t.int8 = true
		case grammar.CapabilityInt16:
			t.int16 = true
		case grammar.CapabilityFloat16:
			t.float16 = true
		case grammar.CapabilityStorageInputOutput16:
			t.narrowPorts = true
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
	return true
}

// isGlobal is the entry in Optimizer.home of an instruction outside all functions.
const isGlobal = 0

func (o *Optimizer) readMarks() {
	m := o.m
	expandGroups(m)
	o.marks.Reset(m)
	o.home.Reset(m)
	o.copier.reset(o)
	o.variables.slot.Reset(m)

	const outside = -1
	for _, id := range m.Sections[ir.Globals] {
		o.home.Set(id, outside)
	}
	kept := m.Sections[ir.Annotations][:0]
	for _, id := range m.Sections[ir.Annotations] {
		target, mark := m.Arg(id, 0), o.markFor(id)
		o.mark(target, mark)
		if mark&lifted == 0 || o.home.Get(target) == outside {
			kept = append(kept, id)
		}
	}
	m.Sections[ir.Annotations] = kept
	for _, id := range m.Sections[ir.Globals] {
		o.home.Set(id, isGlobal)
		o.inheritMarks(id)
	}
}

func (o *Optimizer) inheritMarks(typ ir.ID) {
	switch m := o.m; m.Op(typ) {
	case grammar.OpTypeStruct, grammar.OpTypeArray, grammar.OpTypeRuntimeArray, grammar.OpTypePointer:
		for i, part := range m.Refs(typ) {
			if m.Op(part) != grammar.OpTypePointer {
				o.mark(typ, o.marks.Get(part)&inherited)
			}
			if part == m.Element(typ, i) && !o.isData(part) {
				o.mark(typ, opaque)
			}
		}
	}
}

func (o *Optimizer) markFor(annotation ir.ID) marks {
	m, at, own := o.m, 1, ^marks(0)
	switch m.Op(annotation) {
	case grammar.OpMemberDecorate, grammar.OpMemberDecorateString, grammar.OpMemberDecorateIdEXT:
		at, own = 2, inherited
	}
	decoration := grammar.Decoration(m.Arg(annotation, at))
	for _, row := range liftedDecorations {
		if row.decoration == decoration {
			return row.mark & own
		}
	}
	mark := pinned
	switch decoration {
	case grammar.DecorationVolatile:
		mark |= volatile
	case grammar.DecorationCoherent:
		mark |= unstable
	case grammar.DecorationBufferBlock:
		mark |= writable
	case grammar.DecorationSample:
		mark |= signal
	case grammar.DecorationInvariant:
		o.traits.invariant = true
	case grammar.DecorationSpecId, grammar.DecorationLinkageAttributes:
		mark |= exposed
	case grammar.DecorationBuiltIn:
		// Demotion makes a helper, and tracing a ray can move an invocation to another subgroup.
		if mark |= exposed | signal; o.traits.rayTracing || grammar.BuiltIn(m.Arg(annotation, at+1)) == grammar.BuiltInHelperInvocation {
			mark |= unstable
		}
	}
	return mark & own
}

func (o *Optimizer) has(id ir.ID, oneOf marks) bool { return o.marks.Get(id)&oneOf != 0 }

func (o *Optimizer) mark(id ir.ID, more marks) {
	if more != 0 {
		o.marks.Set(id, o.marks.Get(id)|more)
		o.traits.used |= more
	}
}

// replace makes the uses of one value use another, which takes over the duty to be non-uniform.
func (o *Optimizer) replace(old, value ir.ID) {
	o.mark(value, o.marks.Get(old)&nonUniform)
	o.m.Replace(old, value)
}

// writeMarks turns the marks inside m's functions back into decorations.
func (o *Optimizer) writeMarks(m *ir.Module) {
	if o.traits.used&lifted == 0 {
		return
	}
	write := func(ids ...ir.ID) {
		for _, id := range ids {
			if !o.has(id, lifted) || m.Type(id) == 0 {
				continue
			}
			for _, row := range liftedDecorations {
				if o.has(id, row.mark) {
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

// expandGroups replaces decoration groups by decorations of their targets.
func expandGroups(m *ir.Module) {
	annotations, grouped := m.Sections[ir.Annotations], false
	for _, id := range annotations {
		grouped = grouped || m.Op(id) == grammar.OpDecorationGroup
	}
	if !grouped {
		return
	}
	index := ir.NewIndex(m)
	m.Sections[ir.Annotations] = nil
	for _, id := range annotations {
		switch op := m.Op(id); {
		case op == grammar.OpGroupDecorate || op == grammar.OpGroupMemberDecorate:
			expandGroup(m, index, id)
		case op != grammar.OpDecorationGroup && m.Op(m.Arg(id, 0)) != grammar.OpDecorationGroup:
			m.Sections[ir.Annotations] = append(m.Sections[ir.Annotations], id)
		}
	}
}

func expandGroup(m *ir.Module, index *ir.Index, id ir.ID) {
	for i, target := range m.Refs(id) {
		if i == 0 {
			continue
		}
		for d := range index.Decorations(m.Arg(id, 0)) {
			op, words := m.Op(d.Inst), []ir.Word{target}
			if m.Op(id) == grammar.OpGroupMemberDecorate {
				if words = append(words, m.Arg(id, i+1)); op == grammar.OpDecorateString {
					op = grammar.OpMemberDecorateString
				} else {
					op = grammar.OpMemberDecorate
				}
			}
			m.Add(op, 0, append(words, m.Args(d.Inst)[1:]...)...)
		}
	}
}
