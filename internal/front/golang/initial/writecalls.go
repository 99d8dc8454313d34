package initial

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// scanMethod passes a method its receiver, whether it is called now or later.
func (w *writes) scanMethod(e *ast.SelectorExpr) {
	selection := w.Info.Selections[e]
	if selection == nil || selection.Kind() != types.MethodVal {
		return
	}
	if method := selection.Obj().(*types.Func).Origin(); w.isFollowed(method) {
		w.flow(w.receiverOf(e), holder{variable: method.Signature().Recv()}, intoCall)
	} else if !onlyReads(method) {
		w.escape(w.receiverOf(e), e)
	}
}

// isFollowed reports whether a function's body is scanned wherever it is reached.
func (w *writes) isFollowed(fn *types.Func) bool {
	return w.Funcs[fn] != nil && w.Funcs[fn].Body != nil && slices.ContainsFunc(w.Packages, func(p Package) bool { return p.Types == fn.Pkg() })
}

func (w *writes) scanCall(e *ast.CallExpr) {
	if w.Info.Types[e.Fun].IsType() {
		if types.Identical(w.staticType(e).Underlying(), types.Typ[types.UnsafePointer]) {
			w.escape(w.sources(e.Args[0]), e)
		}
		return
	}
	own := holder{kind: result, code: e}
	w.called[calledName(e.Fun)] = true
	args := w.argumentsOf(e)
	w.flow(slices.Concat(append(args, w.sources(e.Fun))...), own, within)
	switch object := calledObject(w.Info, e.Fun).(type) {
	case *types.Builtin:
		w.scanPredeclared(object.Name(), e, args)
	case *types.Func:
		fn := object.Origin()
		if !w.isFollowed(fn) {
			if !onlyReads(fn) {
				w.escape(slices.Concat(args...), e)
			} else if fn.Pkg() != nil && fn.Pkg().Path() == "slices" && strings.HasSuffix(fn.Name(), "Func") {
				w.passElements(e, args)
			}
			return
		}
		params := slices.Collect(fn.Signature().Params().Variables())
		if selector, ok := ast.Unparen(e.Fun).(*ast.SelectorExpr); ok && w.Info.Selections[selector] != nil && w.Info.Selections[selector].Kind() == types.MethodExpr {
			params = slices.Insert(params, 0, fn.Signature().Recv())
		}
		for i, arg := range args {
			w.flow(arg, holder{variable: params[min(i, len(params)-1)]}, intoCall)
		}
		w.flow([]holder{{kind: result, code: w.Funcs[fn]}}, own, outOfCall)
	default:
		last := len(args) - 1
		if signature, ok := w.staticType(e.Fun).Underlying().(*types.Signature); ok {
			last = signature.Params().Len() - 1
		}
		for i, arg := range args {
			w.flow(arg, holder{kind: argument, index: min(i, last)}, intoCall)
		}
		w.flow([]holder{{kind: returned}}, own, within)
	}
}

// passElements notes that a function such as slices.IndexFunc gives its callback the elements, which it may write through.
func (w *writes) passElements(e *ast.CallExpr, args [][]holder) {
	callback, known := w.staticType(e.Args[len(e.Args)-1]).Underlying().(*types.Signature)
	for i := range 2 {
		if !known || i < callback.Params().Len() && refers(callback.Params().At(i).Type()) {
			w.flow(slices.Concat(args...), holder{kind: argument, index: i}, intoCall)
		}
	}
}

func (w *writes) scanPredeclared(name string, e *ast.CallExpr, args [][]holder) {
	if name != "copy" && name != "clear" && name != "append" && name != "delete" {
		return
	}
	var elem types.Type
	if slice, ok := w.staticType(e.Args[0]).Underlying().(*types.Slice); ok {
		elem = slice.Elem()
	}
	if w.storeThrough(args[0], e, elem); elem == nil || refers(elem) {
		w.escape(slices.Concat(args[1:]...), e)
	}
}

// onlyReads reports whether a function of the standard library is known to leave its arguments as they are.
func onlyReads(fn *types.Func) bool {
	starts := func(prefixes string) bool {
		return slices.ContainsFunc(strings.Fields(prefixes), func(prefix string) bool { return strings.HasPrefix(fn.Name(), prefix) })
	}
	if fn.Pkg() == nil {
		return true // error's method
	}
	switch fn.Pkg().Path() {
	case "fmt":
		return starts("Print Sprint Fprint Errorf")
	case "log", "log/slog", "testing", "cmp":
		return true
	case "slices":
		return !starts("Sort Reverse Insert Delete Replace Compact Append")
	case "bytes", "reflect", "encoding/json", "encoding/binary", "os":
		return starts("Equal Compare Contains Index DeepEqual Marshal Write Uint")
	}
	return false
}
