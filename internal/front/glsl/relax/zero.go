package relax

import (
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/eval"
)

// startAtZero initializes the globals, outputs and out parameters that the shader does not. The emitter sees to locals.
func (s *shader) startAtZero() {
	// The invocations of these stages share their outputs.
	ownsOutputs := !(dialect.InTessControl | dialect.InTask | dialect.InMesh).Has(s.Stage)
	for _, v := range s.Globals {
		private := v.Storage == types.Global || v.Storage == types.Output && ownsOutputs && v.Builtin == nil && v.SPIRV == nil
		if private && v.Init.Kind == program.NoExpr && s.hasZero(v.Type) {
			// As a constant it is in place before any other initializer runs.
			v.Init = zero(v.Type, v.Pos)
		}
	}
	for i := range len(s.Stmts) {
		if s.Stmts[i].Kind == program.Switch {
			hoisted := s.hoistLocals(s.Stmts[i]) // which may move Stmts
			s.Stmts[i] = hoisted
		}
	}
	for _, f := range s.Functions {
		if f.Body.Kind == program.Switch {
			f.Body = s.hoistLocals(f.Body)
		}
		var statements []program.Stmt
		for _, param := range f.Params {
			if param.Storage == types.ParamOut && f.Defined && s.hasZero(param.Type) {
				statements = append(statements, evaluate(s.assign(named(param, param.Pos), zero(param.Type, 0))))
			}
		}
		if statements != nil {
			f.Body = s.block(f.Body.Pos, append(statements, f.Body)...)
		}
	}
}

// hoistLocals declares the locals of a switch ahead of it, where no label can jump past their zeroing.
func (s *shader) hoistLocals(statement program.Stmt) program.Stmt {
	var declarations []program.Stmt
	children := s.Children(&statement)
	for i, child := range children {
		if child.Kind != program.Declare || s.Variables[child.Ref].IsConstant() {
			continue
		}
		declarations, children[i] = append(declarations, child), program.Stmt{Kind: program.Block, Pos: child.Pos}
		if v := s.Variables[child.Ref]; v.Init.Kind != program.NoExpr {
			children[i], v.Init = evaluate(s.assign(named(v, v.Pos), v.Init)), expr{}
		}
	}
	if declarations == nil {
		return statement
	}
	scope := s.block(statement.Pos, append(declarations, statement)...)
	scope.Kind = program.Scope
	return scope
}

// hasZero leaves out the types that SPIR-V may have no null constant for.
func (s *shader) hasZero(typ types.Type) bool {
	const narrow = types.Content(1<<eval.Int8 | 1<<eval.Uint8 | 1<<eval.Int16 | 1<<eval.Uint16 | 1<<eval.Float16)
	return !s.Types.Holds(typ, types.HoldsOpaque|types.HoldsOther|narrow)
}
