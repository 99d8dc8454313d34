package builtin

import (
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
)

type (
	need       = dialect.Need
	extensions = []dialect.Extension
)

// Short names for the stages of a row.
const (
	anyStage       dialect.StageSet = 0
	vertex                          = dialect.InVertex
	tessControl                     = dialect.InTessControl
	tessEvaluation                  = dialect.InTessEvaluation
	geometry                        = dialect.InGeometry
	fragment                        = dialect.InFragment
	compute                         = dialect.InCompute
	task                            = dialect.InTask
	mesh                            = dialect.InMesh
)

// underPlainOpenGL is the rules that keep what GL_ARB_gl_spirv and Vulkan removed.
const underPlainOpenGL = dialect.UnderOpenGL | dialect.UnderRelaxed

// The conditions that several areas share.
var (
	always      = need{}
	desktopOnly = need{Desktop: 110}
	vulkanOnly  = need{Rules: dialect.UnderVulkan}

	// Drivers keep what later versions removed, so relaxed shaders have it in all.
	relaxed        = need{Rules: dialect.UnderRelaxed}
	relaxedDesktop = need{Desktop: 110, Rules: dialect.UnderRelaxed}

	// When compiling, glslc has many constants and casts without the version or the
	// extension that they belong to, and shaders rely on that.
	compiled    = need{Rules: dialect.UnderSPIRV}
	compiled450 = need{Desktop: 450, ES: 310, Rules: dialect.UnderSPIRV}

	since120 = need{Desktop: 120, ES: 300}
	since130 = need{Desktop: 130, ES: 300}
	es300    = need{ES: 300}

	gpuShader4     = need{Extensions: extensions{dialect.EXT_gpu_shader4}}
	unsignedValues = need{Desktop: 130, ES: 300, Extensions: extensions{dialect.EXT_gpu_shader4}}
	gpuShader5     = need{Desktop: 400, ES: 320, Extensions: extensions{
		dialect.ARB_gpu_shader5, dialect.EXT_gpu_shader5, dialect.OES_gpu_shader5, dialect.NV_gpu_shader5}}
	desktopGPUShader5 = need{Desktop: 400, Extensions: extensions{dialect.ARB_gpu_shader5, dialect.NV_gpu_shader5}}

	derivatives = need{Stages: fragment, Or: &need{Stages: dialect.InWorkgroups, Extensions: extensions{
		dialect.KHR_compute_shader_derivatives, dialect.NV_compute_shader_derivatives}}}
)

// both returns the condition that a and b hold. Either may be nil.
func both(a, b *need) *need {
	if a == nil {
		return b
	}
	if b == nil {
		return a
	}
	joined := *a
	joined.And = both(a.And, b)
	if a.Or != nil {
		joined.Or = both(a.Or, b)
	}
	return &joined
}

// within narrows a condition to some stages.
func within(stages dialect.StageSet, n *need) *need {
	if stages == anyStage {
		return n
	}
	return &need{Stages: stages, And: n}
}

// allowsStage reports whether some version or extension meets the condition in that stage.
func allowsStage(n *need, stage front.Stage) bool {
	return n == nil || (n.Stages == anyStage || n.Stages.Has(stage)) && allowsStage(n.And, stage) ||
		n.Or != nil && allowsStage(n.Or, stage)
}
