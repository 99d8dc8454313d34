package opt

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/flow"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// shape is what inlining needs to know of a callee.
type shape struct {
	measured  bool
	inlinable bool
	plain     bool // it has only selections and always returns, as a continue construct must
	size      int
	depth     int32
	sites     int // where the sites of its blocks start in inliner.sites
}

// site says where a block stands among the constructs.
type site struct {
	depth      int32
	inContinue bool
}

// pendingBlock is a block, or the rest of one, that has not been searched for calls.
type pendingBlock struct {
	ir.Block
	site
	origin ir.ID // the label that phis know it by
}

type inliner struct {
	sites   []site
	pending []pendingBlock // a stack
	done    []ir.Block
	locals  []ir.ID
	tails   ir.Table[ir.ID] // by the label of a block that was cut: the label of its last part

	cutSampling bool // a block was cut after an OpSampledImage
}

// inlineCalls replaces calls by copies of their callees, and then the calls in those copies.
func (o *Optimizer) inlineCalls() (changed bool) {
	in, f := &o.inliner, o.f
	if len(o.m.Functions) == 1 {
		return false
	}
	in.pending, in.done, in.locals, in.cutSampling = in.pending[:0], in.done[:0], in.locals[:0], false
	for b, block := range slices.Backward(f.Blocks) {
		in.pending = append(in.pending, pendingBlock{block, o.siteOf(b), block.Label})
	}
	for len(in.pending) > 0 {
		block := in.pending[len(in.pending)-1]
		in.pending = in.pending[:len(in.pending)-1]
		if at := slices.IndexFunc(block.Insts, func(id ir.ID) bool { return o.shouldInline(id, &block) }); at >= 0 {
			o.inline(block, at)
			changed = true
			continue
		}
		if in.done = append(in.done, block.Block); block.Label != block.origin {
			in.tails.Set(block.origin, block.Label)
		}
	}
	if changed {
		f.Blocks = append(f.Blocks[:0], in.done...)
		f.Blocks[0].Insts = o.concat(in.locals, f.Blocks[0].Insts)
		o.renameCutBlocks(f)
	}
	if in.cutSampling {
		o.repeatSampledImages(f)
	}
	if changed || o.f != f { // measuring a callee enters it
		o.enter(f)
	}
	return changed
}

func (o *Optimizer) siteOf(b int) site {
	n := &o.flow.Nodes[b]
	if n.Kind == flow.Loop {
		return site{n.Depth + 1, n.InContinue}
	}
	return site{n.Depth, n.InContinue}
}

func (o *Optimizer) renameCutBlocks(f *ir.Function) {
	for b := range f.Blocks {
		for _, phi := range flow.Phis(o.m, &f.Blocks[b]) {
			for args := o.m.Args(phi); len(args) > 0; args = args[2:] {
				if tail := o.inliner.tails.Get(args[1]); tail != 0 {
					args[1] = tail
				}
			}
		}
	}
}

// repeatSampledImages gives each use of an OpSampledImage its own, since SPIR-V wants the
// two in one block. Value numbering merges those that need not have been repeated.
func (o *Optimizer) repeatSampledImages(f *ir.Function) {
	for b := range f.Blocks {
		o.list = o.list[:0]
		for _, id := range f.Blocks[b].Insts {
			for i, operand := range o.m.Refs(id) {
				if o.m.Op(operand) == grammar.OpSampledImage {
					again := o.copyInst(operand)
					o.m.Args(id)[i], o.list = again, append(o.list, again)
				}
			}
			o.list = append(o.list, id)
		}
		o.setInsts(&f.Blocks[b], o.list)
	}
}

func (o *Optimizer) shouldInline(call ir.ID, block *pendingBlock) bool {
	m := o.m
	if m.Op(call) != grammar.OpFunctionCall {
		return false
	}
	fn := o.calls.node(m.Arg(call, 0))
	if !fn.measured {
		o.measure(fn)
	}
	if !fn.inlinable || block.inContinue && !fn.plain || block.depth+fn.depth > maxDepth {
		return false
	}
	if merge := m.Merge(&block.Block); m.Op(merge) == grammar.OpLoopMerge && m.Arg(merge, 1) == block.Label {
		return false // the loop must stay a single block
	}
	for i, param := range fn.Params {
		if stricter := o.marks.Get(param) &^ o.memoryMarks(m.Arg(call, i+1)); stricter&(volatile|unstable) != 0 {
			return false
		}
	}
	return o.spend(fn.size)
}

func (o *Optimizer) isWorthInlining(fn *function) bool {
	const refusals = grammar.FunctionControlDontInline | grammar.FunctionControlOptNoneEXT
	if fn.calls == 0 || fn.recursive || grammar.FunctionControl(o.m.Arg(fn.ID, 0))&refusals != 0 {
		return false
	}
	if o.Goal != Size || fn.calls == 1 && !fn.needed {
		return true
	}
	// A call costs itself and about a store for each argument; a function costs its frame.
	calls, frame := int(fn.calls), 4+2*len(fn.Params)
	return (calls-1)*(sizeOf(fn.Blocks)-2) <= calls*(1+2*len(fn.Params))+frame
}

func (o *Optimizer) measure(fn *function) {
	fn.measured = true
	if !o.isWorthInlining(fn) || !o.enter(fn.Function) || !o.unifyReturns() {
		return
	}
	fn.shape = shape{measured: true, inlinable: true, plain: true, size: sizeOf(fn.Blocks), depth: o.flow.Depth, sites: len(o.inliner.sites)}
	for b := range fn.Blocks {
		o.inliner.sites = append(o.inliner.sites, o.siteOf(b))
		goesOn := len(o.flow.Succs(int32(b))) > 0 || o.isReturn(fn.Blocks[b].Terminator())
		fn.plain = fn.plain && goesOn && o.flow.Nodes[b].Kind <= flow.Selection
	}
}

