package opt

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/flow"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// walk is the state of simplify, which visits every instruction after those that it uses.
// So one walk folds, rewrites and numbers values, forwards memory and decides branches,
// and each of these sees the results of the others.
type walk struct {
	block   int32
	changed bool
	blocks  []walkedBlock
	numbers []ir.ID // an open-addressed set of instructions, compared by content
	room    int     // for more of them
	facts   []fact  // about memory at this point
	saved   []fact  // at the ends of earlier blocks
	folder  folder
	matcher matcher
}

type walkedBlock struct {
	entered    bool
	only       ir.ID // the label that the block is known to branch to, or zero
	start, end int32 // of its facts in walk.saved
}

// maxRewrites is how often one visit may rewrite an instruction.
const maxRewrites = 4

func (o *Optimizer) simplify() bool {
	w, size := &o.walk, 16
	for n := sizeOf(o.f.Blocks); size < 2*n; {
		size *= 2
	}
	w.numbers, w.room = ir.Zeroed(w.numbers, size), size*3/4
	w.blocks, w.saved, w.changed = ir.Zeroed(w.blocks, len(o.f.Blocks)), w.saved[:0], false
	w.blocks[0].entered = true
	for b := range int32(len(o.f.Blocks)) {
		if block := &o.f.Blocks[b]; w.blocks[b].entered {
			w.block, o.list = b, o.list[:0]
			o.recallFacts(b)
			end := flow.BodyEnd(o.m, block)
			for _, id := range block.Insts[:end] {
				o.visit(id)
			}
			o.list = append(o.list, block.Insts[end:]...)
			o.setInsts(block, o.list)
			o.saveFacts(b)
			o.decideBranch(b)
		}
	}
	for b := range o.f.Blocks { // operands that come by back edges
		for _, phi := range flow.Phis(o.m, &o.f.Blocks[b]) {
			o.m.ResolveOperands(phi)
		}
	}
	return w.changed
}

// visit simplifies an instruction, appends it to the block unless another value can stand
// for it.
func (o *Optimizer) visit(id ir.ID) {
	o.m.ResolveOperands(id)
	if o.traits.used&nonUniform != 0 {
		o.spreadNonUniform(id)
	}
	value := o.improve(id)
	if value != id {
		o.walk.changed = true
		if value != 0 {
			o.replace(id, value)
		}
		return
	}
	o.list = append(o.list, id)
	o.home.Set(id, o.walk.block+1)
}

// improve returns the value that stands for the instruction: itself, another, or zero to drop it.
func (o *Optimizer) improve(id ir.ID) ir.ID {
	m := o.m
	if op := m.Op(id); op == grammar.OpCopyMemory {
		o.expandCopy(id)
	} else if op == grammar.OpExtInst {
		o.expandOutParameter(id)
	}
	switch m.Op(id) {
	case grammar.OpLoad:
		return o.visitLoad(id)
	case grammar.OpStore:
		return o.visitStore(id)
	case grammar.OpVariable:
		return id
	case grammar.OpNop:
		return 0
	case grammar.OpUndef:
		return m.Undef(m.Type(id))
	}
	effect := o.effectOf(id)
	switch effect {
	case unknown:
		o.walk.facts = o.walk.facts[:0]
	case stateful:
		o.walk.forgetShared()
	}
	if effect < convergent || o.has(id, pinned) {
		return id
	}
	for range maxRewrites {
		value := o.rewrite(id)
		if value == 0 {
			break
		} else if value != id {
			return value
		}
		o.walk.changed = true
	}
	return o.number(id, effect == convergent)
}

// rewrite returns a value to use in place of the instruction, the instruction itself if it
// has been redefined, or zero if there is nothing to do.
func (o *Optimizer) rewrite(id ir.ID) ir.ID {
	m := o.m
	switch m.Op(id) {
	case grammar.OpCopyObject:
		return o.ofType(m.Type(id), m.Arg(id, 0))
	case grammar.OpPhi:
		return o.rewritePhi(id)
	case grammar.OpAccessChain, grammar.OpInBoundsAccessChain:
		return o.rewriteChain(id)
	case grammar.OpCompositeExtract:
		return o.rewriteExtract(id)
	case grammar.OpCompositeConstruct, grammar.OpCompositeInsert, grammar.OpVectorShuffle:
		return o.reassemble(id)
	case grammar.OpVectorExtractDynamic, grammar.OpVectorInsertDynamic:
		return o.rewriteDynamic(id)
	case grammar.OpCopyLogical, grammar.OpBitcast:
		if value := o.rewriteCast(id); value != 0 {
			return value
		}
	case grammar.OpSelect:
		if value := o.rewriteSelect(id); value != 0 {
			return value
		}
	case grammar.OpFMul:
		if value := o.rewriteScaling(id); value != 0 {
			return value
		}
	}
	if value := o.fold(id); value != 0 {
		return value
	}
	return o.applyRules(id)
}

