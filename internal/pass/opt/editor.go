package opt

import (
	"slices"

	"github.com/goshade/goshade/internal/base/arena"
	"github.com/goshade/goshade/internal/spv/flow"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// editor is what the passes share: the module, the function being rewritten, and the analyses of both.
type editor struct {
	module
	goal   Goal
	budget int // instructions that inlining, unrolling and splitting may still add
	calls  callGraph
	debug  debugInfo

	f         *ir.Function
	flow      flow.Rewriter
	reshaped  bool // branches have changed since flow described f
	variables variableScan

	lists  arena.Arena[ir.ID] // of blocks that have grown; never reset, since modules keep them
	clones ir.Table[ir.ID]    // while blocks are being copied: what stands for an ID in the copy
}

// baseBudget is how many instructions even the smallest module may grow by.
const baseBudget = 1 << 17

// begin starts on a module, and reports false for one that no pass can handle.
func (e *editor) begin(m *ir.Module, goal Goal) bool {
	if !e.read(m) {
		return false
	}
	e.goal, e.budget, e.f = goal, baseBudget, nil
	if e.flow.Copied == nil {
		e.flow.Copied = e.copyDecorations
	}
	e.debug.take(m)
	e.variables.reset(e)
	e.calls.build(&e.module)
	for _, f := range m.Functions {
		e.budget += 4 * e.size(f.Blocks)
	}
	m.Reintern()
	return true
}

// spend takes instructions from the budget, if it has that many.
func (e *editor) spend(instructions int) bool {
	if instructions > e.budget {
		return false
	}
	e.budget -= instructions
	return true
}

// size counts labels and instructions. Debug information is free, or it would change the code.
func (e *editor) size(blocks []ir.Block) int {
	size := len(blocks)
	for i := range blocks {
		size += len(blocks[i].Insts) - e.debug.count(blocks[i].Insts)
	}
	return size
}

// enter makes f the function to work on, and reports whether the passes can.
func (e *editor) enter(f *ir.Function) bool {
	e.f, e.reshaped, e.variables.scanned = f, true, false
	return len(f.Blocks) > 0 && e.analyse()
}

// analyse brings flow up to date, and reports whether the function's control flow is structured.
func (e *editor) analyse() bool {
	if e.reshaped {
		e.reshaped = false
		if e.flow.Build(e.m, e.f); !e.flow.Irregular && e.flow.EmptyUnreached(e.m, e.f) {
			e.flow.Build(e.m, e.f)
		}
	}
	return !e.flow.Irregular
}

// tidy applies the pending replacements to the function, and removes what has become OpNop.
func (e *editor) tidy() {
	for b := range e.f.Blocks {
		block := &e.f.Blocks[b]
		block.Insts = slices.DeleteFunc(block.Insts, func(id ir.ID) bool {
			e.m.ResolveOperands(id)
			return e.m.Op(id) == grammar.OpNop
		})
	}
}

// concat returns a new list for a block.
func (e *editor) concat(parts ...[]ir.ID) []ir.ID {
	size := 0
	for _, part := range parts {
		size += len(part)
	}
	list := e.lists.Make(size)[:0]
	for _, part := range parts {
		list = append(list, part...)
	}
	return list
}

// setInsts gives the block a copy of list, in the block's own memory if it fits.
func (e *editor) setInsts(block *ir.Block, list []ir.ID) {
	if len(list) <= len(block.Insts) {
		block.Insts = append(block.Insts[:0], list...)
	} else {
		block.Insts = e.concat(list)
	}
}

// jump makes the block end in a plain branch. A selection's merge instruction goes.
func (e *editor) jump(block *ir.Block, label ir.ID) {
	branch := block.Terminator()
	if e.m.Op(e.m.Merge(block)) == grammar.OpSelectionMerge {
		block.Insts = append(block.Insts[:len(block.Insts)-2], branch)
	}
	e.m.Define(branch, grammar.OpBranch, 0, label)
	e.reshaped = true
}

// wrap returns a header that makes the blocks from body up to merge a construct which a
// branch to merge can leave: a switch with only a default.
func (e *editor) wrap(like, label, body, merge ir.ID) ir.Block {
	return ir.Block{Label: label, Insts: e.concat([]ir.ID{
		e.m.NewInstAt(like, grammar.OpSelectionMerge, 0, merge, 0),
		e.m.NewInstAt(like, grammar.OpSwitch, 0, e.m.ConstUint(0), body),
	})}
}

// maxDepth keeps constructs inside SPIR-V's limit of 1023 levels, with room for wraps.
const maxDepth = 1000

// copyBlocks appends copies of the source blocks, whose operands refer to one another.
// Entries of e.clones that the caller has set apply too.
func (e *editor) copyBlocks(blocks, source []ir.Block) []ir.Block {
	m, start := e.m, len(blocks)
	e.debug.payForCopy(source)
	for _, block := range source {
		clone := ir.Block{Label: m.NewLabel(), Insts: e.concat(block.Insts)}
		e.clones.Set(block.Label, clone.Label)
		for i, id := range block.Insts {
			clone.Insts[i] = e.copyInst(id)
			e.clones.Set(id, clone.Insts[i])
		}
		blocks = append(blocks, clone)
	}
	for _, block := range blocks[start:] {
		for _, id := range block.Insts {
			args, kinds := m.Operands(id)
			for i, kind := range kinds {
				if !kind.IsID() {
					continue
				}
				args[i] = m.Resolve(args[i])
				if clone := e.clones.Get(args[i]); clone != 0 {
					args[i] = clone
				}
			}
		}
	}
	for _, block := range source {
		e.clones.Set(block.Label, 0)
		for _, id := range block.Insts {
			e.clones.Set(id, 0)
		}
	}
	return blocks
}
