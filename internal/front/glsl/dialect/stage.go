package dialect

import "github.com/goshade/goshade/internal/front"

var stageMacros = [front.NumStages]string{
	front.Vertex:         "GL_VERTEX_SHADER",
	front.TessControl:    "GL_TESSELLATION_CONTROL_SHADER",
	front.TessEvaluation: "GL_TESSELLATION_EVALUATION_SHADER",
	front.Geometry:       "GL_GEOMETRY_SHADER",
	front.Fragment:       "GL_FRAGMENT_SHADER",
	front.Compute:        "GL_COMPUTE_SHADER",
	front.Task:           "GL_TASK_SHADER_EXT",
	front.Mesh:           "GL_MESH_SHADER_EXT",
	front.RayGeneration:  "GL_RAY_GENERATION_SHADER_EXT",
	front.Intersection:   "GL_INTERSECTION_SHADER_EXT",
	front.AnyHit:         "GL_ANY_HIT_SHADER_EXT",
	front.ClosestHit:     "GL_CLOSEST_HIT_SHADER_EXT",
	front.Miss:           "GL_MISS_SHADER_EXT",
	front.Callable:       "GL_CALLABLE_SHADER_EXT",
}

// StageMacro returns the name of the macro that is predefined in that stage only.
func StageMacro(s front.Stage) string { return stageMacros[s] }
