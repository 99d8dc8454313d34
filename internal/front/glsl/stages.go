package glsl

import (
	"context"

	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/emit"
	"github.com/goshade/goshade/internal/front/glsl/pipeline"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/relax"
	"github.com/goshade/goshade/internal/front/glsl/types"
)

// CheckPipeline adds to each stage's list what does not fit the others. All must have passed Check.
func CheckPipeline(ctx context.Context, stages []*Frontend) {
	if stages[0].Options.DropUnmatchedOutputs {
		pipeline.DropUnmatchedOutputs(shaders(stages))
	}
	switch stages[0].checked.Rules {
	case dialect.Relaxed:
		ShareInterface(stages)
	case dialect.OpenGL:
		pipeline.Check(shaders(stages))
	default:
		for _, f := range stages {
			if f.Options.AutoLocations && f.Emit(ctx, f.unit) == nil { // which chooses them
				return
			}
		}
		pipeline.Check(shaders(stages))
	}
}

// ShareInterface rewrites relaxed stages for Vulkan together, unless they do not fit. All must have passed Check.
func ShareInterface(stages []*Frontend) {
	all := shaders(stages)
	if len(all) == 1 || pipeline.Check(all) {
		relax.Run(all)
	}
	for _, f := range stages {
		f.relaxed = true
	}
}

// relax rewrites a relaxed shader that stands alone, and reports whether the shader can be emitted.
func (f *Frontend) relax() bool {
	if f.checked.Rules == dialect.Relaxed && !f.relaxed {
		ShareInterface([]*Frontend{f})
	}
	return f.unit.Messages.Errors == 0
}

func shaders(stages []*Frontend) []*pipeline.Shader {
	all := make([]*pipeline.Shader, len(stages))
	for i, f := range stages {
		all[i] = &pipeline.Shader{
			Program: &f.checked.Program, Target: f.unit.Options.Target, Files: f.unit.Positions, List: &f.unit.Messages,
			BindingBase: f.bindingBase, AllWarnings: f.unit.Options.AllWarnings,
		}
	}
	return all
}

func (f *Frontend) bindingBase(v *program.Variable) uint32 {
	return f.Options.bindingBase(f.checked.Stage, emit.KindOf(&f.checked.Program, v), v.Layout.Value(types.Set))
}
