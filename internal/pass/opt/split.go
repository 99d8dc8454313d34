package opt

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

const (
	// maxParts is the largest struct or array that is taken apart, or kept as a value while
	// its parts are stored to. A driver does better with a larger one in memory.
	maxParts = 128
	// maxSplitLevels bounds one run of the pass on nested types.
	maxSplitLevels = 8
)

// splitter replaces struct and array variables by one variable for each part.
type splitter struct {
	*editor
	parts []ir.ID
	list  []ir.ID // the block being rebuilt
}

func (s *splitter) run(e *editor) (changed bool) {
	s.editor = e
	for range maxSplitLevels {
		list, found := s.variables.scan(), false
		s.parts = s.parts[:0]
		for i := range list {
			if v := &list[i]; s.shouldSplit(v) {
				s.makeParts(v)
				found = true
			}
		}
		if !found {
			break
		}
		for b := range s.f.Blocks {
			s.splitAccesses(&s.f.Blocks[b])
		}
		s.tidy()
		changed, s.variables.scanned = true, false
	}
	return changed
}

// shouldSplit passes over what promotion handles as well in one piece.
func (s *splitter) shouldSplit(v *variable) bool {
	if op := s.m.Op(v.typ); op != grammar.OpTypeStruct && op != grammar.OpTypeArray || v.escapes || v.dynamicFirst {
		return false
	}
	n, initial := s.m.PartCount(v.typ), s.m.Arg(v.id, 1)
	copiedInAndOut := v.wholeLoads > 0 && v.wholeStores > 0 && n > 4
	return n > 0 && n <= maxParts && (v.dynamic || v.partStores > 0 && !copiedInAndOut) &&
		!s.has(v.id, pinned) && (initial == 0 || knownPart(s.m, initial, 0) != 0) &&
		s.spend(n*int(1+2*v.wholeLoads+2*v.wholeStores))
}

func (s *splitter) makeParts(v *variable) {
	v.chosen, v.parts = true, len(s.parts)
	for i := range s.m.PartCount(v.typ) {
		initial := make([]ir.ID, 0, 1)
		if part := knownPart(s.m, s.m.Arg(v.id, 1), i); part != 0 && !s.isUndef(part) {
			initial = append(initial, part)
		}
		s.parts = append(s.parts, s.newVariable(v.id, s.m.Element(v.typ, i), initial...))
	}
}

func (s *splitter) partsOf(v *variable) []ir.ID {
	return s.parts[v.parts:][:s.m.PartCount(v.typ)]
}

func (s *splitter) splitAccesses(block *ir.Block) {
	m, list := s.m, s.list[:0]
	for _, id := range block.Insts {
		if v := s.variables.chosen(id); v != nil && v.id == id {
			list = append(list, s.partsOf(v)...)
			continue
		}
		switch v := s.variables.accessedBy(id); {
		case s.debug.is(id):
			list = s.splitDebugInfo(list, id)
		case v == nil || m.Arg(id, 0) != v.id:
			list = append(list, id)
		case m.Op(id) == grammar.OpLoad:
			start := len(list)
			for i, part := range s.partsOf(v) {
				list = append(list, m.NewInstAt(id, grammar.OpLoad, m.Element(v.typ, i), part))
			}
			m.Define(id, grammar.OpCompositeConstruct, v.typ, list[start:]...)
			list = append(list, id)
		case m.Op(id) == grammar.OpStore:
			for i, part := range s.partsOf(v) {
				value := m.NewInstAt(id, grammar.OpCompositeExtract, m.Element(v.typ, i), m.Arg(id, 1), ir.Word(i))
				list = append(list, value, m.NewInstAt(id, grammar.OpStore, 0, part, value))
			}
		default:
			list = s.splitChain(list, id, v)
		}
	}
	s.setInsts(block, list)
	s.list = list
}

func (s *splitter) splitChain(list []ir.ID, chain ir.ID, v *variable) []ir.ID {
	m, args := s.m, s.m.Args(chain)
	index, _ := m.ConstBits(args[1])
	if args[1] = s.partsOf(v)[index]; len(args) == 2 {
		m.Replace(chain, args[1])
		return list
	}
	m.Define(chain, m.Op(chain), m.Type(chain), args[1:]...)
	return append(list, chain)
}

// splitDebugInfo declares each part of a variable in place of the whole.
func (s *splitter) splitDebugInfo(list []ir.ID, id ir.ID) []ir.ID {
	if !s.debug.declaresChosen(id, &s.variables) {
		s.variables.dropDebugUses(id)
		return append(list, id)
	}
	for i, part := range s.partsOf(s.variables.of(s.m.Arg(id, debugOperand))) {
		if s.debug.budget--; s.debug.budget >= 0 {
			list = append(list, s.debug.withIndexes(id, grammar.ShaderDebugDeclare, part, ir.Word(i)))
		}
	}
	return list
}
