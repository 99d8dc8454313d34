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
			v.Init = program.NewExpr(program.Zero, v.Type, v.Pos).WithTraits(program.Spec)
		}
	}
	for _, f := range s.Functions {
		var statements []program.Stmt
		for _, param := range f.Params {
			if param.Storage == types.ParamOut && f.Defined && s.hasZero(param.Type) {
				statements = append(statements, evaluate(s.assign(named(param, param.Pos), program.NewExpr(program.Zero, param.Type, 0))))
			}
		}
		if statements != nil {
			f.Body = s.block(f.Body.Pos, append(statements, f.Body)...)
		}
	}
}

// hasZero leaves out the types that SPIR-V may have no null constant for.
func (s *shader) hasZero(typ types.Type) bool {
	const narrow = types.Content(1<<eval.Int8 | 1<<eval.Uint8 | 1<<eval.Int16 | 1<<eval.Uint16 | 1<<eval.Float16)
	return !s.Types.Holds(typ, types.HoldsOpaque|types.HoldsOther|narrow)
}
