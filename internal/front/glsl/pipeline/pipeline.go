// Package pipeline checks that shaders fit together as the stages of one pipeline: that
// outputs feed inputs, and that the stages agree on the resources that they share.
//
// SPIR-V matches by location and binding. Source written for OpenGL matches by name, as
// OpenGL's linker does.
package pipeline

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/spv/target"
)

// Shader is a checked program, with what else its compilation knows of it.
type Shader struct {
	*program.Program
	Target target.Env
	Files  *diag.Files
	List   *diag.List
	// BindingBase returns what the options add to the binding of a resource.
	BindingBase func(*program.Variable) uint32
	AllWarnings bool
}

// Check adds each disagreement to the list of the later shader, and reports whether there was none.
func Check(shaders []*Shader) bool {
	shaders = Sorted(shaders)
	if checkStages(shaders) {
		for _, s := range shaders {
			if from := producers(shaders, s); len(from) > 0 {
				checkPorts(from, s)
			}
		}
		checkResources(shaders)
	}
	return !slices.ContainsFunc(shaders, func(s *Shader) bool { return s.List.Errors > 0 })
}

// Sorted returns the shaders in the order in which data flows through them.
func Sorted(shaders []*Shader) []*Shader {
	rank := func(s *Shader) front.Stage {
		if s.Stage == front.Fragment {
			return front.NumStages
		}
		return s.Stage
	}
	return slices.SortedStableFunc(slices.Values(shaders), func(a, b *Shader) int { return cmp.Compare(rank(a), rank(b)) })
}

// pipelineKinds are the sets of stages that can stand together.
var pipelineKinds = [...]dialect.StageSet{
	dialect.InVertexStages | dialect.InFragment,
	dialect.InTask | dialect.InMesh | dialect.InFragment,
	dialect.InRayTracing,
	dialect.InCompute,
}

// checkStages reports whether the sorted shaders are of stages that make up a pipeline, or a part of one.
func checkStages(shaders []*Shader) bool {
	for i := 1; i < len(shaders); i++ {
		before, s := shaders[i-1], shaders[i]
		together := func(kind dialect.StageSet) bool { return kind.Has(before.Stage) && kind.Has(s.Stage) }
		switch where := before.Files.Locate(before.mainPos()).File; {
		case before.Stage == s.Stage && (s.Rules == dialect.OpenGL || dialect.InRayTracing.Has(s.Stage)):
			continue
		case before.Stage == s.Stage:
			s.List.Errorf(s.mainPos(), "a pipeline has only one %v shader, and %s is another", s.Stage, where)
		case !slices.ContainsFunc(pipelineKinds[:], together):
			s.List.Errorf(s.mainPos(), "a %v shader cannot be in one pipeline with the %v shader %s", s.Stage, before.Stage, where)
		case before.Stage == front.TessControl && s.Stage != front.TessEvaluation:
			s.List.Errorf(s.mainPos(), "a tessellation evaluation shader must come between %s and this one", where)
		case before.Stage == front.Task && s.Stage != front.Mesh:
			s.List.Errorf(s.mainPos(), "a mesh shader must come between %s and this one", where)
		default:
			continue
		}
		return false
	}
	return true
}

// producers returns the shaders of the stage before that of s. Only plain OpenGL can have several.
func producers(sorted []*Shader, s *Shader) []*Shader {
	end := slices.IndexFunc(sorted, func(other *Shader) bool { return other.Stage == s.Stage })
	if end == 0 || dialect.InRayTracing.Has(s.Stage) {
		return nil
	}
	return sorted[slices.IndexFunc(sorted, func(other *Shader) bool { return other.Stage == sorted[end-1].Stage }):end]
}

func (s *Shader) mainPos() diag.Pos {
	if s.Main == nil {
		return 0
	}
	return s.Main.Pos
}

func (s *Shader) matchesByName() bool {
	return s.Rules == dialect.OpenGL || s.Rules == dialect.Relaxed
}

// place spells a position out, because it means nothing in another shader's list.
func (s *Shader) place(pos diag.Pos) string {
	at := s.Files.Locate(pos)
	return fmt.Sprintf("%s:%d:%d", at.File, at.Line, at.Column)
}

// Name returns the name by which other stages know a variable: for a block, that of its type.
func (s *Shader) Name(v *program.Variable) string {
	if block := s.Block(v); block != nil {
		return block.Name
	}
	return v.Name
}
