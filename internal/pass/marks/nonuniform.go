package marks

import (
	"math/bits"
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// SpreadNonUniform decorates the pointers and handles that are selected by a value computed from
// a marked one, which is where hardware looks, and declares the capabilities for that. Run it
// again after the last pass, since a pass may make new accesses.
func SpreadNonUniform(m *ir.Module) {
	if seeds := decorated(m, grammar.DecorationNonUniform); seeds != nil { // a Spreader is too large to make for nothing
		new(Spreader).nonUniform(m, seeds)
	}
}

func (s *Spreader) nonUniform(m *ir.Module, seeds []ir.ID) {
	isDecorated, before := setOf(m, seeds), len(m.Sections[ir.Annotations])
	selections, users := findSelections(m, isDecorated)
	if slices.ContainsFunc(selections, func(s selection) bool { return !isDecorated[s.index] }) {
		s.varying.find(s.graph.build(m, m.Functions, forward), seeds)
		selections = slices.DeleteFunc(selections, func(each selection) bool { return s.varying.causes[each.index] == 0 })
	} else { // every index is marked where it is used, as is usual
		s.graph.build(m, users, forward)
	}
	for _, id := range s.graph.accesses(seeds, selections) {
		if !isDecorated[id] {
			isDecorated[id] = true
			m.Decorate(id, grammar.DecorationNonUniform)
		}
	}
	if len(m.Sections[ir.Annotations]) > before {
		forgetDynamicIndexing(m)
	}
	s.features.Declare(m)
}

// forgetDynamicIndexing removes what was declared for indexes that may have turned out to be non-uniform.
func forgetDynamicIndexing(m *ir.Module) {
	m.Sections[ir.Capabilities] = slices.DeleteFunc(m.Sections[ir.Capabilities], func(id ir.ID) bool {
		c := grammar.Capability(m.Arg(id, 0))
		return c >= grammar.CapabilityInputAttachmentArrayDynamicIndexing && c <= grammar.CapabilityStorageTexelBufferArrayDynamicIndexing
	})
	m.Reintern()
}

// causes says why a value varies between invocations: always, or when one of its function's
// parameters does. A needless mark asks the device for a feature, so a call's result varies only
// if the arguments of that call make it.
type causes uint64

const (
	lastParam        = 62 // stands for all later ones too
	always    causes = 1 << 63
)

// varying finds the values that are computed from marked ones.
type varying struct {
	*flowGraph
	causes   []causes // by ID
	triggers edges    // from a call's arguments, and from its callee's outputs, to the call
	work     []ir.ID
}

func (v *varying) find(g *flowGraph, seeds []ir.ID) {
	v.flowGraph, v.causes = g, ir.Zeroed(v.causes, g.m.Len())
	v.triggers.reset(g.m)
	for _, call := range g.calls {
		v.triggers.add(g.m.Arg(call, 0), call)
		for i, param := range g.callee(call).Params {
			v.triggers.add(g.m.Arg(call, 1+i), call)
			v.triggers.add(param, call)
		}
	}
	for _, id := range seeds {
		v.causes[id], v.work = always, append(v.work, id)
	}
	for len(v.work) > 0 {
		id := v.work[len(v.work)-1]
		v.work = v.work[:len(v.work)-1]
		for user := range g.from(id) {
			v.taint(user, v.causes[id])
		}
		for call := range v.triggers.from(id) {
			v.cross(call)
		}
	}
}

func (v *varying) taint(id ir.ID, why causes) {
	m := v.m
	switch op := m.Op(id); {
	case why == 0 || makesUniform(op):
		return
	case op != grammar.OpVariable:
	case m.StorageClass(m.Type(id)) == grammar.StorageClassPrivate:
		why = always
	case m.StorageClass(m.Type(id)) != grammar.StorageClassFunction: // what is read from a buffer may come from anywhere
		return
	}
	if why&^v.causes[id] != 0 {
		v.causes[id], v.work = v.causes[id]|why, append(v.work, id)
	}
}

// makesUniform reports whether an instruction is one by which a shader makes an index uniform.
func makesUniform(op grammar.Op) bool {
	switch op {
	case grammar.OpGroupNonUniformBroadcast, grammar.OpGroupNonUniformBroadcastFirst, grammar.OpSubgroupFirstInvocationKHR, grammar.OpSubgroupReadInvocationKHR,
		grammar.OpGroupNonUniformBallot, grammar.OpSubgroupBallotKHR,
		grammar.OpGroupNonUniformUMin, grammar.OpGroupNonUniformSMin, grammar.OpGroupNonUniformUMax, grammar.OpGroupNonUniformSMax:
		return true
	}
	return false
}

// cross carries causes into a call and out of it.
func (v *varying) cross(call ir.ID) {
	f, arguments := v.callee(call), v.m.Args(call)[1:]
	var given [lastParam + 1]causes
	for i, argument := range arguments {
		if bit := min(i, lastParam); v.causes[argument] != 0 {
			given[bit] |= v.causes[argument]
			v.taint(f.Params[i], 1<<bit)
		}
	}
	inCaller := func(why causes) causes {
		outer := why & always
		for why &^= always; why != 0; why &= why - 1 {
			outer |= given[bits.TrailingZeros64(uint64(why))]
		}
		return outer
	}
	v.taint(call, inCaller(v.causes[f.ID]))
	for i, param := range f.Params {
		if v.pointsToLocal(param) {
			v.taint(v.root(arguments[i]), inCaller(v.causes[param]))
		}
	}
}

func (v *varying) pointsToLocal(id ir.ID) bool {
	class := v.m.StorageClass(v.m.Type(id))
	return isPointer(v.m, id) && (class == grammar.StorageClassFunction || class == grammar.StorageClassPrivate)
}

// selection is an instruction that selects among resources, and an index of it that is no constant.
type selection struct{ access, index ir.ID }

// findSelections also returns the functions through which a resource that is selected, or marked, may pass.
func findSelections(m *ir.Module, isMarked []bool) (selections []selection, users []*ir.Function) {
	isResource := func(id ir.ID) bool { return isResource(m, id) }
	for _, f := range m.Functions {
		uses, earlier := slices.ContainsFunc(f.Params, isResource), len(selections)
		for _, block := range f.Blocks {
			for _, id := range block.Insts {
				uses = uses || isMarked[id]
				for _, index := range descriptorIndexes(m, id) {
					if isMarked[index] || !ir.IsConstant(m.Op(index)) {
						selections = append(selections, selection{id, index})
					}
				}
			}
		}
		if uses || len(selections) > earlier {
			users = append(users, f)
		}
	}
	return selections, users
}

// accesses returns what must be decorated: each of the indexes, and the pointers, handles and loads that come from it.
func (g *flowGraph) accesses(seeds []ir.ID, selections []selection) []ir.ID {
	m := g.m
	var indexes []ir.ID
	resources := slices.DeleteFunc(slices.Clone(seeds), func(id ir.ID) bool { return !isResource(m, id) })
	for _, s := range selections {
		indexes, resources = append(indexes, s.index), append(resources, s.access)
	}
	for _, call := range g.calls {
		g.connect(call)
	}
	return append(indexes, g.reach(resources, func(from, to ir.ID) bool {
		return isResource(m, from) && (isResource(m, to) || m.Op(to) == grammar.OpLoad)
	})...)
}

// isResource reports whether a value is a handle, or a pointer that goes through a descriptor.
func isResource(m *ir.Module, id ir.ID) bool {
	if m.Op(id) == grammar.OpVariable || m.Op(id) == grammar.OpFunction {
		return false
	}
	switch typ := m.Type(id); m.Op(typ) {
	case grammar.OpTypeImage, grammar.OpTypeSampler, grammar.OpTypeSampledImage, grammar.OpTypeAccelerationStructureKHR, grammar.OpTypeTensorARM:
		return true
	case grammar.OpTypePointer, grammar.OpTypeUntypedPointerKHR:
		switch m.StorageClass(typ) {
		case grammar.StorageClassUniformConstant, grammar.StorageClassUniform, grammar.StorageClassStorageBuffer, grammar.StorageClassImage:
			return true
		}
	}
	return false
}

// descriptorIndexes returns the operands by which an instruction selects among resources, not within one.
func descriptorIndexes(m *ir.Module, id ir.ID) []ir.ID {
	op := m.Op(id)
	if op != grammar.OpAccessChain && op != grammar.OpInBoundsAccessChain && op != grammar.OpUntypedAccessChainKHR && op != grammar.OpConvertUToAccelerationStructureKHR {
		return nil
	}
	switch args := m.Args(id); {
	case len(args) == 0 || !isResource(m, id):
	case op == grammar.OpConvertUToAccelerationStructureKHR:
		return args
	case m.StorageClass(m.Type(id)) == grammar.StorageClassUniformConstant:
		return args[1:]
	case op != grammar.OpUntypedAccessChainKHR && m.Op(args[0]) == grammar.OpVariable && m.Op(m.Pointee(m.Type(args[0]))) != grammar.OpTypeStruct:
		return args[1:min(2, len(args))]
	}
	return nil
}
