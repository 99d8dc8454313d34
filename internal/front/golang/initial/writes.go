package initial

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"
)

// writes says which variables some code may change. It follows references from where they are taken
// to where something is stored through them, without regard to the order of statements, and it
// does not tell a variable's parts apart. So it may find a write that never happens, but misses none.
type writes struct {
	*Program
	assigned map[*types.Var]ast.Node // where each variable is assigned to by its name
	globals  []*types.Var            // the package-level variables that the code names
	called   map[*ast.Ident]bool
	flows    map[holder][]flow
	stores   map[holder][]store
}

// holder is something that can hold references.
type holder struct {
	kind     holderKind
	variable *types.Var
	code     ast.Node
	index    int
}

type holderKind uint8

const (
	contents holderKind = iota // of a variable
	address                    // of a variable
	result                     // of code, which is a function or a call
	argument                   // at that index, of any call of a function value
	returned                   // by any function value
)

type flow struct {
	to   holder
	kind flowKind
}

type flowKind uint8

const (
	within flowKind = iota
	intoCall
	outOfCall
)

// store is a write through a reference. Its type is nil if the reference goes where it cannot be followed.
type store struct {
	at ast.Node
	t  types.Type
}

func findWrites(p *Program, code []ast.Node) *writes {
	w := &writes{
		Program: p, assigned: map[*types.Var]ast.Node{}, called: map[*ast.Ident]bool{},
		flows: map[holder][]flow{}, stores: map[holder][]store{},
	}
	seen := map[ast.Node]bool{}
	for _, node := range code {
		if !seen[node] {
			seen[node] = true
			w.scan(node, node)
		}
	}
	return w
}

// through returns where the code may write, through a reference, to v or to what v refers to; or nil.
func (w *writes) through(v *types.Var) ast.Node {
	// What enters a call leaves it only by the flow from that call's own arguments to its result.
	type state struct {
		holder
		entered bool
	}
	queue, seen := []state{{holder: holder{kind: contents, variable: v}}, {holder: holder{kind: address, variable: v}}}, map[state]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, s := range w.stores[queue[0].holder] {
			if s.t == nil || mayHold(v.Type(), s.t, map[types.Type]bool{}) {
				return s.at
			}
		}
		for _, f := range w.flows[queue[0].holder] {
			if next := (state{f.to, queue[0].entered || f.kind == intoCall}); !seen[next] && (f.kind != outOfCall || !next.entered) {
				seen[next], queue = true, append(queue, next)
			}
		}
	}
	return nil
}

func (w *writes) flow(from []holder, to holder, kind flowKind) {
	for _, each := range from {
		w.flows[each] = append(w.flows[each], flow{to, kind})
	}
}

func (w *writes) storeThrough(holders []holder, at ast.Node, t types.Type) {
	for _, each := range holders {
		w.stores[each] = append(w.stores[each], store{at, t})
	}
}

func (w *writes) escape(holders []holder, at ast.Node) { w.storeThrough(holders, at, nil) }

// scan notes the flows and stores of code that stands in a function.
func (w *writes) scan(code, function ast.Node) {
	w.declareFunction(function)
	ast.Inspect(code, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.FuncLit:
			if n != function {
				w.scan(n, n)
				return false
			}
		case *ast.Ident:
			if v, _ := w.Info.Uses[n].(*types.Var); v != nil && v.Kind() == types.PackageVar {
				w.globals = append(w.globals, v)
			} else if fn := asFunc(w.Info.Uses[n]); fn != nil && !w.called[n] {
				w.useAsValue(fn.Origin(), n)
			}
		case *ast.AssignStmt:
			for i, target := range n.Lhs {
				w.assign(target, w.sources(n.Rhs[min(i, len(n.Rhs)-1)]))
			}
		case *ast.ValueSpec:
			for i := 0; i < len(n.Names) && len(n.Values) > 0; i++ {
				w.assign(n.Names[i], w.sources(n.Values[min(i, len(n.Values)-1)]))
			}
		case *ast.IncDecStmt:
			w.assign(n.X, nil)
		case *ast.RangeStmt:
			w.scanRange(n)
		case *ast.ReturnStmt:
			for _, e := range n.Results {
				w.flow(w.sources(e), holder{kind: result, code: function}, within)
			}
		case *ast.SendStmt:
			w.escape(w.sources(n.Value), n)
		case *ast.TypeAssertExpr:
			if n.Type == nil { // the variables of a type switch are not followed
				w.escape(w.sources(n.X), n)
			}
		case *ast.SelectorExpr:
			w.scanMethod(n)
		case *ast.CallExpr:
			w.scanCall(n)
		}
		return true
	})
}

// declareFunction connects a function with its named results, and a literal with the calls of function values.
func (w *writes) declareFunction(function ast.Node) {
	var signature *types.Signature
	own := holder{kind: result, code: function}
	switch fn := function.(type) {
	case *ast.FuncLit:
		signature = w.staticType(fn).Underlying().(*types.Signature)
		w.flow([]holder{own}, holder{kind: returned}, within)
		w.takeArguments(slices.Collect(signature.Params().Variables()))
	case *ast.FuncDecl:
		signature = w.Info.Defs[fn.Name].Type().(*types.Signature)
	default:
		return
	}
	for v := range signature.Results().Variables() {
		w.flow([]holder{{variable: v}}, own, within)
	}
}

func (w *writes) takeArguments(params []*types.Var) {
	for i, v := range params {
		w.flow([]holder{{kind: argument, index: i}}, holder{variable: v}, within)
	}
}

// useAsValue connects a function that is named without being called with the calls of function values.
func (w *writes) useAsValue(fn *types.Func, at ast.Node) {
	params := slices.Collect(fn.Signature().Params().Variables())
	for i := 0; !w.isFollowed(fn) && !onlyReads(fn) && i <= len(params); i++ {
		w.escape([]holder{{kind: argument, index: i}}, at)
	}
	if w.takeArguments(params); fn.Signature().Recv() != nil { // a method expression shifts the arguments
		w.takeArguments(slices.Insert(params, 0, fn.Signature().Recv()))
	}
	w.flow([]holder{{kind: result, code: w.Funcs[fn]}}, holder{kind: returned}, outOfCall)
}

func (w *writes) scanRange(s *ast.RangeStmt) {
	for i, target := range [...]ast.Expr{s.Key, s.Value} {
		from := w.sources(s.X)
		if _, isFunction := w.staticType(s.X).Underlying().(*types.Signature); isFunction {
			from = append(from, holder{kind: argument, index: i})
		}
		if target != nil {
			w.assign(target, from)
		}
	}
}

func (w *writes) assign(target ast.Expr, from []holder) {
	if name, ok := target.(*ast.Ident); ok && name.Name == "_" {
		return
	} else if ok && w.Info.Defs[name] != nil {
		if v, isVariable := w.Info.Defs[name].(*types.Var); isVariable && refers(v.Type()) {
			w.flow(from, holder{variable: v}, within)
		}
		return
	}
	t := w.staticType(target)
	if !refers(t) {
		from = nil
	}
	for _, memory := range w.memoryOf(target) {
		if memory.kind != address {
			w.storeThrough([]holder{memory}, target, t)
			w.escape(from, target)
			continue
		}
		if w.assigned[memory.variable] = cmp.Or(w.assigned[memory.variable], ast.Node(target)); memory.variable.Kind() == types.PackageVar {
			w.escape(from, target)
		}
		w.flow(from, holder{variable: memory.variable}, within)
	}
}
