// Package opt makes a valid module smaller and quicker without changing what it does.
//
// Calls are inlined first. Then the passes in the table below run over each function that
// remains until none finds more to do, and last whatever nothing uses is swept away.
// Every pass takes time in proportion to the function, and leaves control flow structured.
//
// A pass is a type that holds its own state. All that passes share is an editor: the function
// being rewritten with its control flow, and through it the module with its decorations.
// Apply runs any of them alone.
package opt

import (
	"context"
	"slices"
	"time"

	"github.com/goshade/goshade/internal/spv/features"
	"github.com/goshade/goshade/internal/spv/ir"
)

// functionPass rewrites the editor's function, and reports whether it changed anything.
type functionPass interface {
	run(*editor) (changed bool)
}

type step struct {
	Pass
	functionPass
}

// repeated returns the passes that repeat over a function, in order.
func (o *Optimizer) repeated() [7]step {
	return [...]step{
		{Join, &o.joiner},
		{Split, &o.splitter},
		{Promote, &o.promoter},
		{Simplify, &o.simplifier},
		{DeadCode, &o.liveness},
		{Flatten, &o.flattener},
		{Unroll, &o.unroller},
	}
}

// maxRounds bounds the repeats. Most functions settle in two or three.
const maxRounds = 24

// Optimizer optimizes modules, and keeps its memory from one to the next. The zero value is ready.
type Optimizer struct {
	options Options
	chosen  Pass
	ctx     context.Context
	editor  editor

	inliner    inliner
	localizer  localizer
	joiner     joiner
	splitter   splitter
	promoter   promoter
	simplifier simplifier
	liveness   liveness
	flattener  flattener
	unroller   unroller
	sweeper    sweeper
	features   features.Deriver
}

// Apply runs some passes over a valid module, until they find no more to do.
func Apply(m *ir.Module, passes Pass) {
	_ = new(Optimizer).Run(context.Background(), m, Options{Only: passes}) // only specializing and cancelling give errors
}

// Run optimizes a valid module in place. After an error the module is of no use.
func (o *Optimizer) Run(ctx context.Context, m *ir.Module, options Options) error {
	o.options, o.chosen, o.ctx = options, options.passes(), ctx
	hadLines := m.TakeLines()
	if options.Strip {
		strip(m)
	}
	if options.StripNonSemantic {
		stripNonSemantic(m)
	}
	if len(options.Specs) > 0 || options.Freeze {
		start := o.now()
		if err := specialize(m, options.Specs, options.Freeze); err != nil {
			return err
		}
		o.trace(specializing, start, true, m.Clone)
	}
	if options.Strip {
		m.Sections[ir.Names] = nil // only now, because a constant may be set by its name
	}
	if o.chosen != 0 && o.editor.begin(m, options.Goal) {
		o.optimizeModule(m)
	}
	if hadLines && !options.Strip {
		m.PutLines()
	}
	if options.CanonicalIDs {
		canonicalizeIDs(m)
	}
	return ctx.Err()
}

func (o *Optimizer) optimizeModule(m *ir.Module) {
	e := &o.editor
	o.inliner.reset(m)
	o.promoter.reset(e)
	o.simplifier.reset(m)
	o.liveness.reset(m)
	noteMentionedInputs(e)
	o.optimizeFunctions()
	if o.chosen&Arguments != 0 && len(m.Functions) > 1 {
		start := o.now()
		changed := removeUnreadArguments(e, o.settle)
		o.trace(Arguments, start, changed, o.snapshot)
	}
	start := o.now()
	o.finish(m)
	if o.chosen&Sweep != 0 {
		pruneCapabilities(m, &o.features)
		o.trace(Sweep, start, true, m.Clone)
	}
}

// optimizeFunctions optimizes each function that stays, and each that will be copied more
// than once. One with a single call is inlined as it is, and so goes through the passes once.
func (o *Optimizer) optimizeFunctions() {
	g := &o.editor.calls
	for _, fn := range g.order {
		if fn.calls > 1 || fn.calls > 0 && fn.needed {
			o.optimize(fn)
		}
	}
	for _, fn := range slices.Backward(g.order) {
		if fn.needed {
			if !fn.optimized {
				o.optimize(fn)
			}
			g.eachCallee(fn.Function, func(callee *function) { callee.needed = true })
		}
	}
}

// optimize inlines into a function and runs the passes over it.
func (o *Optimizer) optimize(fn *function) {
	e := &o.editor
	if fn.optimized = true; !e.enter(fn.Function) {
		return
	}
	if o.chosen&Inline != 0 && isWorthInlining(e, fn) {
		unifyReturns(e) // now, while values are still in variables
	}
	o.run(step{Inline, &o.inliner})
	if fn.entry {
		o.run(step{Localize, &o.localizer})
	}
	o.settle()
	fn.callee = callee{}
}

// settle repeats the passes over the editor's function until none changes it.
func (o *Optimizer) settle() {
	steps := o.repeated()
	for i, quiet := 0, 0; i < maxRounds*len(steps) && quiet < len(steps) && o.editor.analyse(); i++ {
		if quiet++; o.run(steps[i%len(steps)]) {
			quiet = 0
		}
	}
	o.editor.analyse()
}

func (o *Optimizer) run(s step) bool {
	if o.chosen&s.Pass == 0 || o.ctx.Err() != nil {
		return false
	}
	e, start := &o.editor, o.now()
	changed := s.run(e)
	if changed {
		if o.chosen&Simplify == 0 { // which does this as it goes
			e.tidy()
		}
		e.variables.scanned = false
		e.analyse()
	}
	if o.options.Trace != nil {
		o.trace(s.Pass, start, changed, o.snapshot)
	}
	return changed
}

func (o *Optimizer) finish(m *ir.Module) {
	keep := keepResources
	if o.chosen&Sweep == 0 {
		keep = keepEverything
	} else if o.options.Goal == Size && !o.options.PreserveBindings {
		keep = keepInterface
	}
	o.sweeper.finish(&o.editor, m, keep)
}

func (o *Optimizer) snapshot() *ir.Module {
	m := o.editor.m.Clone()
	o.finish(m)
	return m
}

func (o *Optimizer) now() (now time.Time) {
	if o.options.Trace != nil {
		now = time.Now()
	}
	return now
}

func (o *Optimizer) trace(p Pass, start time.Time, changed bool, snapshot func() *ir.Module) {
	if !changed {
		snapshot = nil
	}
	if o.options.Trace != nil {
		o.options.Trace(p.name(), time.Since(start), snapshot)
	}
}
