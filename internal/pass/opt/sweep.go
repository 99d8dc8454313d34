package opt

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// sweeper finds the functions, types, constants and variables that a module uses.
type sweeper struct {
	m    *ir.Module
	used []bool
	work []ir.ID
}

// finish makes m, which is the module or a clone of it, stand on its own again.
func (o *Optimizer) finish(m *ir.Module) {
	s := &o.sweeper
	m.ApplyReplacements()
	mendIndexes(m)
	s.m, s.used, s.work = m, ir.Zeroed(s.used, m.Len()), s.work[:0]
	for _, id := range m.Sections[ir.EntryPoints] {
		s.use(m.Arg(id, 1))
	}
	o.followUses()
	o.keepSignals()
	o.useRoots()
	o.followUses()
	s.dropUnused()
	o.writeMarks(m)
	m.Renumber()
	m.Reintern()
}

// mendIndexes keeps the access chains valid whose indexes have become constants.
func mendIndexes(m *ir.Module) {
	for _, f := range m.Functions {
		for _, block := range f.Blocks {
			for _, id := range block.Insts {
				for n := 1; isChain(m.Op(id)) && n < len(m.Args(id)); n++ {
					index := m.AsIndex(m.Arg(id, n))
					m.Args(id)[n] = index
				}
			}
		}
	}
}

func (o *Optimizer) followUses() {
	for s := &o.sweeper; len(s.work) > 0; {
		id := s.work[len(s.work)-1]
		s.work = s.work[:len(s.work)-1]
		if s.useOperands(id); s.m.Op(id) == grammar.OpFunction {
			s.useBody(s.m.Functions[o.calls.index.Get(id)])
		}
	}
}

// useRoots uses what stays whether or not an entry point does.
func (o *Optimizer) useRoots() {
	s, m := &o.sweeper, o.sweeper.m
	for _, section := range [...]ir.Section{ir.ExecutionModes, ir.Sources} {
		for _, id := range m.Sections[section] {
			if m.Op(id) != grammar.OpString {
				s.use(id)
			}
		}
	}
	for _, id := range m.Sections[ir.Annotations] {
		if op := m.Op(id); op == grammar.OpDecorateId || op == grammar.OpMemberDecorateIdEXT {
			s.use(id)
		}
	}
	for _, id := range m.Sections[ir.Globals] {
		if o.isRoot(m, id) {
			s.use(id)
		}
	}
	for _, f := range m.Functions {
		if o.has(f.ID, exposed) {
			s.use(f.ID)
		}
	}
	for before, strays := range m.Strays {
		for _, id := range append(slices.Clip(strays), before) {
			s.use(id)
		}
	}
}

// isRoot reports whether a global stays though nothing uses it. What the host or another stage
// sees does, so that optimizing changes no interface; for size, unused resources go.
func (o *Optimizer) isRoot(m *ir.Module, id ir.ID) bool {
	op := m.Op(id)
	if op != grammar.OpVariable && op != grammar.OpUntypedVariableKHR {
		class := op.Info().Class
		return o.has(id, exposed) || class != grammar.ClassTypeDeclaration && class != grammar.ClassConstantCreation && op != grammar.OpUndef
	}
	switch m.StorageClass(m.Type(id)) {
	case grammar.StorageClassPrivate, grammar.StorageClassWorkgroup:
		return o.has(id, exposed)
	case grammar.StorageClassUniform, grammar.StorageClassUniformConstant, grammar.StorageClassStorageBuffer, grammar.StorageClassPushConstant:
		return o.Goal != Size || o.has(id, exposed)
	}
	return true
}

func (s *sweeper) use(id ir.ID) {
	if !s.used[id] {
		s.used[id] = true
		s.work = append(s.work, id)
	}
}

func (s *sweeper) useOperands(id ir.ID) {
	s.use(s.m.Type(id))
	args := s.m.Args(id)
	for i, kind := range s.m.Kinds(id) {
		if kind.IsID() {
			s.use(args[i])
		}
	}
}

func (s *sweeper) useBody(f *ir.Function) {
	for _, param := range f.Params {
		s.use(param)
	}
	for b := range f.Blocks {
		s.used[f.Blocks[b].Label] = true
		for _, id := range f.Blocks[b].Insts {
			s.used[id] = true
			s.useOperands(id)
		}
	}
}

func (s *sweeper) dropUnused() {
	m := s.m
	unused := func(id ir.ID) bool { return !s.used[id] }
	// A call that inlining emptied has no result to name or decorate.
	lostTarget := func(id ir.ID) bool { return !s.used[m.Arg(id, 0)] || !m.Op(m.Arg(id, 0)).Info().HasResult }
	m.Functions = slices.DeleteFunc(m.Functions, func(f *ir.Function) bool { return unused(f.ID) })
	m.Sections[ir.Imports] = slices.DeleteFunc(m.Sections[ir.Imports], unused)
	m.Sections[ir.Names] = slices.DeleteFunc(m.Sections[ir.Names], lostTarget)
	m.Sections[ir.Annotations] = slices.DeleteFunc(m.Sections[ir.Annotations], lostTarget)
	m.Sections[ir.Globals] = slices.DeleteFunc(m.Sections[ir.Globals], func(id ir.ID) bool {
		if m.Op(id) == grammar.OpTypeForwardPointer {
			return lostTarget(id)
		}
		return unused(id)
	})
	for _, id := range m.Sections[ir.EntryPoints] {
		first := 2 + slices.IndexFunc(m.Kinds(id)[2:], grammar.Kind.IsID)
		if args := m.Args(id); first >= 2 && slices.ContainsFunc(args[first:], unused) {
			m.Define(id, m.Op(id), 0, args[:first+len(slices.DeleteFunc(args[first:], unused))]...)
		}
	}
}
