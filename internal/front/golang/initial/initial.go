// Package initial works out the values of package-level variables at compile time, by interpreting
// their initializers and the init functions as native Go would run them.
//
// A shader may stand beside host code that cannot be run here, or that changes a variable later.
// Whatever such code may write is marked unknown, with the reason, and the rest keeps its value.
package initial

import (
	"cmp"
	"context"
	"go/ast"
	"go/types"
	"slices"
)

// Program is the type-checked source.
type Program struct {
	Info     *types.Info
	Packages []Package // the user's, each after those that it imports
	// Funcs has the declarations whose bodies were checked: the user's, and those of the libraries that a shader may call.
	Funcs map[*types.Func]*ast.FuncDecl
	// IsEntryPoint reports whether a function is run by a device.
	IsEntryPoint func(*types.Func) bool
	// Captures lists the local variables that a literal uses and does not declare.
	Captures func(*ast.FuncLit) []*types.Var
	// Fold computes a function that has no body, and reports whether it could.
	Fold func(fn *types.Func, typeArgs []types.Type, args []Value) ([]Value, bool)
}

// staticType returns the type of an expression. One that involves cgo may have only the invalid type.
func (p *Program) staticType(e ast.Expr) types.Type {
	return cmp.Or(p.Info.TypeOf(e), types.Type(types.Typ[types.Invalid]))
}

// Package is one package's files, and its variables' initializers in the order that Go runs them.
type Package struct {
	Types        *types.Package
	Files        []*ast.File
	Initializers []*types.Initializer
}

// Reason says why a value is unknown.
type Reason struct {
	At   ast.Node
	Text string // about that place, as in "this call cannot be made at compile time"
	// Changed is set if the value is known at the start, and the code there changes it later.
	Changed bool
}

// Evaluator runs the initialization code that a variable depends on, when it is first asked for.
type Evaluator struct {
	Program
	ctx     context.Context
	code    *references
	imports imports
	globals map[*types.Var]*Value
	settled map[*types.Var]bool
	steps   int // left to the unit in hand
	depth   int // of calls

	constants map[ast.Expr]*Value
	ordered   map[ast.Expr][]ast.Expr
	captures  map[*ast.FuncLit][]*types.Var

	// These are made on first use.
	hostWrites, deviceWrites *writes
	wordSized                map[types.Object]bool // see requireHostValue
}

// New returns an evaluator. If ctx ends, what it has not worked out yet is unknown.
func New(ctx context.Context, p Program) *Evaluator {
	imports := findImports(p.Packages)
	p.Packages = imports.sorted(p.Packages)
	return &Evaluator{
		Program: p, ctx: ctx, code: findReferences(&p), imports: imports, globals: map[*types.Var]*Value{}, settled: map[*types.Var]bool{},
		constants: map[ast.Expr]*Value{}, ordered: map[ast.Expr][]ast.Expr{}, captures: map[*ast.FuncLit][]*types.Var{},
	}
}

// Value returns one of the user's variables as it is when main starts. Any part of it may be unknown.
func (e *Evaluator) Value(v *types.Var) *Value {
	if !e.settled[v] {
		variables, units := e.code.component(v)
		for _, each := range variables {
			e.settled[each], e.globals[each] = true, e.declare(each)
		}
		unordered := e.unordered(units)
		for _, u := range units {
			if rival := unordered[u.pkg]; rival != nil {
				e.abandon(u, &Reason{At: u.code, Text: "Go may run this before or after the initialization of " + rival.Path() + ", and they share a variable"})
			} else {
				e.run(u)
			}
		}
		e.forgetWhatChanges(variables)
	}
	return e.globals[v]
}

func (e *Evaluator) declare(v *types.Var) *Value {
	storage := new(Value)
	if at := e.code.embedded[v]; at != nil {
		storage.Unknown = &Reason{At: at, Text: "only the go command embeds files"}
		return storage
	}
	storage.Unknown = e.try(nil, func(f *frame) { *storage = f.zero(v.Type()) })
	return storage
}

