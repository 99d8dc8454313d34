// Package opt makes a valid module smaller and quicker without changing what it does.
//
// Calls are inlined first. Then the passes in the table below run over each function that
// remains until none finds more to do, and last whatever nothing uses is swept away.
// Every pass takes time in proportion to the function, and leaves control flow structured.
package opt

import (
	"context"
	"slices"
	"time"

	"github.com/goshade/goshade/internal/pass/opt/rules"
	"github.com/goshade/goshade/internal/spv/features"
	"github.com/goshade/goshade/internal/spv/flow"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

type pass struct {
	name string
	run  func(*Optimizer) (changed bool)
}

// passes repeat over a function in this order.
var passes = [...]pass{
	{"join", (*Optimizer).joinBlocks},
	{"split", (*Optimizer).splitVariables},
	{"promote", (*Optimizer).promoteVariables},
	{"simplify", (*Optimizer).simplify},
	{"dead", (*Optimizer).removeDeadCode},
	{"flatten", (*Optimizer).flattenBranches},
	{"unroll", (*Optimizer).unrollLoops},
}

// maxRounds bounds the repeats. Most functions settle in two or three.
const maxRounds = 24

// Passes returns the names that Options.Trace is called with, in order.
func Passes() []string {
	names := []string{"specialize", "inline", "localize"}
	for _, p := range passes {
		names = append(names, p.name)
	}
	return append(names, "sweep")
}

// Goal says what to optimize for.
type Goal uint8

// The goals. With None, only the other options apply.
const (
	None Goal = iota
	Speed
	Size
)

// Options say what Run does.
type Options struct {
	Goal   Goal
	Strip  bool   // remove names, source text and line marks
	Specs  []Spec // new defaults for specialization constants
	Freeze bool   // turn specialization constants into constants

	// Trace, if set, is called after each run of a pass. If the pass changed something,
	// snapshot is not nil, and makes a valid copy of the module as it stands.
	Trace func(pass string, took time.Duration, snapshot func() *ir.Module)
}

// Optimizer optimizes modules, and keeps its memory from one to the next. The zero value is
// ready for use. A module borrows that memory, so it must be out of use by the next Run.
type Optimizer struct {
	Options
	ctx    context.Context
	m      *ir.Module
	traits traits
	marks  ir.Table[marks]
	budget int // instructions that inlining, unrolling and splitting may still add

	f        *ir.Function
	flow     flow.Rewriter
	reshaped bool            // branches have changed since flow described f
	home     ir.Table[int32] // by instruction: its block, plus one, as the last pass saw it

	arena  []ir.ID // the lists of blocks that have grown
	list   []ir.ID // the block being rebuilt
	words  []ir.Word
	blocks []ir.Block

	calls     callGraph
	inliner   inliner
	copier    copier
	variables variables
	promoter  promoter
	walk      walk
	liveness  liveness
	sweeper   sweeper
	features  features.Deriver
}

// Run optimizes a valid module in place. After an error the module is of no use.
func (o *Optimizer) Run(ctx context.Context, m *ir.Module, options Options) error {
	o.Options, o.ctx, o.m, o.f, o.arena = options, ctx, m, nil, o.arena[:0]
	hadLines := m.TakeLines()
	if o.Goal != None || o.Strip {
		hadLines = DropDebugInfo(m) || hadLines
	}
	if len(o.Specs) > 0 || o.Freeze {
		start := o.now()
		if err := specialize(m, o.Specs, o.Freeze); err != nil {
			return err
		}
		mendIndexes(m)
		o.trace("specialize", start, true, m.Clone)
	}
	if o.Strip {
		strip(m)
	}
	if o.Goal != None && o.readTraits() {
		o.budget = baseBudget + 4*m.Len()
		o.promoter.allowance = 4 * o.budget
		o.walk.matcher.rules = rules.All()
		o.readMarks()
		m.Reintern()
		o.optimizeFunctions()
		start := o.now()
		o.finish(m)
		o.pruneCapabilities()
		o.trace("sweep", start, true, m.Clone)
	}
	if hadLines && !o.Strip {
		m.PutLines()
	}
	return ctx.Err()
}

// baseBudget is how many instructions even the smallest module may grow by.
const baseBudget = 1 << 17

// spend takes instructions from the budget, if it has that many.
func (o *Optimizer) spend(instructions int) bool {
	if instructions > o.budget {
		return false
	}
	o.budget -= instructions
	return true
}

// optimize inlines into a function and runs the passes over it.
func (o *Optimizer) optimize(fn *function) {
	fn.optimized = true
	if !o.enter(fn.Function) {
		return
	}
	if o.isWorthInlining(fn) {
		o.unifyReturns() // now, while values are still in variables
	}
	o.run(pass{"inline", (*Optimizer).inlineCalls})
	if fn.entry {
		o.run(pass{"localize", (*Optimizer).localizePrivates})
	}
	for i, quiet := 0, 0; i < maxRounds*len(passes) && quiet < len(passes) && o.analyse(); i++ {
		if quiet++; o.run(passes[i%len(passes)]) {
			quiet = 0
		}
	}
	o.analyse()
	fn.shape = shape{}
}

// enter makes f the function to work on, and reports whether the passes can.
func (o *Optimizer) enter(f *ir.Function) bool {
	o.f, o.reshaped, o.variables.scanned = f, true, false
	return len(f.Blocks) > 0 && o.analyse()
}

// analyse brings flow up to date, and reports whether the function's control flow is regular.
func (o *Optimizer) analyse() bool {
	if o.reshaped {
		o.reshaped = false
		if o.flow.Build(o.m, o.f); !o.flow.Irregular && o.emptyUnreached() {
			o.flow.Build(o.m, o.f)
		}
	}
	return !o.flow.Irregular
}

func (o *Optimizer) run(p pass) bool {
	if o.ctx.Err() != nil {
		return false
	}
	start := o.now()
	changed := p.run(o)
	if changed {
		o.variables.scanned = false
		o.analyse()
	}
	if o.Trace != nil {
		o.trace(p.name, start, changed, o.snapshot)
	}
	return changed
}

func (o *Optimizer) now() (now time.Time) {
	if o.Trace != nil {
		now = time.Now()
	}
	return now
}

func (o *Optimizer) trace(name string, start time.Time, changed bool, snapshot func() *ir.Module) {
	if !changed {
		snapshot = nil
	}
	if o.Trace != nil {
		o.Trace(name, time.Since(start), snapshot)
	}
}

func (o *Optimizer) snapshot() *ir.Module {
	m := o.m.Clone()
	o.finish(m)
	return m
}

// inst makes an instruction with the source position of another.
func (o *Optimizer) inst(like ir.ID, op grammar.Op, typ ir.ID, args ...ir.Word) ir.ID {
	id := o.m.NewInst(op, typ, args...)
	o.m.SetPos(id, o.m.Pos(like))
	return id
}

// concat returns a new list for a block.
func (o *Optimizer) concat(parts ...[]ir.ID) []ir.ID {
	size := 0
	for _, part := range parts {
		size += len(part)
	}
	if size > cap(o.arena)-len(o.arena) {
		o.arena = make([]ir.ID, 0, max(size, 2*cap(o.arena), 1<<10))
	}
	start := len(o.arena)
	for _, part := range parts {
		o.arena = append(o.arena, part...)
	}
	return slices.Clip(o.arena[start:])
}

// setInsts gives the block a copy of list, in the block's own memory if it fits.
func (o *Optimizer) setInsts(block *ir.Block, list []ir.ID) {
	if len(list) <= len(block.Insts) {
		block.Insts = append(block.Insts[:0], list...)
	} else {
		block.Insts = o.concat(list)
	}
}

// jump makes the block end in a plain branch. A selection's merge instruction goes.
func (o *Optimizer) jump(block *ir.Block, label ir.ID) {
	branch := block.Terminator()
	if o.m.Op(o.m.Merge(block)) == grammar.OpSelectionMerge {
		block.Insts = append(block.Insts[:len(block.Insts)-2], branch)
	}
	o.m.Define(branch, grammar.OpBranch, 0, label)
	o.reshaped = true
}

func sizeOf(blocks []ir.Block) int {
	size := len(blocks)
	for i := range blocks {
		size += len(blocks[i].Insts)
	}
	return size
}
