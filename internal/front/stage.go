package front

import (
	"path/filepath"
	"strings"
)

// Stage is a shader stage.
type Stage uint8

// The stages.
const (
	NoStage Stage = iota
	Vertex
	TessControl
	TessEvaluation
	Geometry
	Fragment
	Compute
	Task
	Mesh
	RayGeneration
	Intersection
	AnyHit
	ClosestHit
	Miss
	Callable
	NumStages
)

var stages = [NumStages]struct{ title, suffix, glslcName string }{
	NoStage:        {title: "unknown"},
	Vertex:         {"vertex", "vert", "vertex"},
	TessControl:    {"tessellation control", "tesc", "tesscontrol"},
	TessEvaluation: {"tessellation evaluation", "tese", "tesseval"},
	Geometry:       {"geometry", "geom", "geometry"},
	Fragment:       {"fragment", "frag", "fragment"},
	Compute:        {"compute", "comp", "compute"},
	Task:           {"task", "task", "task"},
	Mesh:           {"mesh", "mesh", "mesh"},
	RayGeneration:  {"ray generation", "rgen", "raygen"},
	Intersection:   {"intersection", "rint", "intersect"},
	AnyHit:         {"any-hit", "rahit", "anyhit"},
	ClosestHit:     {"closest-hit", "rchit", "closest"},
	Miss:           {"miss", "rmiss", "miss"},
	Callable:       {"callable", "rcall", "callable"},
}

// String returns what a message calls the stage.
func (s Stage) String() string { return stages[s].title }

// Suffix returns the stage's file suffix, without the dot.
func (s Stage) Suffix() string { return stages[s].suffix }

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
	for s := Vertex; s < NumStages; s++ {
		if suffix == stages[s].suffix {
			return s
		}
	}
	return NoStage
}
