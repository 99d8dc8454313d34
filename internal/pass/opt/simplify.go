package opt

import (
	"github.com/goshade/goshade/internal/pass/opt/rules"
	"github.com/goshade/goshade/internal/spv/flow"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// simplifier visits every instruction after those that it uses. So one walk folds, rewrites and
// numbers values, forwards memory and decides branches, and each of these sees the results of the others.
type simplifier struct {
	*editor
	block   int32
	changed bool
	blocks  []walkedBlock
	list    []ir.ID // the block being rebuilt

	values     valueTable
	memory     forwarder
	matcher    matcher
	composites composites
}

type walkedBlock struct {
	entered bool
	only    ir.ID // the label that the block is known to branch to, or zero
}

// maxRewrites is how often one visit may rewrite an instruction.
const maxRewrites = 4

func (s *simplifier) reset(m *ir.Module) { s.values.blockOf.Reset(m) }

func (s *simplifier) run(e *editor) bool {
	s.editor, s.matcher.module, s.matcher.rules, s.composites.module = e, &e.module, rules.All(), &e.module
	s.values.begin(e)
	s.memory.begin(e)
	s.blocks, s.changed = ir.Zeroed(s.blocks, len(e.f.Blocks)), false
	s.blocks[0].entered = true
	for b := range int32(len(e.f.Blocks)) {
		if block := &e.f.Blocks[b]; s.blocks[b].entered {
			s.block, s.list = b, s.list[:0]
			s.memory.enterBlock(b)
			end := flow.BodyEnd(e.m, block)
			for _, id := range block.Insts[:end] {
				s.visit(id)
			}
			s.list = append(s.list, block.Insts[end:]...)
			e.setInsts(block, s.list)
			s.memory.leaveBlock(b)
			s.decideBranch(b)
		}
	}
	for b := range e.f.Blocks { // operands that come by back edges
		for _, phi := range flow.Phis(e.m, &e.f.Blocks[b]) {
			e.m.ResolveOperands(phi)
		}
	}
	return s.changed
}

// visit simplifies an instruction, and appends it to the block unless another value can stand for it.
func (s *simplifier) visit(id ir.ID) {
	s.m.ResolveOperands(id)
	if s.traits.used&nonUniform != 0 {
		s.spreadNonUniform(id)
	}
	value := s.improve(id)
	if value != id {
		s.changed = true
		if value != 0 {
			s.replace(id, value)
		}
		return
	}
	s.list = append(s.list, id)
	s.values.blockOf.Set(id, s.block+1)
}

// improve returns the value that stands for the instruction: itself, another, or zero to drop it.
func (s *simplifier) improve(id ir.ID) ir.ID {
	m := s.m
	if op := m.Op(id); op == grammar.OpCopyMemory {
		s.expandCopy(id)
	} else if op == grammar.OpExtInst {
		if s.debug.is(id) {
			return id
		}
		s.expandOutParameter(id)
	}
	switch m.Op(id) {
	case grammar.OpLoad:
		return s.visitLoad(id)
	case grammar.OpStore:
		return s.visitStore(id)
	case grammar.OpVariable:
		return id
	case grammar.OpNop:
		return 0
	case grammar.OpUndef:
		return m.Undef(m.Type(id))
	}
	effect := s.effectOf(id)
	switch effect {
	case unknown:
		s.memory.forgetAll()
	case stateful:
		s.memory.forgetShared()
	}
	if effect < convergent || s.has(id, pinned) {
		return id
	}
	for range maxRewrites {
		value := s.rewrite(id)
		if value == 0 {
			break
		} else if value != id {
			return value
		}
		s.changed = true
	}
	return s.values.number(id, s.block, effect == convergent)
}

func (s *simplifier) visitLoad(load ir.ID) ir.ID {
	switch in := s.memory.access(load); in {
	case untracked:
		return load
	case readOnly:
		return s.values.number(load, s.block, false)
	default:
		return s.memory.load(load, in)
	}
}

func (s *simplifier) visitStore(store ir.ID) ir.ID {
	needed, overwrote := s.memory.store(store)
	if s.changed = s.changed || overwrote; !needed {
		return 0
	}
	return store
}

// rewrite returns a value to use in place of the instruction, the instruction itself if it
// has been redefined, or zero if there is nothing to do.
func (s *simplifier) rewrite(id ir.ID) ir.ID {
	m := s.m
	switch m.Op(id) {
	case grammar.OpCopyObject:
		return s.ofType(m.Type(id), m.Arg(id, 0))
	case grammar.OpPhi:
		return s.rewritePhi(id)
	case grammar.OpAccessChain, grammar.OpInBoundsAccessChain:
		return s.composites.rewriteChain(id)
	case grammar.OpCompositeExtract:
		return s.composites.rewriteExtract(id)
	case grammar.OpCompositeConstruct, grammar.OpCompositeInsert, grammar.OpVectorShuffle:
		return s.composites.reassemble(id)
	case grammar.OpVectorExtractDynamic, grammar.OpVectorInsertDynamic:
		return s.composites.rewriteDynamic(id)
	case grammar.OpCopyLogical, grammar.OpBitcast:
		if value := s.composites.rewriteCast(id); value != 0 {
			return value
		}
	case grammar.OpSelect:
		if value := s.composites.rewriteSelect(id); value != 0 {
			return value
		}
	case grammar.OpFMul:
		if value := s.composites.rewriteScaling(id); value != 0 {
			return value
		}
	}
	if value := s.matcher.fold(id); value != 0 {
		return value
	}
	return s.matcher.applyRules(id)
}

// rewritePhi finds the one value, if there is one, that arrives by the edges that can be taken.
func (s *simplifier) rewritePhi(phi ir.ID) ir.ID {
	m := s.m
	var value, undef ir.ID
	seen := false // the walk has been at the value's definition
	for args := m.Args(phi); len(args) > 0; args = args[2:] {
		pred := s.flow.Index(args[1])
		switch {
		case args[0] == phi || !s.canTake(pred, s.block):
		case s.isUndef(args[0]):
			undef = args[0]
		case value != 0 && value != args[0]:
			return 0
		default:
			value, seen = args[0], seen || pred < s.block
		}
	}
	if value == 0 {
		return undef
	}
	if def := s.values.blockOf.Get(value) - 1; undef == 0 || s.isConstant(value) || seen && (def < 0 || s.flow.Dominates(def, s.block)) {
		return value
	}
	return 0
}

func (s *simplifier) canTake(from, to int32) bool {
	if from >= to {
		return s.flow.Nodes[from].Reached
	}
	block := &s.blocks[from]
	return block.entered && (block.only == 0 || block.only == s.f.Blocks[to].Label)
}

// spreadNonUniform carries NonUniform from the index of a resource to the operand that is accessed,
// which inlining may have brought together for the first time.
func (s *simplifier) spreadNonUniform(id ir.ID) {
	m := s.m
	switch m.Op(id) {
	case grammar.OpLoad:
		if m.StorageClass(m.Type(m.Arg(id, 0))) != grammar.StorageClassUniformConstant {
			return
		}
	case grammar.OpSampledImage:
		s.set(id, s.flags.Get(m.Arg(id, 1))&nonUniform)
	case grammar.OpAccessChain, grammar.OpInBoundsAccessChain:
		if s.isDescriptorArray(m.Arg(id, 0)) && !s.isConstant(m.Arg(id, 1)) {
			s.set(id, s.flags.Get(m.Arg(id, 1))&nonUniform)
		}
	case grammar.OpImage, grammar.OpImageTexelPointer:
	default:
		return
	}
	if source := m.Arg(id, 0); m.Op(source) != grammar.OpVariable {
		s.set(id, s.flags.Get(source)&nonUniform)
	}
}
