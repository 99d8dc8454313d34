package golang

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// The limits on specialization, which can multiply functions.
const (
	maxInstances = 1 << 16
	maxCallDepth = 1 << 10
)

// SPIR-V's own limits.
const (
	maxParams  = 255
	maxNesting = 1023
)

// instance is a function compiled for one list of type arguments and one shape of each
// reference that it is passed. A reference into a global variable is built in; for one into
// a local variable, that whole variable is a parameter, so any of the same type will do.
type instance struct {
	id      ir.ID
	roots   []*root   // the parameters that are variables
	results []value   // models; nil until a return statement gives their shapes
	needs   []*global // the package-level variables to set up first
	failed  bool
}

type instanceKey struct {
	fn        *types.Func
	stage     front.Stage
	signature string
}

// callee is a function and its type arguments.
type callee struct {
	fn       *types.Func
	typeArgs []types.Type
}

func (c callee) bindings() bindings {
	if params := c.fn.Signature().RecvTypeParams(); params.Len() > 0 {
		return bind(params, c.typeArgs)
	}
	return bind(c.fn.Signature().TypeParams(), c.typeArgs)
}

// params lists the receiver, if any, and the parameters.
func (c callee) params() []*types.Var {
	params := slices.Collect(c.fn.Signature().Params().Variables())
	if receiver := c.fn.Signature().Recv(); receiver != nil {
		return slices.Insert(params, 0, receiver)
	}
	return params
}

// function is the state of the IR function being built.
type function struct {
	*compiler
	*scope
	*instance
	b    *ir.Builder
	flow build.Flow

	breakables  []breakable // the loops and switches around the statement
	region      int         // names the innermost branch or loop body
	regionCount int
	firstReturn token.Pos
}

// scope is the Go function being read, which may be one that is expanded within another.
type scope struct {
	bindings  bindings
	signature *types.Signature
	changed   changes
	variables map[*types.Var]*variable
	prepared  map[ast.Expr][]value
	expanded  bool
}

func newScope(b bindings) *scope {
	return &scope{bindings: b, variables: map[*types.Var]*variable{}, prepared: map[ast.Expr][]value{}}
}

// begin starts an IR function. Its type is settled by end.
func (c *compiler) begin(name string, pos token.Pos) (*function, *ir.Function) {
	f := &function{compiler: c, scope: newScope(nil), instance: &instance{id: c.m.Reserve()}, b: new(ir.Builder)}
	f.b.Attach(c.m)
	f.flow.Reset(f.b)
	f.b.At = diag.Pos(pos)
	built := f.b.Begin(f.id, 0, 0)
	c.m.Name(f.id, name)
	f.b.Start(c.m.NewLabel())
	return f, built
}

func (f *function) end(built *ir.Function, result ir.ID) {
	signature := []ir.ID{result}
	for _, param := range built.Params {
		signature = append(signature, f.m.Type(param))
	}
	f.m.Define(f.id, grammar.OpFunction, result, 0, f.m.Intern(grammar.OpTypeFunction, 0, signature...))
	if f.b.End(); len(built.Blocks) > 1 && f.Errors == 0 {
		if f.rewriter.Legalize(f.m, built); f.rewriter.Depth > maxNesting {
			f.fail(token.Pos(f.m.Pos(f.id)), "branches and loops are nested more than the %d deep that SPIR-V allows; use a switch for a chain of else if", maxNesting)
		}
	}
}

// at gives the instructions that follow the position of a node.
func (f *function) at(node ast.Node) {
	if !f.expanded {
		f.b.At = diag.Pos(node.Pos())
	}
}

func (f *function) resolve(t types.Type, pos token.Pos) *typ {
	return f.usable(f.bindings.apply(t), pos)
}

func (f *function) typeOf(e ast.Expr) *typ { return f.resolve(f.info.TypeOf(e), e.Pos()) }

// localRoots lists the local variables that the arguments refer to, each once.
func localRoots(args []value) (roots []*root) {
	for _, arg := range args {
		if arg.t.refers && arg.place.root.isLocal() && !slices.Contains(roots, arg.place.root) {
			roots = append(roots, arg.place.root)
		}
	}
	return roots
}

func signatureOf(args []value) string {
	var key []byte
	locals := localRoots(args)
	for _, arg := range args {
		if !arg.t.refers {
			continue
		}
		r := arg.place.root
		if at := slices.Index(locals, r); at >= 0 {
			key = strconv.AppendInt(append(key, " local"...), int64(at), 10)
			key = append(strconv.AppendInt(append(key, '/'), int64(r.t.serial), 10), r.readOnly...)
		} else {
			key = strconv.AppendInt(append(key, ' '), int64(r.serial), 10)
		}
		key = arg.appendPath(key)
	}
	return string(key)
}

// enter adds a link to the chain of calls. The caller removes it with leave.
func (c *compiler) enter(site callSite) {
	for i, outer := range c.calls {
		if outer.callee == site.callee && outer.typeArgs == site.typeArgs {
			c.fail(site.pos, "recursion (%s) needs a stack, which a device lacks; use a loop, with an array as the stack",
				c.chain(append(slices.Clip(c.calls[i:]), site)))
		}
	}
	if len(c.calls) == maxCallDepth {
		c.fail(site.pos, "calls are nested more than %d deep", maxCallDepth)
	}
	c.calls = append(c.calls, site)
}

func (c *compiler) leave() { c.calls = c.calls[:len(c.calls)-1] }

