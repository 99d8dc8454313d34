package initial

import (
	"go/ast"
	"go/types"
	"slices"
)

// sources returns the holders of the references that an expression's value may have in it.
func (w *writes) sources(e ast.Expr) (from []holder) {
	if !refers(w.staticType(e)) {
		return nil
	}
	switch e := e.(type) {
	case *ast.Ident:
		if v, ok := w.Info.Uses[e].(*types.Var); ok {
			return []holder{{variable: v}}
		}
	case *ast.SelectorExpr:
		if selection := w.Info.Selections[e]; selection == nil {
			return w.sources(e.Sel)
		} else if selection.Kind() == types.MethodVal {
			return w.receiverOf(e)
		}
		return w.sources(e.X)
	case *ast.ParenExpr:
		return w.sources(e.X)
	case *ast.IndexExpr:
		return w.sources(e.X)
	case *ast.StarExpr:
		return w.sources(e.X)
	case *ast.TypeAssertExpr:
		return w.sources(e.X)
	case *ast.SliceExpr:
		return append(w.elementsOf(e.X), w.sources(e.X)...)
	case *ast.UnaryExpr:
		return append(w.memoryOf(e.X), w.sources(e.X)...)
	case *ast.CompositeLit:
		for _, element := range e.Elts {
			if pair, keyed := element.(*ast.KeyValueExpr); keyed {
				from, element = append(from, w.sources(pair.Key)...), pair.Value
			}
			from = append(from, w.sources(element)...)
		}
	case *ast.CallExpr:
		if w.Info.Types[e.Fun].IsType() {
			return w.sources(e.Args[0])
		}
		return []holder{{kind: result, code: e}}
	}
	return from
}

// memoryOf returns the holders of the references to the memory that an addressable expression is in.
func (w *writes) memoryOf(e ast.Expr) []holder {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		if v, ok := w.Info.Uses[e].(*types.Var); ok {
			return []holder{{kind: address, variable: v}}
		}
	case *ast.SelectorExpr:
		if selection := w.Info.Selections[e]; selection == nil {
			return w.memoryOf(e.Sel)
		} else if selection.Indirect() {
			return w.sources(e.X)
		}
		return w.memoryOf(e.X)
	case *ast.IndexExpr:
		return w.elementsOf(e.X)
	case *ast.StarExpr:
		return w.sources(e.X)
	}
	return nil
}

// elementsOf is memoryOf for the elements of an array, a slice or a map.
func (w *writes) elementsOf(e ast.Expr) []holder {
	switch w.staticType(e).Underlying().(type) {
	case *types.Array:
		return w.memoryOf(e)
	case *types.Interface: // of a type parameter
		return append(w.memoryOf(e), w.sources(e)...)
	}
	return w.sources(e)
}

func (w *writes) receiverOf(e *ast.SelectorExpr) []holder {
	_, isPointer := w.staticType(e.X).Underlying().(*types.Pointer)
	if WantsPointer(w.Info.Selections[e].Obj().(*types.Func)) && !isPointer {
		return append(w.memoryOf(e.X), w.sources(e.X)...)
	}
	return w.sources(e.X)
}

// argumentsOf returns the sources of each argument. Where one call gives them all, each has the same.
func (w *writes) argumentsOf(e *ast.CallExpr) (args [][]holder) {
	for _, arg := range e.Args {
		count := 1
		if tuple, ok := w.staticType(arg).(*types.Tuple); ok {
			count = tuple.Len()
		}
		args = append(args, slices.Repeat([][]holder{w.sources(arg)}, count)...)
	}
	return args
}

// refers reports whether a value of the type may hold a reference to memory that can change.
func refers(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return t.Kind() == types.UnsafePointer
	case *types.Array:
		return refers(t.Elem())
	case *types.Struct:
		var last types.Type
		for field := range t.Fields() {
			if field.Type() != last && refers(field.Type()) {
				return true
			}
			last = field.Type()
		}
		return false
	}
	return true
}

// mayHold reports whether memory of the type written may be part of a value of type t, or be reached from one.
func mayHold(t, written types.Type, seen map[types.Type]bool) bool {
	if array, ok := written.Underlying().(*types.Array); ok {
		return mayHold(t, array.Elem(), seen)
	}
	if seen[t] {
		return false
	}
	if seen[t] = true; mayBeGeneric(written) || types.IdenticalIgnoreTags(t.Underlying(), written.Underlying()) {
		return true
	}
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return false
	case interface{ Elem() types.Type }:
		return mayHold(t.Elem(), written, seen)
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(t.Fields()), func(field *types.Var) bool { return mayHold(field.Type(), written, seen) })
	}
	return true
}

func mayBeGeneric(t types.Type) bool {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return false
	case *types.Named:
		return t.TypeArgs().Len() > 0 || t.Obj().Pkg() != nil && t.Obj().Parent() != t.Obj().Pkg().Scope()
	case interface{ Elem() types.Type }:
		return mayBeGeneric(t.Elem())
	}
	return true
}
