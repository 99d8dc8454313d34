package dialect

import (
	"path/filepath"
	"strings"
)

var stages = [NumStages]struct{ title, suffix, glslcName, macro string }{
	NoStage:        {title: "unknown"},
	Vertex:         {"vertex", "vert", "vertex", "GL_VERTEX_SHADER"},
	TessControl:    {"tessellation control", "tesc", "tesscontrol", "GL_TESSELLATION_CONTROL_SHADER"},
	TessEvaluation: {"tessellation evaluation", "tese", "tesseval", "GL_TESSELLATION_EVALUATION_SHADER"},
	Geometry:       {"geometry", "geom", "geometry", "GL_GEOMETRY_SHADER"},
	Fragment:       {"fragment", "frag", "fragment", "GL_FRAGMENT_SHADER"},
	Compute:        {"compute", "comp", "compute", "GL_COMPUTE_SHADER"},
	Task:           {"task", "task", "task", "GL_TASK_SHADER_EXT"},
	Mesh:           {"mesh", "mesh", "mesh", "GL_MESH_SHADER_EXT"},
	RayGeneration:  {"ray generation", "rgen", "raygen", "GL_RAY_GENERATION_SHADER_EXT"},
	Intersection:   {"intersection", "rint", "intersect", "GL_INTERSECTION_SHADER_EXT"},
	AnyHit:         {"any-hit", "rahit", "anyhit", "GL_ANY_HIT_SHADER_EXT"},
	ClosestHit:     {"closest-hit", "rchit", "closest", "GL_CLOSEST_HIT_SHADER_EXT"},
	Miss:           {"miss", "rmiss", "miss", "GL_MISS_SHADER_EXT"},
	Callable:       {"callable", "rcall", "callable", "GL_CALLABLE_SHADER_EXT"},
}

// String returns what a message calls the stage.
func (s Stage) String() string { return stages[s].title }

// Suffix returns the stage's file suffix, without the dot.
func (s Stage) Suffix() string { return stages[s].suffix }

// Macro returns the name of the macro that is predefined in this stage only.
func (s Stage) Macro() string { return stages[s].macro }

// FindStage reads a name such as "frag" or "fragment". It returns NoStage for any other word.
func FindStage(name string) Stage {
	for s := Vertex; s < NumStages; s++ {
		if name == stages[s].suffix || name == stages[s].glslcName {
			return s
		}
	}
	return NoStage
}

// StageOfFile returns the stage that a name such as "x.frag" or "x.frag.glsl" implies, or NoStage.
func StageOfFile(path string) Stage {
	suffix := strings.TrimPrefix(filepath.Ext(strings.TrimSuffix(path, ".glsl")), ".")
	if s := FindStage(suffix); s.Suffix() == suffix {
		return s
	}
	return NoStage
}