// instantiate returns the instance that suits the arguments, compiling it if it is new.
func (c *compiler) instantiate(target callee, args []value, pos token.Pos) *instance {
	site := callSite{pos: pos, callee: target.fn}
	for _, arg := range target.typeArgs {
		site.typeArgs += strconv.Itoa(c.lookUp(arg).serial) + ","
	}
	key := instanceKey{target.fn, c.stage, site.typeArgs + signatureOf(args)}
	if c.instances[key] == nil {
		if len(c.instances) == maxInstances {
			c.fail(pos, "functions have more than %d specializations in all; pass fewer combinations of buffers", maxInstances)
		}
		if c.ctx.Err() != nil {
			c.fail(pos, "%v", c.ctx.Err())
		}
		c.enter(site)
		defer c.leave()
		c.instances[key] = c.compileInstance(target, args)
	}
	return c.instances[key]
}

func (c *compiler) compileInstance(target callee, args []value) *instance {
	decl := c.funcs[target.fn]
	f, built := c.begin(c.nameOf(target.fn), decl.Name.Pos())
	f.bindings, f.signature, f.changed = target.bindings(), target.fn.Signature(), c.changesIn(decl)
	f.failed = !attempt(func() {
		f.declareParams(target.params(), args)
		if len(built.Params) > maxParams {
			f.fail(decl.Name.Pos(), "%s needs more than the %d parameters that SPIR-V allows; gather them in a struct", decl.Name, maxParams)
		}
		f.declareResults()
		f.statements(decl.Body.List)
		f.finishBody(decl)
		f.end(built, c.carrier(f.results))
	}) || f.failed
	return f.instance
}

func (f *function) declareParams(params []*types.Var, args []value) {
	callers := localRoots(args)
	for _, r := range callers {
		own := f.newRoot(*r)
		if r.t.id != 0 {
			own.id = f.b.Param(f.m.Pointer(grammar.StorageClassFunction, r.t.id))
		}
		f.roots = append(f.roots, own)
	}
	for i, arg := range args {
		arg = f.fromLeaves(arg, f.b.Param)
		if arg.id != 0 && params[i].Name() != "" {
			f.m.Name(arg.id, params[i].Name())
		}
		f.declare(params[i], rebase(arg, callers, f.roots))
	}
}

// rebase moves a fresh reference from one of a list of roots to its counterpart in another.
func rebase(v value, from, to []*root) value {
	if v.t.refers {
		if at := slices.Index(from, v.place.root); at >= 0 {
			v.place.root = to[at]
		}
	}
	return v
}

func (f *function) declareResults() {
	models, known := []value{}, true
	for result := range f.signature.Results().Variables() {
		t := f.resolve(result.Type(), result.Pos())
		if models, known = append(models, value{t: t}), known && !t.refers; result.Name() != "" {
			f.declareZero(result)
		}
	}
	if known {
		f.results = models
	}
}

func (f *function) finishBody(decl *ast.FuncDecl) {
	if f.results == nil && !f.failed {
		f.fail(decl.Name.Pos(), "%s never returns, so what its result refers to is unknown", decl.Name)
	}
	if f.b.At = diag.Pos(decl.Body.Rbrace); f.b.Current() != 0 && len(f.results) == 0 {
		f.b.Emit(grammar.OpReturn, 0)
	} else if f.b.Current() != 0 {
		f.b.Emit(grammar.OpUnreachable, 0)
	}
}

// carrier returns the type of the one IR result that carries values like the models.
func (c *compiler) carrier(models []value) ir.ID {
	var parts []ir.ID
	for _, model := range models {
		c.fromLeaves(model, func(typ ir.ID) ir.ID {
			parts = append(parts, typ)
			return typ
		})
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
	results, next := make([]value, len(models)), 0
	for i, model := range models {
		results[i] = f.fromLeaves(model, func(typ ir.ID) ir.ID {
			if typ == f.m.Type(tuple) {
				return tuple
			}
			next++
			return f.b.Extract(tuple, next-1)
		})
	}
	return results
}

func (f *function) returnStatement(s *ast.ReturnStmt) {
	values := f.operands(s.Results)
	for i := range f.signature.Results().Len() {
		result := f.signature.Results().At(i)
		if len(s.Results) == 0 {
			values = append(values, f.read(result, s.Pos()))
		}
		values[i] = f.windowed(f.settle(values[i], f.resolve(result.Type(), result.Pos()), s.Pos()))
		if values[i].t.refers {
			f.checkReturned(i, values[i], s.Pos())
		}
	}
	if f.results == nil {
		f.results, f.firstReturn = values, s.Pos()
	}
	f.at(s)
	f.returnValues(values)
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

func (f *function) checkReturned(index int, v value, pos token.Pos) {
	if r := v.place.root; r.isLocal() && !slices.Contains(f.roots, r) {
		f.fail(pos, "%s would outlive its function, which needs allocation; return the value, or take a pointer to fill", r.name)
	}
	if f.results != nil && !sameShape(f.results[index], v) {
		f.refuseChoice("the result", f.results[index], f.firstReturn, v, pos)
	}
}

// invoke calls a function that has a body.
func (f *function) invoke(target callee, args []value, pos token.Pos) []value {
	called := f.instantiate(target, args, pos)
	if called.failed {
		panic(abandon{})
	}
	f.needGlobals(called.needs...)
	operands, roots := []ir.ID{called.id}, localRoots(args)
	for _, r := range roots {
		if r.id != 0 {
			operands = append(operands, r.id)
		}
	}
	for _, arg := range args {
		operands = f.appendLeaves(operands, arg)
	}
	results := f.unpack(f.b.Emit(grammar.OpFunctionCall, f.m.Type(called.id), operands...), called.results)
	for _, result := range results {
		rebase(result, called.roots, roots)
	}
	return results
}
