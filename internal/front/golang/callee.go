package golang

import (
	"go/ast"
	"go/types"
	"slices"
	"strconv"

	"github.com/goshade/goshade/internal/front/golang/generic"
)

// callee is code that can be called: a function or a method with its type arguments, or a function
// literal within one of those. There is one callee for each, so they compare with ==.
type callee struct {
	serial    int
	name      string
	pos       span
	pkg       *types.Package
	fn        *types.Func // nil for a literal
	directive directive
	signature *types.Signature
	body      *ast.BlockStmt // nil if a device has none
	bindings  generic.Bindings
	changed   changes

	// captures lists the variables of the enclosing functions that a literal uses. They are passed before its parameters.
	captures []*types.Var
	// selects is set for a method expression, such as T.Method, whose first argument decides what is called.
	selects *types.Func
	// yield is set for the body of a loop that ranges over a function, and compiles one turn of it.
	yield func(args []value) value
}

type calleeKey struct {
	fn       *types.Func
	typeArgs string
	literal  ast.Expr // a function literal or a method expression
	outer    *callee
}

func (c *compiler) newCallee(target callee) *callee {
	c.serials++
	target.serial = c.serials
	return &target
}

// calleeOf returns a declared function or method. It fails if that has no form on a device.
func (c *compiler) calleeOf(fn *types.Func, typeArgs []types.Type, pos span) *callee {
	key := calleeKey{fn: fn.Origin()}
	for _, arg := range typeArgs {
		key.typeArgs += strconv.Itoa(c.lookUp(arg).serial) + ","
	}
	if fn = fn.Origin(); c.callees[key] == nil {
		name := c.nameOf(fn)
		if fn.Pkg().Path() == "slices" && fn.Exported() && c.support().Scope().Lookup(fn.Name()) != nil {
			fn = c.support().Scope().Lookup(fn.Name()).(*types.Func)
		}
		c.requireAvailable(fn, pos)
		decl := c.funcs[fn]
		c.callees[key] = c.newCallee(callee{
			name: name, pos: spanOf(decl.Name), pkg: fn.Pkg(), fn: fn, directive: directiveOf(decl.Doc),
			signature: fn.Signature(), body: decl.Body, bindings: generic.Bind(fn, typeArgs), changed: c.changesIn(decl),
		})
	}
	return c.callees[key]
}

// literalIn returns a function literal that stands in the body of outer.
func (c *compiler) literalIn(outer *callee, literal *ast.FuncLit) *callee {
	key := calleeKey{literal: literal, outer: outer}
	if c.callees[key] == nil {
		c.callees[key] = c.newCallee(callee{
			name: outer.name + ".func", pos: spanOf(literal), pkg: outer.pkg, signature: c.info.TypeOf(literal).Underlying().(*types.Signature),
			body: literal.Body, bindings: outer.bindings, changed: outer.changed, captures: c.capturesOf(literal),
		})
	}
	return c.callees[key]
}

// capturesOf lists the local variables that a literal uses and does not declare, in the order of their first use.
func (c *compiler) capturesOf(literal *ast.FuncLit) (captures []*types.Var) {
	seen := map[*types.Var]bool{}
	ast.Inspect(literal.Body, func(node ast.Node) bool {
		if name, ok := node.(*ast.Ident); ok {
			v, _ := c.info.Uses[name].(*types.Var)
			if v != nil && !v.IsField() && v.Kind() != types.PackageVar && (v.Pos() < literal.Pos() || v.Pos() >= literal.End()) && !seen[v] {
				captures, seen[v] = append(captures, v), true
			}
		}
		return true
	})
	return captures
}

// params lists the receiver, if any, and the parameters.
func (c *callee) params() []*types.Var {
	params := slices.Collect(c.signature.Params().Variables())
	if receiver := c.signature.Recv(); receiver != nil {
		return slices.Insert(params, 0, receiver)
	}
	return params
}

// requireAvailable fails for a function that has no form on a device.
func (c *compiler) requireAvailable(fn *types.Func, pos span) {
	decl, name := c.funcs[fn], c.nameOf(fn)
	switch {
	case decl == nil:
		c.fail(pos, "%s is not available on a device; of the standard library, shaders can use math, math/bits, cmp and slices", name)
	case c.origins[fn.Pkg()] != fromCarried || decl.Body != nil:
	case directiveOf(decl.Doc).verb == "native":
		c.fail(pos, "%s is for native code; a shader gets its resources from the host", name)
	case decl.Doc == nil && fn.Pkg().Path() == "math":
		if c.imported[gpuPath].Scope().Lookup(fn.Name()) != nil {
			c.fail(pos, "SPIR-V has no float64 form of %s; use gpu.%s, which takes float32", name, fn.Name())
		}
		c.fail(pos, "SPIR-V has no float64 form of %s; build it from the float32 functions of package gpu", name)
	case decl.Doc == nil:
		c.fail(pos, "%s is not available on a device", name)
	}
}

// resultsOf returns a model of each result of a function.
func (c *compiler) resultsOf(target *callee, pos span) (models []value) {
	for result := range target.signature.Results().Variables() {
		models = append(models, value{t: c.usable(target.bindings.Apply(result.Type()), pos)})
	}
	return models
}
