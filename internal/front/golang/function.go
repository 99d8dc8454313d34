package golang

import (
	"go/ast"
	"go/types"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/golang/generic"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// function is the state of the IR function being built.
type function struct {
	*compiler
	*scope
	id    ir.ID
	built *ir.Function
	b     *ir.Builder
	flow  build.Flow
	regions

	multiplying int  // how many inlined calls and unrolled loops are around the statement
	failures    int  // how many statements have been abandoned
	unwinding   bool // see requireOpenBlock
}

// scope is the Go function being read, which may be one that is inlined in another.
type scope struct {
	source     *callee
	bindings   generic.Bindings
	variables  map[*types.Var]variable
	prepared   map[ast.Expr][]value
	breakables []breakable // the loops and switches around the statement
	onReturn   func(results []value, pos span)
	expanded   bool // its instructions take the position of its call
}

func newScope(source *callee) *scope {
	return &scope{source: source, bindings: source.bindings, variables: map[*types.Var]variable{}, prepared: map[ast.Expr][]value{}}
}

// begin starts an IR function for a Go function. Its type is settled by end.
func (c *compiler) begin(name string, source *callee) *function {
	f := &function{compiler: c, scope: newScope(source), id: c.m.Reserve(), b: new(ir.Builder)}
	f.b.Attach(c.m)
	f.flow.Reset(f.b)
	f.b.At = source.pos.Start
	f.built = f.b.Begin(f.id, 0, 0)
	c.m.Name(f.id, name)
	f.b.Start(c.m.NewLabel())
	return f
}

func (f *function) end(result ir.ID) {
	signature := []ir.ID{result}
	for _, param := range f.built.Params {
		signature = append(signature, f.m.Type(param))
	}
	f.m.Define(f.id, grammar.OpFunction, result, 0, f.m.Intern(grammar.OpTypeFunction, 0, signature...))
	if f.b.End(); len(f.built.Blocks) > 1 && f.Errors == 0 {
		if f.rewriter.Legalize(f.m, f.built); f.rewriter.Depth > maxNesting {
			f.fail(f.source.pos, "branches and loops are nested more than the %d deep that SPIR-V allows; use a switch for a chain of else if", maxNesting)
		}
	}
}

// locate gives the instructions that follow the position of a node.
func (f *function) locate(node ast.Node) {
	if !f.expanded {
		f.b.At = diag.Pos(node.Pos())
	}
}

// here returns where the code in hand is.
func (f *function) here() span { return span{Start: f.b.At} }

func (f *function) resolve(t types.Type, pos span) *typ { return f.usable(f.bindings.Apply(t), pos) }

func (f *function) typeOf(e ast.Expr) *typ { return f.resolve(f.info.TypeOf(e), spanOf(e)) }

// declareInputs declares what the Go function captures, its parameters and its named results.
// It is own if the IR function is for it alone.
func (f *function) declareInputs(args []value, own bool) {
	args = f.declareCaptures(args)
	for i, param := range f.source.params() {
		place := 0
		if own {
			place = i + 1
			if args[i].id != 0 && param.Name() != "" {
				f.m.Name(args[i].id, param.Name())
			}
		}
		f.declare(param, args[i], place)
	}
	for result := range f.source.signature.Results().Variables() {
		if result.Name() != "" {
			f.declareZero(result)
		}
	}
}

func (f *function) returnStatement(s *ast.ReturnStmt) {
	pos, values, results := spanOf(s), f.operands(s.Results), f.source.signature.Results()
	for i := range results.Len() {
		if len(s.Results) == 0 {
			values = append(values, f.read(results.At(i), pos))
		}
		values[i] = f.settle(values[i], f.resolve(results.At(i).Type(), spanOf(results.At(i))), pos)
	}
	f.locate(s)
	for i, v := range values {
		if f.isAddressed(results.At(i)) {
			f.assign(f.read(results.At(i), pos), v, pos)
		}
	}
	f.onReturn(values, pos)
}

// isAddressed reports whether a pointer or a closure can reach a variable.
func (f *function) isAddressed(object *types.Var) bool { return f.source.changed[object].addressed }