func (o *Optimizer) isReturn(id ir.ID) bool {
	return o.m.Op(id) == grammar.OpReturn || o.m.Op(id) == grammar.OpReturnValue
}

// unifyReturns leaves the function no return inside a construct, and reports whether it could.
func (o *Optimizer) unifyReturns() bool {
	m, f, nested := o.m, o.f, false
	for b := range f.Blocks {
		nested = nested || o.flow.Nodes[b].Parent != flow.None && o.isReturn(f.Blocks[b].Terminator())
	}
	typ := m.Type(f.ID)
	void := m.Op(typ) == grammar.OpTypeVoid
	if !nested || o.flow.Depth > maxDepth || !void && !o.isData(typ) {
		return !nested
	}

	exit, result := ir.Block{Label: m.NewLabel()}, ir.ID(0)
	locals := o.takeVariables(o.list[:0], &f.Blocks[0])
	if void {
		exit.Insts = o.concat([]ir.ID{o.inst(f.ID, grammar.OpReturn, 0)})
	} else {
		result = o.newVariable(f.ID, typ)
		value := o.inst(f.ID, grammar.OpLoad, typ, result)
		locals, exit.Insts = append(locals, result), o.concat([]ir.ID{value, o.inst(f.ID, grammar.OpReturnValue, 0, value)})
	}
	for b := range f.Blocks {
		block := &f.Blocks[b]
		if last := block.Terminator(); o.isReturn(last) {
			if !void {
				store := o.inst(last, grammar.OpStore, 0, result, m.Arg(last, 0))
				block.Insts = o.concat(block.Insts[:len(block.Insts)-1], []ir.ID{store, last})
			}
			m.Define(last, grammar.OpBranch, 0, exit.Label)
		}
	}
	entry := o.wrap(f.ID, m.NewLabel(), f.Blocks[0].Label, exit.Label)
	entry.Insts, o.list = o.concat(locals, entry.Insts), locals
	f.Blocks = append(slices.Insert(f.Blocks, 0, entry), exit)
	o.flow.Legalize(m, f)
	return o.enter(f)
}

// takeVariables moves a first block's variables to a list. Their initializers become stores.
func (o *Optimizer) takeVariables(list []ir.ID, block *ir.Block) []ir.ID {
	m, rest := o.m, block.Insts[:0]
	for _, id := range block.Insts {
		if m.Op(id) != grammar.OpVariable {
			rest = append(rest, id)
			continue
		}
		if initial := m.Arg(id, 1); initial != 0 {
			rest = append(rest, o.inst(id, grammar.OpStore, 0, id, initial))
			m.Define(id, grammar.OpVariable, m.Type(id), m.Arg(id, 0))
		}
		list = append(list, id)
	}
	block.Insts = rest
	return list
}

// inline cuts a block at a call, and puts a copy of the callee between the two parts.
func (o *Optimizer) inline(block pendingBlock, at int) {
	m, in, call := o.m, &o.inliner, block.Insts[at]
	fn := o.calls.node(m.Arg(call, 0))
	body := o.copyBody(fn, call)
	in.locals = o.takeVariables(in.locals, &body[0])

	rest := pendingBlock{ir.Block{Label: m.NewLabel(), Insts: block.Insts[at:]}, block.site, block.origin}
	ending := append(make([]ir.ID, 0, 2), o.inst(call, grammar.OpBranch, 0, body[0].Label))
	if merge := m.Merge(&rest.Block); m.Op(merge) == grammar.OpLoopMerge { // stays with the header's label
		ending, rest.Insts = append(ending[:0], merge, ending[0]), slices.Delete(rest.Insts, len(rest.Insts)-2, len(rest.Insts)-1)
	}
	in.done = append(in.done, ir.Block{Label: block.Label, Insts: o.concat(block.Insts[:at], ending)})
	in.cutSampling = in.cutSampling || slices.ContainsFunc(block.Insts[:at], func(id ir.ID) bool { return m.Op(id) == grammar.OpSampledImage })

	m.Define(call, grammar.OpNop, 0) // unless a value is returned
	for b := range body {
		if last := body[b].Terminator(); o.isReturn(last) {
			if m.Op(last) == grammar.OpReturnValue {
				m.Define(call, grammar.OpCopyObject, m.Type(fn.ID), m.Arg(last, 0))
			}
			m.Define(last, grammar.OpBranch, 0, rest.Label)
		}
	}
	in.pending = append(in.pending, rest)
	for b, copied := range slices.Backward(body) {
		inner := in.sites[fn.sites+b]
		in.pending = append(in.pending, pendingBlock{copied, site{block.depth + inner.depth, block.inContinue || inner.inContinue}, copied.Label})
	}
}

func (o *Optimizer) copyBody(fn *function, call ir.ID) []ir.Block {
	for i, param := range fn.Params {
		argument := o.m.Arg(call, i+1)
		o.mark(argument, o.marks.Get(param)&nonUniform)
		o.copier.twins.Set(param, argument)
	}
	o.blocks = o.copyBlocks(o.blocks[:0], fn.Blocks)
	for _, param := range fn.Params {
		o.copier.twins.Set(param, 0)
	}
	return o.blocks
}
