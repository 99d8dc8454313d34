package golang

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// switchStatement compiles every kind of switch to an OpSwitch, which can fall through.
func (f *function) switchStatement(s *ast.SwitchStmt, label types.Object) {
	if f.statement(s.Init, nil); f.b.Current() == 0 {
		return
	}
	tag := value{t: f.basic(types.Bool), id: f.m.Const(f.m.Bool(), 1)}
	if s.Tag != nil {
		tag = f.operands([]ast.Expr{s.Tag})[0]
		tag = f.settle(tag, tag.t, spanOf(s))
	}
	clauses := make([]*ast.CaseClause, len(s.Body.List))
	for i, clause := range s.Body.List {
		clauses[i] = clause.(*ast.CaseClause)
	}
	selector, literals := tag.id, f.caseConstants(tag, clauses)
	if literals == nil {
		selector, literals = f.firstMatch(tag, clauses)
	}
	var cases []build.Case
	for arm := range clauses {
		for _, literal := range literals[arm] {
			cases = append(cases, build.Case{Value: literal, Arm: arm})
		}
	}
	if f.locate(s); len(cases) > build.MaxCases {
		f.fail(spanOf(s), "the switch has more than the %d cases that SPIR-V allows", build.MaxCases)
	}
	defaultArm := slices.IndexFunc(clauses, func(clause *ast.CaseClause) bool { return clause.List == nil })
	construct := f.flow.Switch(f.m, selector, len(clauses), defaultArm, cases, 0)
	f.within(breakable{label: label, onBreak: func() { f.flow.Break(construct) }}, func() {
		for _, clause := range clauses {
			f.flow.Arm()
			if f.conditionally(func() { f.lexically(clause, func() { f.statements(clause.Body) }) }); !fallsThrough(clause.Body) {
				f.flow.Break(construct)
			}
		}
	})
	f.flow.End()
}

func fallsThrough(body []ast.Stmt) bool {
	for _, s := range slices.Backward(body) {
		switch s := s.(type) {
		case *ast.EmptyStmt:
			continue
		case *ast.LabeledStmt:
			return fallsThrough([]ast.Stmt{s.Stmt})
		case *ast.BranchStmt:
			return s.Tok == token.FALLTHROUGH
		}
		break
	}
	return false
}

// caseConstants returns the values of each clause, or nil unless they are all distinct integer constants.
func (f *function) caseConstants(tag value, clauses []*ast.CaseClause) [][]uint64 {
	if tag.t.kind != kindInt {
		return nil
	}
	literals, seen := make([][]uint64, len(clauses)), map[uint64]bool{}
	for i, clause := range clauses {
		for _, e := range clause.List {
			if f.info.Types[e].Value == nil {
				return nil
			}
			bits, _ := f.m.ConstBits(f.expr(e).id)
			if seen[bits] {
				return nil
			}
			literals[i], seen[bits] = append(literals[i], bits), true
		}
	}
	return literals
}

// firstMatch evaluates the cases in order until one matches. It returns the number of that
// clause, from one, or zero; and each clause's number.
func (f *function) firstMatch(tag value, clauses []*ast.CaseClause) (match ir.ID, numbers [][]uint64) {
	none := f.m.ConstInt(0)
	match, numbers = none, make([][]uint64, len(clauses))
	for i, clause := range clauses {
		for _, e := range clause.List {
			numbers[i] = []uint64{uint64(i + 1)}
			try := func() ir.ID {
				matches := f.equal(tag, f.operands([]ast.Expr{e})[0], spanOf(e))
				return f.pick(matches, f.m.ConstInt(int32(i+1)), none)
			}
			if match == none {
				match = try()
			} else {
				match = f.lazily(f.test(grammar.OpIEqual, match, none), true, match, try)
			}
		}
	}
	return match, numbers
}
