// Package relax rewrites checked programs that were written for OpenGL into ones that
// Vulkan has a form for, so that package emit need not know the difference.
package relax

import (
	"slices"

	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/pipeline"
	"github.com/goshade/goshade/internal/front/glsl/program"
)

// shader is a program that is being rewritten.
type shader struct {
	*pipeline.Shader
	substitutes []expr // by variable: what stands for it, if anything
	// varyings holds the fixed-function inputs and then the outputs, by row of fixedVaryings.
	varyings [2][len(fixedVaryings)]*program.Variable
}

// Run rewrites the stages of one pipeline, or a shader on its own. Several must have passed
// pipeline.Check. What Vulkan lacks is reported to the list of the shader that uses it.
func Run(stages []*pipeline.Shader) {
	shaders := make([]*shader, len(stages))
	for i, stage := range pipeline.Sorted(stages) {
		s := &shader{Shader: stage}
		s.splitBuiltinBlocks()
		s.portBuiltins()
		s.splitHandles()
		s.gatherCounters()
		shaders[i] = s
	}
	if slices.ContainsFunc(shaders, func(s *shader) bool { return s.List.Errors > 0 }) {
		return
	}
	gatherUniforms(shaders)
	assignBindings(shaders)
	assignLocations(shaders)
	for i, s := range shaders {
		if i == len(shaders)-1 || shaders[i+1].Stage == front.Fragment {
			s.clampColors()
		}
		s.portInterpolation()
		s.flattenIntegers()
		s.startAtZero()
		s.applySubstitutes()
	}
}
