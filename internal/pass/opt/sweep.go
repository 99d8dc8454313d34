package opt

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// sweeper finds the functions, types, constants and variables that a module uses, and removes the rest.
type sweeper struct {
	*editor
	out  *ir.Module // the editor's module, or a clone of it
	keep keep
	used ir.Table[bool]
	work []ir.ID
}

// keep says what stays though nothing uses it. Each includes those before it.
type keep uint8

const (
	keepInterface keep = iota // inputs, outputs, specialization constants and exports
	keepResources
	keepEverything
)

// finish makes m, which is the module or a clone of it, stand on its own again.
func (s *sweeper) finish(e *editor, m *ir.Module, keep keep) {
	m.ApplyReplacements()
	mendIndexes(m)
	s.editor, s.out, s.keep, s.work = e, m, keep, s.work[:0]
	s.used.Reset(m)
	for _, id := range m.Sections[ir.EntryPoints] {
		s.use(m.Arg(id, 1))
	}
	s.followUses()
	s.keepMentionedInputs()
	s.useRoots()
	s.followUses()
	if e.debug.set != 0 {
		e.debug.put(&e.module, m, s.used.Get)
		s.useDebugInfo()
	}
	s.dropUnused()
	e.writeDecorations(m)
	m.Renumber()
	m.Reintern()
}

func (s *sweeper) function(id ir.ID) *ir.Function { return s.out.Functions[s.calls.index.Get(id)] }

// useDebugInfo uses the debug instructions, which the walk of the code has left out.
func (s *sweeper) useDebugInfo() {
	useAll := func(list []ir.ID) {
		for _, id := range list {
			if s.out.IsDebugInfo(id) {
				s.use(id)
			}
		}
	}
	useAll(s.out.Sections[ir.Globals])
	for _, f := range s.out.Functions {
		for b := 0; s.used.Get(f.ID) && b < len(f.Blocks); b++ {
			useAll(f.Blocks[b].Insts)
		}
	}
	s.followUses()
}

// mendIndexes keeps the access chains valid whose indexes have become constants.
func mendIndexes(m *ir.Module) {
	for _, f := range m.Functions {
		for _, block := range f.Blocks {
			for _, id := range block.Insts {
				for n := 1; ir.IsChain(m.Op(id)) && n < len(m.Args(id)); n++ {
					index := m.AsIndex(m.Arg(id, n))
					m.Args(id)[n] = index
				}
			}
		}
	}
}

func (s *sweeper) followUses() {
	for len(s.work) > 0 {
		id := s.work[len(s.work)-1]
		s.work = s.work[:len(s.work)-1]
		if s.useOperands(id); s.out.Op(id) == grammar.OpFunction {
			s.useBody(s.function(id))
		}
	}
}

// useRoots uses what stays whether or not an entry point does.
func (s *sweeper) useRoots() {
	m := s.out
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
		if s.isRoot(id) && !m.IsDebugInfo(id) {
			s.use(id)
		}
	}
	for _, f := range m.Functions {
		if s.keep == keepEverything || s.has(f.ID, exposed) {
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
func (s *sweeper) isRoot(id ir.ID) bool {
	m, op := s.out, s.out.Op(id)
	if s.keep == keepEverything {
		return true
	}
	if op != grammar.OpVariable && op != grammar.OpUntypedVariableKHR {
		class := op.Info().Class
		return s.has(id, exposed) || class != grammar.ClassTypeDeclaration && class != grammar.ClassConstantCreation && op != grammar.OpUndef
	}
	switch m.StorageClass(m.Type(id)) {
	case grammar.StorageClassPrivate, grammar.StorageClassWorkgroup:
		return s.has(id, exposed)
	case grammar.StorageClassUniform, grammar.StorageClassUniformConstant, grammar.StorageClassStorageBuffer, grammar.StorageClassPushConstant:
		return s.keep >= keepResources || s.has(id, exposed)
	}
	return true
}

func (s *sweeper) use(id ir.ID) {
	if !s.used.Get(id) {
		s.used.Set(id, true)
		s.work = append(s.work, id)
	}
}

func (s *sweeper) useOperands(id ir.ID) {
	s.use(s.out.Type(id))
	args := s.out.Args(id)
	for i, kind := range s.out.Kinds(id) {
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
		s.used.Set(f.Blocks[b].Label, true)
		for _, id := range f.Blocks[b].Insts {
			if s.debug.set == 0 || !s.out.IsDebugInfo(id) {
				s.used.Set(id, true)
				s.useOperands(id)
			}
		}
	}
}

func (s *sweeper) dropUnused() {
	m := s.out
	unused := func(id ir.ID) bool { return !s.used.Get(id) }
	// A call that inlining emptied has no result to name or decorate.
	lostTarget := func(id ir.ID) bool { return !s.used.Get(m.Arg(id, 0)) || !m.Op(m.Arg(id, 0)).Info().HasResult }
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
