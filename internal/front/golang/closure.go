package golang

import (
	"go/ast"
	"go/types"
	"slices"
)

// A function value is a callee, which is known at compile time, and the values that are bound to
// it: the receiver of a method, or what a literal captures.

// closure evaluates a function literal. It shares the variables that are in memory, and copies the
// others, which never change.
func (f *function) closure(e *ast.FuncLit) value {
	v := value{t: f.typeOf(e), code: f.literalIn(f.source, e)}
	for _, object := range v.code.captures {
		captured := f.read(object, spanOf(e))
		if f.variables[object].inMemory {
			captured = f.address(captured, spanOf(e))
		}
		v.parts = append(v.parts, captured)
	}
	return v
}

// declareCaptures gives a literal's body the variables that closure bound, and returns the other arguments.
func (f *function) declareCaptures(args []value) []value {
	for i, object := range f.source.captures {
		if args[i].t == f.resolve(object.Type(), spanOf(object)) {
			f.variables[object] = variable{value: args[i]}
		} else {
			f.variables[object] = variable{f.dereference(args[i], spanOf(object)), true}
		}
	}
	return args[len(f.source.captures):]
}

// functionValue evaluates the name of a function, a method value or a method expression.
// It reports false for any other expression.
func (f *function) functionValue(e ast.Expr) (value, bool) {
	name, selection, receiver := f.calledName(e)
	fn, ok := f.info.Uses[name].(*types.Func)
	if !ok {
		return value{}, false
	}
	v, pos := value{t: f.typeOf(e)}, spanOf(name)
	switch {
	case selection == nil:
		v.code = f.calleeOf(fn, f.bindings.ApplyAll(f.info.Instances[name].TypeArgs), pos)
	case receiver == nil:
		v.code = f.methodExpression(fn)
	default:
		target, bound := f.method(f.expr(receiver), fn, pos)
		v.code, v.parts = target, []value{f.settle(bound, bound.t, pos)}
	}
	return v, true
}

func (c *compiler) methodExpression(method *types.Func) *callee {
	key := calleeKey{fn: method, typeArgs: "of the first argument"}
	if c.callees[key] == nil {
		c.callees[key] = c.newCallee(callee{name: c.nameOf(method), pkg: method.Pkg(), selects: method})
	}
	return c.callees[key]
}

// callValue calls a function value. Its variadic arguments are a slice already if spread is set.
func (f *function) callValue(fn value, args []value, spread bool, pos span) []value {
	fn = f.fetch(fn)
	f.requirePresent(fn, pos)
	target := fn.code
	switch {
	case target.selects != nil:
		receiver := f.usable(fn.t.signature().Params().At(0).Type(), pos) // the argument need only be assignable to it
		target, args[0] = f.method(f.settle(args[0], receiver, pos), target.selects, pos)
	case target.fn == nil:
		return f.apply(target, slices.Concat(fn.parts, f.arguments(target, args, spread, pos)), pos)
	}
	return f.apply(target, f.arguments(target, slices.Concat(fn.parts, args), spread, pos), pos)
}
