package golang

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/goshade/goshade/internal/front/golang/initial"
)

// call compiles a call of a function, a method, a function value or one of Go's built-in functions.
func (f *function) call(e *ast.CallExpr) []value {
	name, selection, receiver := f.calledName(e.Fun)
	switch object := f.info.Uses[name].(type) {
	case *types.Builtin:
		return f.callPredeclared(object.Name(), e)
	case *types.Func:
		if selection != nil && receiver == nil { // a method expression
			break
		}
		var target *callee
		pos, list := spanOf(name), e.Args
		if selection == nil { // before the arguments, whose errors would say less
			target = f.calleeOf(object, f.bindings.ApplyAll(f.info.Instances[name].TypeArgs), pos)
		} else {
			list = append([]ast.Expr{receiver}, list...)
		}
		args := f.operands(list)
		if selection != nil {
			target, args[0] = f.method(args[0], object, pos)
		}
		f.locate(name)
		return f.apply(target, f.arguments(target, args, e.Ellipsis.IsValid(), spanOf(e)), pos)
	}
	values := f.operands(append([]ast.Expr{e.Fun}, e.Args...))
	f.locate(e)
	return f.callValue(values[0], values[1:], e.Ellipsis.IsValid(), spanOf(e.Fun))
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
func (f *function) method(receiver value, named *types.Func, pos span) (*callee, value) {
	object, path, _ := types.LookupFieldOrMethod(receiver.t.source, true, named.Pkg(), named.Name())
	for _, embedded := range path[:len(path)-1] {
		receiver = f.field(receiver, embedded, pos)
	}
	method, owner := object.(*types.Func), receiver.t
	switch isPointer := owner.kind == kindPointer; {
	case isPointer:
		if owner = owner.elem; !initial.WantsPointer(method) {
			receiver = f.dereference(receiver, pos)
		}
	case initial.WantsPointer(method):
		receiver = f.address(receiver, pos)
	}
	return f.calleeOf(method, slices.Collect(owner.source.(*types.Named).TypeArgs().Types()), pos), receiver
}

// arguments converts the arguments of a call to the types of its parameters.
func (f *function) arguments(target *callee, args []value, spread bool, pos span) []value {
	params := target.params()
	for i, param := range params {
		t := f.usable(target.bindings.Apply(param.Type()), pos, note{spanOf(param), "it is the type of this parameter"})
		if i == len(params)-1 && target.signature.Variadic() && !spread {
			args = append(args[:i], f.gather(args[i:], t, pos))
		}
		args[i] = f.settle(args[i], t, pos)
	}
	return args
}

// gather returns the last arguments of a variadic call as a slice of a local array.
func (f *function) gather(args []value, slice *typ, pos span) value {
	if len(args) == 0 {
		return value{t: slice}
	}
	t := f.arrayOf(slice.elem, int64(len(args)), pos)
	array := f.compose(t, func(i int, _ *typ) value { return args[i] }, pos)
	return value{t: slice, place: f.allocate(array, "the variadic arguments", pos).place}
}

// apply calls a function in the way that its declaration and its arguments ask for.
func (f *function) apply(target *callee, args []value, pos span) []value {
	switch target.directive.verb {
	case "instruction":
		return f.callInstruction(target, args, pos)
	case "intrinsic":
		return f.callIntrinsic(target, args, pos)
	case "import":
		return f.callImport(target, args, pos)
	}
	switch {
	case target.yield != nil:
		f.enter(target, args, pos)
		defer f.leave()
		return []value{target.yield(args)}
	case target.body == nil:
		return f.callImport(target, args, pos)
	case f.origins[target.pkg] == fromCarried && target.fn != nil && len(target.body.List) == 1:
		if only, ok := target.body.List[0].(*ast.ReturnStmt); ok {
			return f.expand(target, args, only.Results, pos)
		}
	}
	if f.mustInline(target, args, pos) {
		return f.inline(target, args, pos)
	}
	return f.invoke(target, args, pos)
}