// redefine changes an instruction and returns it, or returns zero if it is like that already.
func (o *Optimizer) redefine(id ir.ID, op grammar.Op, args ...ir.Word) ir.ID {
	if o.m.Op(id) == op && slices.Equal(o.m.Args(id), args) {
		return 0
	}
	o.m.Define(id, op, o.m.Type(id), args...)
	return id
}

// ofType returns the value if it has that very type, and otherwise zero.
func (o *Optimizer) ofType(typ, value ir.ID) ir.ID {
	if o.m.Type(value) != typ {
		return 0
	}
	return value
}

// number returns an earlier instruction that computes the same, or else id.
func (o *Optimizer) number(id ir.ID, inBlock bool) ir.ID {
	m, w := o.m, &o.walk
	op, typ, args := m.Op(id), m.Type(id), m.Args(id)
	hash, commutes := uint64(op)<<32|uint64(typ), isCommutative(op)
	const golden = 0x9e3779b97f4a7c15
	if commutes {
		hash = (hash*golden ^ uint64(min(args[0], args[1]))<<32 ^ uint64(max(args[0], args[1]))) * golden
	} else {
		for _, word := range args {
			hash = (hash ^ hash>>29 ^ uint64(word)) * golden
		}
	}
	for i := int(hash >> 33); ; i++ {
		slot := &w.numbers[i&(len(w.numbers)-1)]
		other := *slot
		if other == 0 {
			if w.room > 0 {
				w.room--
				*slot = id
			}
			return id
		}
		if m.Op(other) != op || m.Type(other) != typ || o.has(other, relaxed) != o.has(id, relaxed) ||
			!slices.Equal(m.Args(other), args) && (!commutes || m.Arg(other, 0) != args[1] || m.Arg(other, 1) != args[0]) {
			continue
		}
		if home := o.home.Get(other) - 1; home == w.block || !inBlock && o.flow.Dominates(home, w.block) {
			o.mark(other, o.marks.Get(id)&precise)
			return other
		}
		*slot = id // the walk has left the other's blocks for good
		return id
	}
}

// rewritePhi finds the one value, if there is one, that arrives by the edges that can be taken.
func (o *Optimizer) rewritePhi(phi ir.ID) ir.ID {
	m, w := o.m, &o.walk
	var value, undef ir.ID
	seen := false // the walk has been at the value's definition
	for args := m.Args(phi); len(args) > 0; args = args[2:] {
		pred := o.flow.Index(args[1])
		switch {
		case args[0] == phi || !o.canTake(pred, w.block):
		case o.isUndef(args[0]):
			undef = args[0]
		case value != 0 && value != args[0]:
			return 0
		default:
			value, seen = args[0], seen || pred < w.block
		}
	}
	if value == 0 {
		return undef
	}
	if home := o.home.Get(value) - 1; undef == 0 || o.isConstant(value) || seen && (home < 0 || o.flow.Dominates(home, w.block)) {
		return value
	}
	return 0
}

func (o *Optimizer) canTake(from, to int32) bool {
	if from >= to {
		return o.flow.Nodes[from].Reached
	}
	block := &o.walk.blocks[from]
	return block.entered && (block.only == 0 || block.only == o.f.Blocks[to].Label)
}

// spreadNonUniform carries the mark from the index of a resource to the operand that is accessed,
// which inlining may have brought together for the first time.
func (o *Optimizer) spreadNonUniform(id ir.ID) {
	m := o.m
	switch m.Op(id) {
	case grammar.OpLoad:
		if m.StorageClass(m.Type(m.Arg(id, 0))) != grammar.StorageClassUniformConstant {
			return
		}
	case grammar.OpSampledImage:
		o.mark(id, o.marks.Get(m.Arg(id, 1))&nonUniform)
	case grammar.OpAccessChain, grammar.OpInBoundsAccessChain:
		if o.isDescriptorArray(m.Arg(id, 0)) && !o.isConstant(m.Arg(id, 1)) {
			o.mark(id, o.marks.Get(m.Arg(id, 1))&nonUniform)
		}
	case grammar.OpImage, grammar.OpImageTexelPointer:
	default:
		return
	}
	if source := m.Arg(id, 0); m.Op(source) != grammar.OpVariable {
		o.mark(id, o.marks.Get(source)&nonUniform)
	}
}
