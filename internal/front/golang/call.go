package golang

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/spv/ir"
)

// call compiles a call of a function, a method or one of Go's built-in functions.
func (f *function) call(e *ast.CallExpr) []value {
	name, selection, receiver := f.calledName(e.Fun)
	switch object := f.info.Uses[name].(type) {
	case *types.Builtin:
		return f.callPredeclared(object.Name(), e)
	case *types.Func:
		target, pos := callee{object.Origin(), f.bindings.applyAll(f.info.Instances[name].TypeArgs)}, name.Pos()
		if selection == nil {
			f.requireAvailable(target.fn, pos) // before the arguments, whose errors would say less
		}
		list := e.Args
		if receiver != nil {
			list = append([]ast.Expr{receiver}, list...)
		}
		args := f.operands(list)
		if selection != nil {
			target, args[0] = f.method(args[0], object, pos)
			f.requireAvailable(target.fn, pos)
		}
		if !f.expanded {
			f.b.At = diag.Pos(pos)
		}
		return f.apply(target, f.arguments(target, args, e), pos)
	}
	f.fail(e.Pos(), "a device has no function values; call a function by name, or pass a value whose type parameter has the method")
	return nil
}

// calledName returns the name in the function part of a call, and for a method its receiver.
func (f *function) calledName(e ast.Expr) (name *ast.Ident, selection *types.Selection, receiver ast.Expr) {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return e, nil, nil
	case *ast.IndexExpr:
		return f.calledName(e.X)
	case *ast.IndexListExpr:
		return f.calledName(e.X)
	case *ast.SelectorExpr:
		if selection = f.info.Selections[e]; selection != nil && selection.Kind() == types.MethodVal {
			receiver = e.X
		}
		return e.Sel, selection, receiver
	}
	return nil, nil, nil
}

// method finds the method that a value has under a name, now that its type is known, and
// returns the receiver as the method wants it.
func (f *function) method(receiver value, named *types.Func, pos token.Pos) (callee, value) {
	object, path, _ := types.LookupFieldOrMethod(receiver.t.source, true, named.Pkg(), named.Name())
	for _, embedded := range path[:len(path)-1] {
		receiver = f.field(receiver, embedded, pos)
	}
	method := object.(*types.Func)
	receiver = f.dereference(receiver, pos)
	target := callee{method.Origin(), slices.Collect(receiver.t.source.(*types.Named).TypeArgs().Types())}
	if wantsPointer(method) {
		receiver = f.address(receiver, pos)
	}
	return target, receiver
}

// requireAvailable fails for a function that has no form on a device.
func (f *function) requireAvailable(fn *types.Func, pos token.Pos) {
	decl, name := f.funcs[fn], f.nameOf(fn)
	switch {
	case decl == nil:
		f.fail(pos, "%s is not available on a device; of the standard library, shaders can use math, math/bits and cmp", name)
	case f.origins[fn.Pkg()] != fromCarried || decl.Body != nil:
	case directiveOf(decl.Doc).verb == "native":
		f.fail(pos, "%s is for native code; a shader gets its resources from the host", name)
	case decl.Doc == nil && fn.Pkg().Path() == "math":
		if f.imported[gpuPath].Scope().Lookup(fn.Name()) != nil {
			f.fail(pos, "SPIR-V has no float64 form of %s; use gpu.%s, which takes float32", name, fn.Name())
		}
		f.fail(pos, "SPIR-V has no float64 form of %s; build it from the float32 functions of package gpu", name)
	case decl.Doc == nil:
		f.fail(pos, "%s is not available on a device", name)
	}
}

// arguments converts the arguments of a call to the types of its parameters.
func (f *function) arguments(target callee, args []value, e *ast.CallExpr) []value {
	params, bindings := target.params(), target.bindings()
	for i, param := range params {
		t := f.usable(bindings.apply(param.Type()), e.Pos(), note{param.Pos(), "it is the type of this parameter"})
		if i == len(params)-1 && target.fn.Signature().Variadic() && !e.Ellipsis.IsValid() {
			args = append(args[:i], f.gather(args[i:], t, e.Pos()))
		}
		args[i] = f.settle(args[i], t, e.Pos())
	}
	return args
}

