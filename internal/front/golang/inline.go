package golang

import (
	"go/ast"
	"slices"

	"github.com/goshade/goshade/internal/spv/ir"
)

// mustInline reports whether a call can be compiled only in place. An IR function cannot return a
// reference to its own variable, nor change what a reference of its caller's refers to.
func (f *function) mustInline(target *callee, args []value, pos span) bool {
	for _, result := range f.resultsOf(target, pos) {
		if result.t.refers {
			return true
		}
	}
	params := len(localRoots(args))
	for _, arg := range args {
		f.mapLeaves(arg, func(leaf, _ ir.ID) ir.ID {
			params++
			return leaf
		})
	}
	return params > maxParams || slices.ContainsFunc(args, staysInCaller)
}

func staysInCaller(v value) bool {
	return v.code != nil && v.code.yield != nil || v.place != nil && v.place.root.isLocal() && v.place.root.isSplit() ||
		slices.ContainsFunc(v.parts, staysInCaller)
}

// inScope compiles code that belongs to another Go function than the one in hand.
func (f *function) inScope(s *scope, code func()) {
	outer, at := f.scope, f.b.At
	f.scope = s
	f.multiplying++
	defer func() {
		f.scope, f.b.At = outer, at
		f.multiplying--
	}()
	code()
}

// inline compiles a function's body in place of a call.
func (f *function) inline(target *callee, args []value, pos span) (results []value) {
	f.enter(target, args, pos)
	defer f.leave()
	failures := f.failures
	f.inScope(newScope(target), func() {
		body := func() {
			f.lexically(target.body, func() {
				f.declareInputs(args, false)
				f.statements(target.body.List)
			})
		}
		if !returnsEarly(target.body) {
			f.onReturn = func(values []value, _ span) { results = values }
			body()
			return
		}
		var held []value
		caller := f.region
		f.once(func(leave func()) {
			f.onReturn = func(values []value, pos span) {
				held = f.hold(held, values, caller, pos)
				leave()
			}
			body()
		})
		if f.b.Current() != 0 {
			results = f.settleAll(held, pos)
		}
	})
	if f.failures > failures {
		panic(abandon{})
	}
	f.requireOpenBlock()
	return results
}

// hold stores a function's results in variables, which it makes if there are none yet.
// They will be read in the given region.
func (f *function) hold(held, values []value, region int, pos span) []value {
	for i, v := range values {
		if i == len(held) {
			held = append(held, f.local(v.t, "the result", pos))
		}
		f.assign(held[i], v, pos)
		f.escape(v, region)
	}
	return held
}

// returnsEarly reports whether a body has a return statement other than its last.
func returnsEarly(body *ast.BlockStmt) bool {
	return holdsStatement(body, func(s ast.Stmt) bool {
		_, returns := s.(*ast.ReturnStmt)
		return returns && s != body.List[len(body.List)-1]
	})
}

// holdsStatement reports whether a block has such a statement outside its function literals.
func holdsStatement(body *ast.BlockStmt, such func(ast.Stmt) bool) (found bool) {
	ast.Inspect(body, func(node ast.Node) bool {
		s, isStatement := node.(ast.Stmt)
		found = found || isStatement && such(s)
		return isStatement && !found
	})
	return found
}

// expand evaluates the returned expressions of a small library function in place of a call,
// so that constructors and swizzles cost nothing, and give constants for constants.
func (f *function) expand(target *callee, args []value, returned []ast.Expr, pos span) (results []value) {
	models, inner := f.resultsOf(target, pos), newScope(target)
	f.enter(target, nil, pos)
	defer f.leave()
	inner.expanded = true
	f.inScope(inner, func() {
		for i, param := range target.params() {
			f.variables[param] = variable{value: args[i]}
		}
		results = f.operands(returned)
		for i, model := range models {
			results[i] = f.settle(results[i], model.t, pos)
		}
	})
	return results
}
