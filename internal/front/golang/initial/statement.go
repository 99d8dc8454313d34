package initial

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/front/golang/generic"
)

// The limits on each initializer and each init function.
const (
	maxSteps        = 1 << 24
	stepsPerElement = 4 // which keeps memory below 400 MB
	maxDepth        = 1 << 12
)

// frame is a call in progress.
type frame struct {
	*Evaluator
	at        ast.Node // the statement in hand
	within    *Func
	bindings  generic.Bindings
	variables map[*types.Var]*Value
	prepared  map[ast.Expr][]Value
	results   []Value
}

func (e *Evaluator) newFrame(at ast.Node, within *Func) *frame {
	within = cmp.Or(within, new(Func))
	return &frame{Evaluator: e, at: at, within: within, bindings: within.bindings, variables: map[*types.Var]*Value{}, prepared: map[ast.Expr][]Value{}}
}

// stop gives up the unit in hand.
func (f *frame) stop(at ast.Node, text string) { panic(&Reason{At: at, Text: text}) }

func (f *frame) unsupported(at ast.Node) { f.stop(at, "this cannot be run at compile time") }

// require stops where Go would panic.
func (f *frame) require(holds bool, failure string) {
	if !holds {
		f.stop(f.at, "this panics: "+failure)
	}
}

func (f *frame) spend(steps int) {
	const stepsPerPoll = 1 << 14
	before := f.steps
	if f.steps -= steps; f.steps < 0 {
		f.stop(f.at, "it takes more than the "+strconv.Itoa(maxSteps)+" steps that are run at compile time")
	}
	if before/stepsPerPoll != f.steps/stepsPerPoll && f.ctx.Err() != nil {
		f.stop(f.at, f.ctx.Err().Error())
	}
}

// jump is how a statement ends. The zero jump goes on to the next.
type jump struct {
	kind  token.Token // BREAK, CONTINUE, FALLTHROUGH or RETURN
	label types.Object
}

func (j jump) is(kind token.Token, label types.Object) bool {
	return j.kind == kind && (j.label == nil || j.label == label)
}

func (f *frame) block(list []ast.Stmt) jump {
	for _, s := range list {
		if j := f.statement(s, nil); j.kind != 0 {
			return j
		}
	}
	return jump{}
}

func (f *frame) statement(s ast.Stmt, label types.Object) jump {
	if s == nil {
		return jump{}
	}
	f.at = s
	switch f.spend(1); s := s.(type) {
	case *ast.EmptyStmt:
	case *ast.BlockStmt:
		return f.block(s.List)
	case *ast.LabeledStmt:
		return f.statement(s.Stmt, f.Info.Defs[s.Label])
	case *ast.ExprStmt:
		f.expressionStatement(s.X)
	case *ast.DeclStmt:
		f.declaration(s.Decl.(*ast.GenDecl))
	case *ast.AssignStmt:
		f.assignment(s)
	case *ast.IncDecStmt:
		f.prepare(s.X)
		target, t := f.place(s.X), f.basicOf(s.X)
		f.store(target, f.arithmetic(s.Tok-token.INC+token.ADD, t, *target, convertNumber(integer(1), types.Typ[types.Int], t)))
	case *ast.ReturnStmt:
		return f.returnStatement(s)
	case *ast.IfStmt:
		if f.statement(s.Init, nil); f.holds(s.Cond) {
			return f.block(s.Body.List)
		}
		return f.statement(s.Else, nil)
	case *ast.SwitchStmt:
		return f.switchStatement(s, label)
	case *ast.ForStmt:
		return f.forStatement(s, label)
	case *ast.RangeStmt:
		return f.rangeStatement(s, label)
	case *ast.BranchStmt:
		if s.Tok == token.GOTO {
			f.unsupported(s)
		}
		return jump{s.Tok, f.Info.Uses[s.Label]}
	default:
		f.unsupported(s)
	}
	return jump{}
}

// expressionStatement leaves out the printing in a call that only prints.
func (f *frame) expressionStatement(e ast.Expr) {
	if call, ok := ast.Unparen(e).(*ast.CallExpr); ok && onlyPrints(calledObject(f.Info, call.Fun)) {
		f.prepare(call.Args...)
	} else {
		f.prepare(e)
	}
}

func onlyPrints(fn types.Object) bool {
	if fn == nil || fn.Pkg() != nil && fn.Pkg().Path() != "fmt" && fn.Pkg().Path() != "log" {
		return false
	}
	return strings.HasPrefix(strings.ToLower(fn.Name()), "print")
}

func (f *frame) declaration(decl *ast.GenDecl) {
	for _, spec := range decl.Specs {
		if spec, ok := spec.(*ast.ValueSpec); ok && decl.Tok == token.VAR {
			values := f.values(spec.Values...)
			for i, name := range spec.Names {
				if len(spec.Values) == 0 {
					values = append(values, f.zero(f.typeOf(name)))
				}
				f.variables[f.Info.Defs[name].(*types.Var)] = &values[i]
			}
		}
	}
}

func (f *frame) assignment(s *ast.AssignStmt) {
	f.prepare(s.Lhs...)
	f.prepare(s.Rhs...)
	if s.Tok == token.ASSIGN || s.Tok == token.DEFINE {
		f.assign(s.Lhs, f.read(s.Rhs))
		return
	}
	target := f.place(s.Lhs[0])
	f.store(target, f.operate(s.Tok-token.ADD_ASSIGN+token.ADD, f.basicOf(s.Lhs[0]), *target, s.Rhs[0]))
}

// assign finds all the targets before it stores to any. They must have been prepared.
func (f *frame) assign(list []ast.Expr, values []Value) {
	if len(values) < len(list) { // as in v, ok := m[k]
		f.unsupported(f.at)
	}
	targets := make([]*Value, len(list))
	for i, e := range list {
		name, _ := ast.Unparen(e).(*ast.Ident)
		if declared, _ := f.Info.Defs[name].(*types.Var); declared != nil {
			f.variables[declared] = new(values[i])
		} else if name == nil || name.Name != "_" {
			targets[i] = f.place(e)
		}
	}
	for i, target := range targets {
		if target != nil {
			f.store(target, values[i])
		}
	}
}

func (f *frame) returnStatement(s *ast.ReturnStmt) jump {
	for i, v := range f.values(s.Results...) {
		f.store(&f.results[i], v)
	}
	return jump{kind: token.RETURN}
}

func (f *frame) switchStatement(s *ast.SwitchStmt, label types.Object) (j jump) {
	f.statement(s.Init, nil)
	first := f.matchingClause(s)
	for i := first; i >= 0 && (i == first || j.kind == token.FALLTHROUGH); i++ {
		j = f.block(s.Body.List[i].(*ast.CaseClause).Body)
	}
	if j.is(token.BREAK, label) {
		return jump{}
	}
	return j
}

func (f *frame) matchingClause(s *ast.SwitchStmt) int {
	tag, t, otherwise := boolean(true), types.Type(types.Typ[types.Bool]), -1
	if s.Tag != nil {
		tag, t = f.values(s.Tag)[0], f.typeOf(s.Tag)
	}
	for i, clause := range s.Body.List {
		list := clause.(*ast.CaseClause).List
		if list == nil {
			otherwise = i
		}
		for _, e := range list {
			if f.equal(t, &tag, &f.values(e)[0]) {
				return i
			}
		}
	}
	return otherwise
}
