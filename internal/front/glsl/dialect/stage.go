package dialect

var stageMacros = [NumStages]string{
	Vertex:         "GL_VERTEX_SHADER",
	TessControl:    "GL_TESSELLATION_CONTROL_SHADER",
	TessEvaluation: "GL_TESSELLATION_EVALUATION_SHADER",
	Geometry:       "GL_GEOMETRY_SHADER",
	Fragment:       "GL_FRAGMENT_SHADER",
	Compute:        "GL_COMPUTE_SHADER",
	Task:           "GL_TASK_SHADER_EXT",
	Mesh:           "GL_MESH_SHADER_EXT",
	RayGeneration:  "GL_RAY_GENERATION_SHADER_EXT",
	Intersection:   "GL_INTERSECTION_SHADER_EXT",
	AnyHit:         "GL_ANY_HIT_SHADER_EXT",
	ClosestHit:     "GL_CLOSEST_HIT_SHADER_EXT",
	Miss:           "GL_MISS_SHADER_EXT",
	Callable:       "GL_CALLABLE_SHADER_EXT",
}

// StageMacro returns the name of the macro that is predefined in that stage only.
func StageMacro(s Stage) string { return stageMacros[s] }
