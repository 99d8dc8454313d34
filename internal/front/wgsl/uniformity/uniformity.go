// Package uniformity is the specification's uniformity analysis: it proves that barriers,
// derivatives and subgroup operations are reached by all of their invocations together.
//
// Each function, callees first, becomes a graph of what depends on what. A path from something
// that must be uniform to a varying source is a failure, and the path is its explanation.
// Paths that end at the function's parameters or its call site are summed up for its callers.
package uniformity

import (
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/wgsl/builtin"
	"github.com/goshade/goshade/internal/front/wgsl/program"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
	"github.com/goshade/goshade/internal/front/wgsl/types"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Analyzer analyses one program after another, and keeps its memory. The zero value is ready.
type Analyzer struct {
	*program.Program
	graph
	messages *diag.List
	scope    builtin.Scope
	chosen   []bool // by function

	requirements []requirement // of all the functions so far
	dependencies []dependency  // likewise
	summaries    []int32       // where each function's dependencies start, and then where the last one's end

	bindings []int32 // by declaration: the node of a let or a parameter, or a variable's slot
	slots    []int32 // by pointer parameter: the slot of what it points to
	locals   variables
	carried  []carried // of each loop that is open
	result   node
	outputs  []output
	args     []argument
}

// requirement says that a node must be uniform.
type requirement struct {
	node     node
	severity program.Severity
	at       syntax.ID // the function's name in a call, or else the argument
	callee   syntax.ID // that name
	inner    int32     // the requirement in the callee that this stands for; -1 for a built-in function
	reported bool
}

// dependency is a part of a function's summary: an output of it depends on an input.
type dependency struct {
	kind  outputKind
	index int32 // of the requirement, or of the pointer parameter
	input input
}

type outputKind uint8

const (
	required outputKind = iota
	returned
	stored // through a pointer parameter
)

// Analyze reports the failures in a program that has no other errors.
func (a *Analyzer) Analyze(p *program.Program, messages *diag.List) {
	a.Program, a.messages = p, messages
	if a.choose(builtin.Derivative|builtin.Barrier) && !a.analyzeIn(builtin.WorkgroupScope) {
		return
	}
	if a.choose(builtin.Subgroup) {
		a.analyzeIn(builtin.SubgroupScope)
	}
}

// choose marks the functions in which such calls could fail, and those that they call. It reports whether there are any.
func (a *Analyzer) choose(guarded builtin.Flags) (found bool) {
	a.chosen = ir.Sparse(a.chosen, len(a.Functions))
	for i := len(a.Functions) - 1; i >= 0; i-- {
		f := &a.Functions[i]
		// A derivative asks only for uniform control flow, which takes a branch to lose.
		if calls := f.Collective & guarded; !a.chosen[i] && (calls == 0 || calls == builtin.Derivative && !f.Branches) {
			continue
		}
		a.chosen[i], found = true, true
		for _, use := range a.Uses[f.FirstUse:f.EndUse] {
			if info := a.Info(use); info.Class == program.Declared {
				a.chosen[info.Index] = true
			}
		}
	}
	return found
}

// analyzeIn reports whether it came to the end.
func (a *Analyzer) analyzeIn(scope builtin.Scope) bool {
	a.scope, a.bindings, a.slots = scope, ir.Sparse(a.bindings, len(a.Nodes)), ir.Sparse(a.slots, len(a.Nodes))
	a.requirements, a.dependencies, a.summaries = a.requirements[:0], a.dependencies[:0], append(a.summaries[:0], 0)
	for i := range a.Functions {
		if a.chosen[i] {
			if a.function(&a.Functions[i]); a.isTooLarge() {
				return false
			}
		}
		a.summaries = append(a.summaries, int32(len(a.dependencies)))
	}
	return true
}

func (a *Analyzer) function(f *program.Function) {
	a.reset()
	a.locals.reset()
	a.outputs = a.outputs[:0]
	first, n, count := len(a.requirements), a.Node(f.Decl), 0
	a.result = a.add(interior, 0)
	for param := range a.List(n.A) {
		in := valueOf(count)
		if f.Stage != front.NoStage && !a.isUniformInput(param, f.Stage) {
			in = varying
		}
		if a.bindings[param] = int32(a.add(in, param)); a.pointsToLocal(param) {
			a.slots[param] = a.locals.declare(a.add(contentsOf(count), 0))
			a.outputs = append(a.outputs, output{int32(count), a.add(interior, 0)})
		}
		count++
	}
	if n.C == 0 {
		a.assumeWorst()
	} else if a.statement(a.add(callSite, 0), n.C); a.Info(n.C).Behavior&program.Next != 0 {
		a.leaveFunction()
	}
	if a.isTooLarge() {
		a.messages.ErrorAt(a.NameRange(f.Decl), "the uniformity of '%s' cannot be checked: it changes too many variables in statements that are nested too deeply", a.NameOf(f.Decl))
		return
	}
	a.checkRequirements(first)
	a.summarize(returned, 0, a.result)
	for _, out := range a.outputs {
		a.summarize(stored, out.param, out.node)
	}
}

// assumeWorst makes the outputs of a function that a library supplies vary.
func (a *Analyzer) assumeWorst() {
	source := a.add(varying, 0)
	a.link(a.result, source)
	for _, out := range a.outputs {
		a.link(out.node, source)
	}
}

func (a *Analyzer) isUniformInput(param syntax.ID, stage front.Stage) bool {
	for id := range a.StageVariables(param) {
		if stage != front.Compute || builtin.Values[a.AttributesOf(id).Builtin].Uniform < a.scope {
			return false
		}
	}
	return true
}

func (a *Analyzer) pointsToLocal(id syntax.ID) bool {
	typ := a.Info(id).Type
	if typ.Kind() != types.Pointer {
		return false
	}
	space, _ := a.Types.Memory(typ)
	return space == types.Function
}

// checkRequirements follows those of the function, the most severe first.
func (a *Analyzer) checkRequirements(first int) {
	a.forget()
	for severity := program.Error; severity < program.Off; severity++ {
		for i := first; i < len(a.requirements); i++ {
			if a.requirements[i].severity != severity {
				continue
			}
			for _, n := range a.inputs(a.requirements[i].node) {
				if in := a.vertices[n].input; in == varying {
					a.report(int32(i), n)
				} else {
					a.dependencies = append(a.dependencies, dependency{required, int32(i), in})
				}
			}
		}
	}
}

func (a *Analyzer) summarize(kind outputKind, index int32, output node) {
	a.forget()
	varies := false
	for _, n := range a.inputs(output) {
		if in := a.vertices[n].input; in != varying || !varies {
			a.dependencies, varies = append(a.dependencies, dependency{kind, index, in}), varies || in == varying
		}
	}
}
