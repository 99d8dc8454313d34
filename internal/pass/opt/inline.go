package opt

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/flow"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// callee is what inlining needs to know of a function.
type callee struct {
	measured    bool
	inlinable   bool
	onlyReturns bool // it has no other exit, such as OpKill, and so may stand in a continue construct
	size        int
	depth       int32
	sites       int // where the sites of its blocks start in inliner.sites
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

// inliner replaces calls by copies of their callees, and then the calls in those copies.
type inliner struct {
	*editor
	sites   []site
	pending []pendingBlock // a stack
	done    []ir.Block
	locals  []ir.ID
	body    []ir.Block      // the last copy of a callee
	tails   ir.Table[ir.ID] // by the label of a block that was cut: the label of its last part

	cutSampling bool // a block was cut after an OpSampledImage
}

func (in *inliner) reset(m *ir.Module) {
	in.sites = in.sites[:0]
	in.tails.Reset(m)
}

func (in *inliner) run(e *editor) (changed bool) {
	in.editor = e
	f := e.f
	if len(in.m.Functions) == 1 {
		return false
	}
	in.pending, in.done, in.locals, in.cutSampling = in.pending[:0], in.done[:0], in.locals[:0], false
	for b, block := range slices.Backward(f.Blocks) {
		in.pending = append(in.pending, pendingBlock{block, in.siteOf(b), block.Label})
	}
	for len(in.pending) > 0 {
		block := in.pending[len(in.pending)-1]
		in.pending = in.pending[:len(in.pending)-1]
		if at := slices.IndexFunc(block.Insts, func(id ir.ID) bool { return in.shouldInline(id, &block) }); at >= 0 {
			in.inline(block, at)
			changed = true
			continue
		}
		if in.done = append(in.done, block.Block); block.Label != block.origin {
			in.tails.Set(block.origin, block.Label)
		}
	}
	if changed {
		f.Blocks = append(f.Blocks[:0], in.done...)
		f.Blocks[0].Insts = in.concat(in.locals, f.Blocks[0].Insts)
		in.renameCutBlocks(f)
	}
	if in.cutSampling {
		in.repeatSampledImages(f)
	}
	if changed || in.f != f { // measuring a callee enters it
		in.enter(f)
	}
	return changed
}

func (in *inliner) siteOf(b int) site {
	n := &in.flow.Nodes[b]
	if n.Kind == flow.Loop {
		return site{n.Depth + 1, n.InContinue}
	}
	return site{n.Depth, n.InContinue}
}

func (in *inliner) renameCutBlocks(f *ir.Function) {
	for b := range f.Blocks {
		for _, phi := range flow.Phis(in.m, &f.Blocks[b]) {
			for args := in.m.Args(phi); len(args) > 0; args = args[2:] {
				if tail := in.tails.Get(args[1]); tail != 0 {
					args[1] = tail
				}
			}
		}
	}
}

// repeatSampledImages gives each use of an OpSampledImage its own, since SPIR-V wants the
// two in one block. Value numbering merges those that need not have been repeated.
func (in *inliner) repeatSampledImages(f *ir.Function) {
	var list []ir.ID
	for b := range f.Blocks {
		list = list[:0]
		for _, id := range f.Blocks[b].Insts {
			for i, operand := range in.m.Refs(id) {
				if in.m.Op(operand) == grammar.OpSampledImage && !in.debug.is(id) {
					again := in.copyInst(operand)
					in.m.Args(id)[i], list = again, append(list, again)
				}
			}
			list = append(list, id)
		}
		in.setInsts(&f.Blocks[b], list)
	}
}

func (in *inliner) shouldInline(call ir.ID, block *pendingBlock) bool {
	m := in.m
	if m.Op(call) != grammar.OpFunctionCall {
		return false
	}
	fn := in.calls.node(m.Arg(call, 0))
	if !fn.measured {
		in.measure(fn)
	}
	if !fn.inlinable || block.inContinue && !fn.onlyReturns || block.depth+fn.depth > maxDepth {
		return false
	}
	if merge := m.Merge(&block.Block); m.Op(merge) == grammar.OpLoopMerge && m.Arg(merge, 1) == block.Label {
		return false // the loop must stay a single block
	}
	for i, param := range fn.Params {
		if stricter := in.flags.Get(param) &^ in.memoryFlags(m.Arg(call, i+1)); stricter&(volatile|unstable|byValue) != 0 {
			return false
		}
	}
	return in.spend(fn.size)
}

func isWorthInlining(e *editor, fn *function) bool {
	const refusals = grammar.FunctionControlDontInline | grammar.FunctionControlOptNoneEXT
	if fn.calls == 0 || fn.recursive || grammar.FunctionControl(e.m.Arg(fn.ID, 0))&refusals != 0 {
		return false
	}
	if e.goal != Size || fn.calls == 1 && !fn.needed {
		return true
	}
	// A call costs itself and about a store for each argument; a function costs its frame.
	calls, frame := int(fn.calls), 4+2*len(fn.Params)
	return (calls-1)*(e.size(fn.Blocks)-2) <= calls*(1+2*len(fn.Params))+frame
}

// measure readies a function for its first inlining. It leaves the editor on that function.
func (in *inliner) measure(fn *function) {
	fn.measured = true
	if !isWorthInlining(in.editor, fn) || !in.enter(fn.Function) || !unifyReturns(in.editor) {
		return
	}
	fn.callee = callee{measured: true, inlinable: true, size: in.size(fn.Blocks), depth: in.flow.Depth, sites: len(in.sites)}
	returns, exits := false, false
	for b := range fn.Blocks {
		in.sites = append(in.sites, in.siteOf(b))
		if in.flow.Nodes[b].Reached && len(in.flow.Succs(int32(b))) == 0 {
			back := isReturn(in.m.Op(fn.Blocks[b].Terminator()))
			returns, exits = returns || back, exits || !back
		}
	}
	fn.onlyReturns = returns && !exits
}

// inline cuts a block at a call, and puts a copy of the callee between the two parts.
func (in *inliner) inline(block pendingBlock, at int) {
	m, call := in.m, block.Insts[at]
	fn := in.calls.node(m.Arg(call, 0))
	body := in.copyBody(fn, call)
	in.locals = takeVariables(&in.module, in.locals, &body[0])

	rest := pendingBlock{ir.Block{Label: m.NewLabel(), Insts: block.Insts[at:]}, block.site, block.origin}
	ending := append(make([]ir.ID, 0, 2), m.NewInstAt(call, grammar.OpBranch, 0, body[0].Label))
	if merge := m.Merge(&rest.Block); m.Op(merge) == grammar.OpLoopMerge { // stays with the header's label
		ending, rest.Insts = append(ending[:0], merge, ending[0]), slices.Delete(rest.Insts, len(rest.Insts)-2, len(rest.Insts)-1)
	}
	in.done = append(in.done, ir.Block{Label: block.Label, Insts: in.concat(block.Insts[:at], ending)})
	in.cutSampling = in.cutSampling || slices.ContainsFunc(block.Insts[:at], func(id ir.ID) bool { return m.Op(id) == grammar.OpSampledImage })

	m.Define(call, grammar.OpNop, 0) // unless a value is returned
	for b := range body {
		if last := body[b].Terminator(); isReturn(m.Op(last)) {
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

func (in *inliner) copyBody(fn *function, call ir.ID) []ir.Block {
	for i, param := range fn.Params {
		argument := in.m.Arg(call, i+1)
		in.set(argument, in.flags.Get(param)&nonUniform)
		in.clones.Set(param, argument)
	}
	in.body = in.copyBlocks(in.body[:0], fn.Blocks)
	for _, param := range fn.Params {
		in.clones.Set(param, 0)
	}
	in.debug.inlined(call, in.body)
	return in.body
}