// try runs code with a fresh budget, and returns why it could not finish, or nil.
func (e *Evaluator) try(at ast.Node, code func(*frame)) (reason *Reason) {
	defer func() {
		if cause := recover(); cause != nil {
			if reason, _ = cause.(*Reason); reason == nil {
				panic(cause)
			}
		}
	}()
	e.steps, e.depth = maxSteps, 0
	code(e.newFrame(at, nil))
	return nil
}

func (e *Evaluator) run(u *unit) {
	reason := e.try(u.code, func(f *frame) {
		if u.variables == nil {
			f.block(u.code.(*ast.FuncDecl).Body.List)
			return
		}
		for i, v := range f.values(u.code.(ast.Expr)) {
			if u.variables[i].Name() != "_" {
				f.store(e.globals[u.variables[i]], v)
			}
		}
	})
	if reason != nil {
		e.abandon(u, reason)
	}
}

// abandon marks all that a unit may write as unknown.
func (e *Evaluator) abandon(u *unit, reason *Reason) {
	for _, v := range u.variables {
		forget(e.globals[v], reason, false)
	}
	code, variables := e.code.reach(e.IsEntryPoint, u.code)
	e.forgetWritten(append(code, e.retainedCode(variables)...), variables, func(ast.Node) *Reason { return reason })
}

// forgetWhatChanges marks what the program may change after its start.
func (e *Evaluator) forgetWhatChanges(variables []*types.Var) {
	if e.hostWrites == nil {
		host, device := e.code.laterCode()
		e.hostWrites, e.deviceWrites = findWrites(&e.Program, host), findWrites(&e.Program, device)
	}
	changed := func(at ast.Node) *Reason { return &Reason{at, "it may be changed here", true} }
	e.forgetWritten(e.retainedCode(variables), variables, changed)
	for _, v := range variables {
		// What a device would write through a reference is found exactly when that code is compiled.
		if at := cmp.Or(e.hostWrites.assigned[v], e.deviceWrites.assigned[v]); at != nil {
			forget(e.globals[v], &Reason{at, "it is changed here", true}, false)
		}
		if at := e.hostWrites.through(v); at != nil {
			forget(e.globals[v], changed(at), true)
		}
	}
}

// retainedCode returns what the function values that the variables hold can run.
func (e *Evaluator) retainedCode(variables []*types.Var) []ast.Node {
	var roots []ast.Node
	for _, fn := range e.retained(variables) {
		if fn.Literal != nil {
			roots = append(roots, fn.Literal)
		} else if decl := e.code.own[fn.Declared]; decl != nil && !e.IsEntryPoint(fn.Declared) {
			roots = append(roots, decl)
		}
	}
	code, _ := e.code.reach(e.IsEntryPoint, roots...)
	return code
}

func (e *Evaluator) retained(variables []*types.Var) (functions []*Func) {
	seen := map[*Value]bool{}
	for _, v := range variables {
		walk(e.globals[v], seen, func(part *Value) {
			if part.Func != nil {
				functions = append(functions, part.Func)
			}
		})
	}
	return functions
}

// forgetWritten marks what some code may write, among package-level variables and what their closures have captured.
func (e *Evaluator) forgetWritten(code []ast.Node, variables []*types.Var, reason func(at ast.Node) *Reason) {
	w := findWrites(&e.Program, code)
	check := func(v *types.Var, storage *Value) {
		if at := w.through(v); at != nil {
			forget(storage, reason(at), true)
		} else if at := w.assigned[v]; at != nil {
			forget(storage, reason(at), false)
		}
	}
	for _, fn := range e.retained(variables) {
		for _, captured := range fn.Captured {
			check(captured.Variable, captured.Storage)
		}
		if fn.Receiver == nil {
			continue
		}
		if at := w.through(fn.Declared.Signature().Recv()); at != nil { // each call gets its own copy to assign to
			forget(fn.Receiver, reason(at), true)
		}
	}
	for _, v := range slices.Concat(variables, w.globals) {
		check(v, e.globals[v])
	}
}