// gather returns the last arguments of a variadic call as a slice of a local array.
func (f *function) gather(args []value, slice *typ, pos token.Pos) value {
	t := f.lookUp(types.NewArray(slice.elem.source, int64(len(args))))
	if t.refers {
		f.refuseToStore(slice, pos)
	}
	array := f.local(t, "the variadic arguments", pos)
	for i, arg := range args {
		f.write(f.element(array, f.m.ConstInt(int32(i)), pos).place, arg)
	}
	return value{t: slice, place: array.place}
}

// apply calls a function in the way that its declaration asks for.
func (f *function) apply(target callee, args []value, pos token.Pos) []value {
	decl := f.funcs[target.fn]
	switch d := directiveOf(decl.Doc); d.verb {
	case "instruction":
		return f.callInstruction(d, target, args, pos)
	case "intrinsic":
		return f.callIntrinsic(d, target, args, pos)
	case "import":
		return f.callImport(d, target, args, pos)
	}
	if decl.Body == nil {
		return f.callImport(directive{}, target, args, pos)
	}
	if f.origins[target.fn.Pkg()] == fromCarried && len(decl.Body.List) == 1 {
		if only, ok := decl.Body.List[0].(*ast.ReturnStmt); ok {
			return f.expand(target, args, only.Results, pos)
		}
	}
	return f.invoke(target, args, pos)
}

// resultsOf returns a model of each result of a function.
func (f *function) resultsOf(target callee, pos token.Pos) (models []value) {
	bindings := target.bindings()
	for result := range target.fn.Signature().Results().Variables() {
		models = append(models, value{t: f.usable(bindings.apply(result.Type()), pos)})
	}
	return models
}

// expand evaluates the returned expressions of a small library function in place of a call,
// so that constructors and swizzles cost nothing, and give constants for constants.
func (f *function) expand(target callee, args []value, returned []ast.Expr, pos token.Pos) []value {
	outer, models := f.scope, f.resultsOf(target, pos)
	f.enter(callSite{pos: pos, callee: target.fn})
	defer f.leave()
	f.scope = newScope(target.bindings())
	f.expanded = true
	for i, param := range target.params() {
		f.variables[param] = &variable{value: args[i]}
	}
	results := f.operands(returned)
	for i, model := range models {
		results[i] = f.settle(results[i], model.t, pos)
	}
	f.scope = outer
	return results
}

func (f *function) callPredeclared(name string, e *ast.CallExpr) []value {
	var id ir.ID
	switch name {
	case "len":
		id = f.length(f.dereference(f.operands(e.Args)[0], e.Pos()))
	case "cap":
		id = f.windowOf(f.dereference(f.operands(e.Args)[0], e.Pos())).capacity
	case "min", "max":
		better := token.LSS
		if name == "max" {
			better = token.GTR
		}
		args := f.operands(e.Args)
		id = f.load(args[0])
		for _, arg := range args[1:] {
			id = f.extreme(better, id, f.load(arg))
		}
	case "panic":
		why := "explicit call"
		if text := f.info.Types[e.Args[0]].Value; text != nil && text.Kind() == constant.String {
			why = constant.StringVal(text)
		}
		f.panics(why)
		return nil
	case "make", "new", "append":
		f.typeOf(e)
		f.fail(e.Pos(), "%s needs allocation, which a device lacks; use a variable, an array, or a slice of a buffer", name)
	case "copy", "clear":
		f.fail(e.Pos(), "a shader cannot use %s; assign to each element in a loop, or assign a whole array", name)
	case "print", "println":
		f.fail(e.Pos(), "a shader cannot use %s; write to a buffer, or debug the shader natively", name)
	default:
		if f.operands(e.Args); name == "complex" { // the types say more
			f.typeOf(e)
		}
		f.fail(e.Pos(), "a shader cannot use %s", name)
	}
	return []value{{t: f.typeOf(e), id: id}}
}
