package golang

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// instance is an IR function: a Go function compiled for one shape of each reference that it is
// passed. A reference into a global variable is built in; for one into a local variable, that
// whole variable is a parameter, so any of the same type will do.
type instance struct {
	id     ir.ID
	failed bool
}

type instanceKey struct {
	callee *callee
	stage  front.Stage
	shape  string
}

// invoke calls a function that has a body, and whose results are data.
func (f *function) invoke(target *callee, args []value, pos span) []value {
	called := f.instantiate(target, args, pos)
	if called.failed {
		panic(abandon{})
	}
	operands := []ir.ID{called.id}
	for _, r := range localRoots(args) {
		if r.id != 0 {
			operands = append(operands, r.id)
		}
	}
	for _, arg := range args {
		operands = f.appendLeaves(operands, arg)
	}
	return f.unpack(f.b.Emit(grammar.OpFunctionCall, f.m.Type(called.id), operands...), f.resultsOf(target, pos))
}

// localRoots lists the local variables that the arguments refer to, each once.
func localRoots(args []value) (roots []*root) {
	for _, arg := range args {
		arg.eachPlace(func(p *place) {
			if p.root.isLocal() && !slices.Contains(roots, p.root) {
				roots = append(roots, p.root)
			}
		})
	}
	return roots
}

// shapeOf spells all that a callee knows of its arguments at compile time.
func (c *compiler) shapeOf(args []value) string {
	var key []byte
	locals := localRoots(args)
	appendRoot := func(key []byte, r *root) []byte {
		if !r.isLocal() || r.isSplit() {
			return appendSerial(key, r)
		}
		return fmt.Appendf(key, "local%d/%d%s", slices.Index(locals, r), r.t.serial, r.readOnly)
	}
	for _, arg := range args {
		key = c.appendShape(append(key, ' '), arg, appendRoot)
	}
	return string(key)
}

// instantiate returns the instance that suits the arguments, compiling it if it is new.
func (c *compiler) instantiate(target *callee, args []value, pos span) *instance {
	key := instanceKey{target, c.stage, c.shapeOf(args)}
	if c.instances[key] == nil {
		if len(c.instances) >= maxInstances {
			c.budget.stopped = true
			c.fail(pos, "functions have more than %d specializations in all; pass fewer combinations of buffers", maxInstances)
		}
		c.enter(target, args, pos)
		defer c.leave()
		c.instances[key] = c.compileInstance(target, args)
	}
	return c.instances[key]
}

func (c *compiler) compileInstance(target *callee, args []value) *instance {
	defer c.debug.Resume(c.debug.Scope())
	f := c.begin(target.name, target)
	f.describeFunction(target.name)
	f.onReturn = func(results []value, _ span) { f.returnValues(results) }
	finished := attempt(func() {
		results := f.resultsOf(target, target.pos)
		f.declareInputs(f.receive(args), true)
		f.statements(target.body.List)
		if f.b.At = diag.Pos(target.body.Rbrace); f.b.Current() != 0 && len(results) == 0 {
			f.b.Emit(grammar.OpReturn, 0)
		} else if f.b.Current() != 0 {
			f.b.Emit(grammar.OpUnreachable, 0)
		}
		f.end(c.carrier(results))
	})
	return &instance{f.id, !finished || f.failures > 0}
}

// receive adds the IR parameters that carry the arguments, and returns those as the callee sees them.
func (f *function) receive(args []value) []value {
	callers, own := localRoots(args), map[*root]*root{}
	for _, r := range callers {
		own[r] = f.newRoot(*r)
		if own[r].born = 0; r.t.id != 0 {
			own[r].id = f.b.Param(f.m.Pointer(grammar.StorageClassFunction, r.t.id))
		}
	}
	received := make([]value, len(args))
	for i, arg := range args {
		received[i] = f.mapLeaves(arg, func(_, typ ir.ID) ir.ID { return f.b.Param(typ) })
		received[i].eachPlace(func(p *place) { p.root = cmp.Or(own[p.root], p.root) })
	}
	return received
}

// carrier returns the type of the one IR result that carries data like the models.
func (c *compiler) carrier(models []value) ir.ID {
	var parts []ir.ID
	for _, model := range models {
		if model.t.id != 0 {
			parts = append(parts, model.t.id)
		}
	}
	switch len(parts) {
	case 0:
		return c.m.Void()
	case 1:
		return parts[0]
	}
	return c.m.Intern(grammar.OpTypeStruct, 0, parts...)
}

// unpack splits a result of the carrier type into values like the models.
func (f *function) unpack(tuple ir.ID, models []value) []value {
	results, next := slices.Clone(models), 0
	for i, model := range models {
		switch model.t.id {
		case 0:
		case f.m.Type(tuple):
			results[i].id = tuple
		default:
			results[i].id = f.b.Extract(tuple, next)
			next++
		}
	}
	return results
}

func (f *function) returnValues(values []value) {
	var leaves []ir.ID
	for _, v := range values {
		leaves = f.appendLeaves(leaves, v)
	}
	switch len(leaves) {
	case 0:
		f.b.Emit(grammar.OpReturn, 0)
	case 1:
		f.b.Emit(grammar.OpReturnValue, 0, leaves[0])
	default:
		f.b.Emit(grammar.OpReturnValue, 0, build.Composite(f.b, f.carrier(values), leaves...))
	}
}
