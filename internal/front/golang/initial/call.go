package initial

import (
	"go/ast"
	"go/types"
	"slices"
	"strconv"

	"github.com/goshade/goshade/internal/front/golang/generic"
)

// calledName returns the name in the function part of a call, or nil.
func calledName(e ast.Expr) *ast.Ident {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return e
	case *ast.SelectorExpr:
		return e.Sel
	case *ast.IndexExpr:
		return calledName(e.X)
	case *ast.IndexListExpr:
		return calledName(e.X)
	}
	return nil
}

func calledObject(info *types.Info, e ast.Expr) types.Object { return info.Uses[calledName(e)] }

// function evaluates a function literal, the name of a function, a method value or a method expression.
func (f *frame) function(e ast.Expr) *Func {
	if literal, ok := e.(*ast.FuncLit); ok {
		return f.closure(literal)
	}
	fn, ok := calledObject(f.Info, e).(*types.Func)
	if !ok {
		f.unsupported(e)
	}
	if selector, ok := e.(*ast.SelectorExpr); ok {
		if f.Info.Selections[selector].Kind() == types.MethodExpr {
			return &Func{Declared: fn, Unbound: true}
		}
		return f.method(f.place(selector.X), f.typeOf(selector.X), fn, e)
	}
	return declared(fn, f.bindings.ApplyAll(f.Info.Instances[calledName(e)].TypeArgs))
}

func declared(fn *types.Func, typeArgs []types.Type) *Func {
	return &Func{Declared: fn.Origin(), TypeArgs: typeArgs, bindings: generic.Bind(fn.Origin(), typeArgs)}
}

func (f *frame) closure(literal *ast.FuncLit) *Func {
	if _, found := f.captures[literal]; !found {
		f.captures[literal] = f.Captures(literal)
	}
	fn := &Func{Declared: f.within.Declared, TypeArgs: f.within.TypeArgs, Literal: literal, bindings: f.bindings}
	for _, v := range f.captures[literal] {
		fn.Captured = append(fn.Captured, Capture{v, f.variables[v]})
	}
	return fn
}

// method binds a receiver, which is in memory, to the method that its type has under a name.
func (f *frame) method(receiver *Value, t types.Type, named *types.Func, at ast.Node) *Func {
	object, path, _ := types.LookupFieldOrMethod(t, true, named.Pkg(), named.Name())
	receiver, t = f.follow(receiver, t, path[:len(path)-1])
	if types.IsInterface(t) {
		f.stop(at, "methods of interfaces are not called at compile time")
	}
	method, bound := object.(*types.Func), Value{Target: receiver}
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t, bound = pointer.Elem(), *receiver
	}
	if !WantsPointer(method) {
		bound = f.load(f.dereference(&bound))
	}
	fn := declared(method, slices.Collect(types.Unalias(t).(*types.Named).TypeArgs().Types()))
	fn.Receiver = &bound
	return fn
}

// WantsPointer reports whether a method's receiver is a pointer.
func WantsPointer(method *types.Func) bool {
	_, is := types.Unalias(method.Signature().Recv().Type()).(*types.Pointer)
	return is
}

func (f *frame) call(e *ast.CallExpr) []Value {
	if builtin, ok := calledObject(f.Info, e.Fun).(*types.Builtin); ok {
		return f.callPredeclared(builtin.Name(), e)
	}
	f.prepare(e.Fun)
	args := f.values(e.Args...)
	fn, signature := f.place(e.Fun).Func, f.typeOf(e.Fun).Underlying().(*types.Signature)
	if last := signature.Params().Len() - 1; signature.Variadic() && !e.Ellipsis.IsValid() {
		args = append(args[:last], Value{Parts: slices.Clip(append([]Value(nil), args[last:]...))})
	}
	if fn != nil && fn.Unbound {
		fn, args = f.method(&args[0], signature.Params().At(0).Type(), fn.Declared, e), args[1:]
	}
	return f.invoke(fn, args, e)
}

func (f *frame) invoke(fn *Func, args []Value, at ast.Node) []Value {
	f.require(fn != nil, "nil function")
	switch {
	case fn.yield != nil:
		return []Value{boolean(fn.yield(args))}
	case fn.Unbound:
		f.unsupported(at)
	case fn.Literal != nil:
		return f.runBody(fn, f.Info.TypeOf(fn.Literal).Underlying().(*types.Signature), fn.Literal.Body, args)
	case fn.Receiver != nil:
		args = slices.Insert(args, 0, f.load(fn.Receiver))
	}
	if results, ok := callMath(fn.Declared, args); ok {
		return results
	}
	if decl := f.Funcs[onHost(fn.Declared)]; decl != nil && decl.Body != nil {
		return f.runBody(fn, onHost(fn.Declared).Signature(), decl.Body, args)
	}
	f.spend(foldSteps)
	results, ok := f.Fold(onHost(fn.Declared), fn.TypeArgs, args)
	if !ok {
		f.stop(at, "this call cannot be made at compile time")
	}
	return results
}

// foldSteps is about how many steps take as long as a call of Program.Fold.
const foldSteps = 8

func (f *frame) runBody(fn *Func, signature *types.Signature, body *ast.BlockStmt, args []Value) []Value {
	const callSteps = 8
	if f.spend(callSteps); f.depth == maxDepth {
		f.stop(f.at, "calls are nested more than "+strconv.Itoa(maxDepth)+" deep")
	}
	inner := f.newFrame(f.at, fn)
	for _, captured := range fn.Captured {
		inner.variables[captured.Variable] = captured.Storage
	}
	if receiver := signature.Recv(); receiver != nil {
		inner.variables[receiver], args = &args[0], args[1:]
	}
	for i := range args {
		inner.variables[signature.Params().At(i)] = &args[i]
	}
	inner.results = make([]Value, signature.Results().Len())
	for i := range inner.results {
		result := signature.Results().At(i)
		inner.results[i], inner.variables[result] = f.zero(fn.bindings.Apply(result.Type())), &inner.results[i]
	}
	f.depth++
	inner.block(body.List)
	f.depth--
	return f.load(new(Composite(inner.results))).Parts
}
