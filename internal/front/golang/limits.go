package golang

import "slices"

// The limits on specializing and inlining, which can multiply code.
const (
	maxInstances = 1 << 16
	maxCallDepth = 1 << 10
	// maxReentries is how often one function may be among the calls in progress, each time with other
	// functions as its arguments.
	maxReentries = 12
	// maxInlined is the most statements that may be compiled inline or unrolled.
	maxInlined = 1 << 18
	// referencesPerStatement is how many references take as long to copy as a statement to compile.
	referencesPerStatement = 16
)

// SPIR-V's own limits.
const (
	maxParams  = 255
	maxNesting = 1023
	maxMembers = 16383
)

// budget counts the work of a compilation.
type budget struct {
	statements int
	multiplied int // the work that maxInlined bounds, in references
	stopped    bool
}

// countStatement fails once the compilation is cancelled, or has multiplied too much code.
func (f *function) countStatement(pos span) {
	const statementsPerPoll = 256
	if f.budget.statements++; f.budget.statements%statementsPerPoll == 0 && f.ctx.Err() != nil {
		f.budget.stopped = true
		f.fail(pos, "%v", f.ctx.Err())
	}
	if f.multiplying > 0 {
		f.spend(referencesPerStatement, pos)
	}
}

func (c *compiler) spend(work int, pos span) {
	if c.budget.multiplied += work; c.budget.multiplied > maxInlined*referencesPerStatement {
		if c.budget.stopped = true; pos == nowhere && len(c.calls) > 0 {
			pos = c.calls[len(c.calls)-1].pos
		}
		c.fail(pos, "inlining the functions that return or store references would make more than %d statements; "+
			"pass indexes in their place, or make fewer calls", maxInlined)
	}
}

// enter adds a link to the chain of calls. The caller removes it with leave.
func (c *compiler) enter(target *callee, args []value, pos span) {
	site, entries := callSite{pos: pos, callee: target}, 0
	if slices.ContainsFunc(args, mayHoldFunction) { // so apply(f) may be called from f's caller's apply(g)
		site.shape = c.shapeOf(args)
	}
	for i, outer := range slices.Backward(c.calls) {
		if outer.callee != target {
			continue
		}
		if entries++; outer.shape == site.shape || entries == maxReentries {
			c.fail(pos, "recursion (%s) needs a stack, which a device lacks; use a loop, with an array as the stack",
				chain(append(slices.Clip(c.calls[i:]), site)))
		}
	}
	if len(c.calls) == maxCallDepth {
		c.fail(pos, "calls are nested more than %d deep", maxCallDepth)
	}
	c.calls = append(c.calls, site)
}

func (c *compiler) leave() { c.calls = c.calls[:len(c.calls)-1] }

func mayHoldFunction(v value) bool {
	return v.code != nil || v.place != nil && v.place.root.isSplit() || slices.ContainsFunc(v.parts, mayHoldFunction)
}
