package builtin

import (
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/wgsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// Extension is a set of the extensions that "enable" turns on.
type Extension uint8

// The extensions.
const (
	F16 Extension = 1 << iota
	ClipDistances
	DualSourceBlending
	Subgroups
	PrimitiveIndex
)

// ExtensionNames holds the name of each extension, by its bit.
var ExtensionNames = [...]string{"f16", "clip_distances", "dual_source_blending", "subgroups", "primitive_index"}

// LanguageExtensions holds the names that "requires" accepts. They are always on.
var LanguageExtensions = [...]string{
	"readonly_and_readwrite_storage_textures", "packed_4x8_integer_dot_product", "unrestricted_pointer_parameters",
	"pointer_composite_access", "uniform_buffer_standard_layout", "subgroup_id", "subgroup_uniformity",
	"texture_and_sampler_let", "texture_formats_tier1", "linear_indexing", "immediate_address_space", "fragment_depth",
}

// Value is a built-in input or output: an index of Values. Zero is none.
type Value uint8

// The values that some rule names.
const (
	Position Value = iota + 1
	ClipDistance
	FragDepth
	SampleMask
	LocalIndex
	GlobalIndex
	WorkgroupIndex
)

// Stages is a set of stages.
type Stages uint16

// Has reports whether a stage is in the set.
func (s Stages) Has(stage front.Stage) bool { return s>>stage&1 != 0 }

const (
	vertex   Stages = 1 << front.Vertex
	fragment Stages = 1 << front.Fragment
	compute  Stages = 1 << front.Compute
)

// Scope is a group of invocations in which something is uniform. Each contains those before it.
type Scope uint8

// The scopes.
const (
	Invocation Scope = iota
	SubgroupScope
	WorkgroupScope // or, outside compute shaders, the draw
)

// ValueRow describes a Value.
type ValueRow struct {
	Name    string
	Scalar  types.Type
	Length  int // of the vector; zero for an array of up to eight
	In, Out Stages
	Needs   Extension
	Uniform Scope           // in a compute shader
	SPIRV   grammar.BuiltIn // or the one that it is computed from
}

// Values holds the built-in inputs and outputs.
var Values = [...]ValueRow{
	Position:       {"position", types.F32, 4, fragment, vertex, 0, Invocation, grammar.BuiltInPosition},
	ClipDistance:   {"clip_distances", types.F32, 0, 0, vertex, ClipDistances, Invocation, grammar.BuiltInClipDistance},
	FragDepth:      {"frag_depth", types.F32, 1, 0, fragment, 0, Invocation, grammar.BuiltInFragDepth},
	SampleMask:     {"sample_mask", types.U32, 1, fragment, fragment, 0, Invocation, grammar.BuiltInSampleMask},
	LocalIndex:     {"local_invocation_index", types.U32, 1, compute, 0, 0, Invocation, grammar.BuiltInLocalInvocationIndex},
	GlobalIndex:    {"global_invocation_index", types.U32, 1, compute, 0, 0, Invocation, grammar.BuiltInGlobalInvocationId},
	WorkgroupIndex: {"workgroup_index", types.U32, 1, compute, 0, 0, Invocation, grammar.BuiltInWorkgroupId},

	{"vertex_index", types.U32, 1, vertex, 0, 0, Invocation, grammar.BuiltInVertexIndex},
	{"instance_index", types.U32, 1, vertex, 0, 0, Invocation, grammar.BuiltInInstanceIndex},
	{"front_facing", types.Bool, 1, fragment, 0, 0, Invocation, grammar.BuiltInFrontFacing},
	{"primitive_index", types.U32, 1, fragment, 0, PrimitiveIndex, Invocation, grammar.BuiltInPrimitiveId},
	{"sample_index", types.U32, 1, fragment, 0, 0, Invocation, grammar.BuiltInSampleId},
	{"local_invocation_id", types.U32, 3, compute, 0, 0, Invocation, grammar.BuiltInLocalInvocationId},
	{"global_invocation_id", types.U32, 3, compute, 0, 0, Invocation, grammar.BuiltInGlobalInvocationId},
	{"workgroup_id", types.U32, 3, compute, 0, 0, WorkgroupScope, grammar.BuiltInWorkgroupId},
	{"num_workgroups", types.U32, 3, compute, 0, 0, WorkgroupScope, grammar.BuiltInNumWorkgroups},
	{"subgroup_invocation_id", types.U32, 1, compute | fragment, 0, Subgroups, Invocation, grammar.BuiltInSubgroupLocalInvocationId},
	{"subgroup_size", types.U32, 1, compute | fragment, 0, Subgroups, WorkgroupScope, grammar.BuiltInSubgroupSize},
	{"subgroup_id", types.U32, 1, compute, 0, Subgroups, SubgroupScope, grammar.BuiltInSubgroupId},
	{"num_subgroups", types.U32, 1, compute, 0, Subgroups, WorkgroupScope, grammar.BuiltInNumSubgroups},
}
