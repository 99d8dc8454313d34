package syntax

import (
	"iter"

	"github.com/goshade/goshade/internal/front/glsl/dialect"
)

// Keyword is a keyword of the language. Type names, which the built-in library declares, share one.
type Keyword uint8

// The keywords. Those from Const on are qualifiers.
const (
	NoKeyword Keyword = iota
	TypeName
	Struct
	InlineBlock // no word: a TypeSpec has it for a block that a member declares
	SPIRVType
	KeywordTrue
	KeywordFalse
	KeywordIf
	KeywordElse
	KeywordFor
	KeywordWhile
	KeywordDo
	KeywordSwitch
	KeywordCase
	KeywordDefault
	KeywordPrecision
	SPIRVExecutionMode
	SPIRVExecutionModeID

	Break
	Continue
	Return
	Discard
	Demote
	TerminateInvocation
	TerminateRay
	IgnoreIntersection

	Const
	In
	Out
	InOut
	Attribute
	Varying
	Uniform
	Buffer
	Shared
	TaskPayloadShared
	RayPayload
	RayPayloadNV
	RayPayloadIn
	RayPayloadInNV
	HitAttribute
	HitAttributeNV
	CallableData
	CallableDataNV
	CallableDataIn
	CallableDataInNV
	HitObjectAttribute
	HitObjectAttributeNV
	TileImage
	ResourceHeap
	SamplerHeap
	Layout
	LowP
	MediumP
	HighP
	Invariant
	Precise
	Smooth
	Flat
	NoPerspective
	ExplicitInterp
	PerVertex
	PerVertexNV
	Centroid
	Sample
	Patch
	PerPrimitive
	PerPrimitiveNV
	PerView
	Task
	Coherent
	DeviceCoherent
	QueueFamilyCoherent
	WorkgroupCoherent
	SubgroupCoherent
	ShaderCallCoherent
	NonPrivate
	Volatile
	Restrict
	ReadOnly
	WriteOnly
	NonTemporal
	KeywordNonUniform
	Subroutine
	SPIRVByReference
	SPIRVLiteral
	SPIRVInstruction
	SPIRVDecorate
	SPIRVDecorateID
	SPIRVDecorateString
	SPIRVStorageClass
	NumKeywords
)

// IsQualifier reports whether the keyword is a qualifier.
func (k Keyword) IsQualifier() bool { return k >= Const }

func (k Keyword) isJump() bool { return k >= Break && k <= IgnoreIntersection }

func (k Keyword) String() string { return keywords[k].name }

type (
	need = dialect.Need
	exts = []dialect.Extension
)

// keywordRow says where a word is a keyword. Where its need is unmet it is an error if
// reserved is met, and otherwise an ordinary identifier.
type keywordRow struct {
	name           string
	need, reserved *need
}

var (
	everywhere   = &need{}
	inES300      = &need{ES: 300}
	since130     = &need{Desktop: 130, ES: 300}
	precisions   = &need{Desktop: 130, ES: 100, Or: &need{Rules: dialect.UnderRelaxed}}
	interpolated = &need{Desktop: 130, ES: 300, Extensions: exts{dialect.EXT_gpu_shader4}}
	memory       = &need{Desktop: 420, ES: 310, Extensions: exts{
		dialect.ARB_shader_image_load_store, dialect.EXT_shader_image_load_store, dialect.ARB_shader_storage_buffer_object}}
	scoped       = &need{Extensions: exts{dialect.KHR_memory_scope_semantics}}
	rayTracing   = &need{Extensions: exts{dialect.EXT_ray_tracing}}
	rayTracingNV = &need{Extensions: exts{dialect.NV_ray_tracing}}
	meshNV       = &need{Extensions: exts{dialect.NV_mesh_shader}}
	mesh         = &need{Extensions: exts{dialect.EXT_mesh_shader}}
	heaps        = &need{Extensions: exts{dialect.EXT_structured_descriptor_heap}}
	intrinsics   = &need{Extensions: exts{dialect.EXT_spirv_intrinsics}}
)

var keywords = [NumKeywords]keywordRow{
	ResourceHeap: {name: "resourceheap", need: heaps},
	SamplerHeap:  {name: "samplerheap", need: heaps},

	Struct:           {name: "struct"},
	KeywordTrue:      {name: "true"},
	KeywordFalse:     {name: "false"},
	KeywordIf:        {name: "if"},
	KeywordElse:      {name: "else"},
	KeywordFor:       {name: "for"},
	KeywordWhile:     {name: "while"},
	KeywordDo:        {name: "do"},
	KeywordSwitch:    {"switch", since130, everywhere},
	KeywordCase:      {name: "case", need: since130},
	KeywordDefault:   {"default", since130, everywhere},
	KeywordPrecision: {"precision", precisions, &need{Desktop: 120}},

	Break:               {name: "break"},
	Continue:            {name: "continue"},
	Return:              {name: "return"},
	Discard:             {name: "discard"},
	Demote:              {name: "demote", need: &need{Extensions: exts{dialect.EXT_demote_to_helper_invocation}}},
	TerminateInvocation: {name: "terminateInvocation", need: &need{Extensions: exts{dialect.EXT_terminate_invocation}}},
	TerminateRay:        {name: "terminateRayEXT", need: rayTracing},
	IgnoreIntersection:  {name: "ignoreIntersectionEXT", need: rayTracing},

	Const:     {name: "const"},
	In:        {name: "in"},
	Out:       {name: "out"},
	InOut:     {name: "inout"},
	Attribute: {"attribute", &need{DesktopRemoved: 420, ESRemoved: 300, Or: &need{Rules: dialect.UnderRelaxed}}, everywhere},
	Varying:   {"varying", &need{DesktopRemoved: 420, ESRemoved: 300, Or: &need{Rules: dialect.UnderRelaxed}}, everywhere},
	Uniform:   {name: "uniform"},
	Buffer:    {name: "buffer", need: &need{Desktop: 430, ES: 310, Extensions: exts{dialect.ARB_shader_storage_buffer_object}}},
	Shared:    {name: "shared", need: &need{Desktop: 430, ES: 310, Extensions: exts{dialect.ARB_compute_shader}}},

	TaskPayloadShared:    {name: "taskPayloadSharedEXT", need: mesh},
	RayPayload:           {name: "rayPayloadEXT", need: rayTracing},
	RayPayloadNV:         {name: "rayPayloadNV", need: rayTracingNV},
	RayPayloadIn:         {name: "rayPayloadInEXT", need: rayTracing},
	RayPayloadInNV:       {name: "rayPayloadInNV", need: rayTracingNV},
	HitAttribute:         {name: "hitAttributeEXT", need: rayTracing},
	HitAttributeNV:       {name: "hitAttributeNV", need: rayTracingNV},
	CallableData:         {name: "callableDataEXT", need: rayTracing},
	CallableDataNV:       {name: "callableDataNV", need: rayTracingNV},
	CallableDataIn:       {name: "callableDataInEXT", need: rayTracing},
	CallableDataInNV:     {name: "callableDataInNV", need: rayTracingNV},
	HitObjectAttribute:   {name: "hitObjectAttributeEXT", need: &need{Extensions: exts{dialect.EXT_shader_invocation_reorder}}},
	HitObjectAttributeNV: {name: "hitObjectAttributeNV", need: &need{Extensions: exts{dialect.NV_shader_invocation_reorder}}},
	TileImage:            {name: "tileImageEXT", need: &need{Extensions: exts{dialect.EXT_shader_tile_image}}},

	Layout: {name: "layout", need: &need{Desktop: 140, ES: 300, Extensions: exts{
		dialect.ARB_explicit_attrib_location, dialect.ARB_explicit_uniform_location, dialect.ARB_uniform_buffer_object,
		dialect.ARB_fragment_coord_conventions, dialect.ARB_shading_language_420pack, dialect.ARB_separate_shader_objects,
		dialect.EXT_separate_shader_objects, dialect.ARB_conservative_depth, dialect.AMD_conservative_depth,
		dialect.ARB_compute_shader, dialect.ARB_tessellation_shader, dialect.ARB_shader_image_load_store,
		dialect.EXT_shader_image_load_store, dialect.ARB_shader_atomic_counters, dialect.ARB_shader_storage_buffer_object,
		dialect.ARB_bindless_texture, dialect.ARB_post_depth_coverage}}},
	LowP:      {"lowp", precisions, &need{Desktop: 120}},
	MediumP:   {"mediump", precisions, &need{Desktop: 120}},
	HighP:     {"highp", precisions, &need{Desktop: 120}},
	Invariant: {name: "invariant", need: &need{Desktop: 120, ES: 100}},
	Precise: {name: "precise", need: &need{Desktop: 400, ES: 320, Extensions: exts{
		dialect.ARB_gpu_shader5, dialect.EXT_gpu_shader5, dialect.OES_gpu_shader5, dialect.NV_gpu_shader5}}},

	Smooth: {name: "smooth", need: since130},
	Flat:   {"flat", interpolated, &need{ES: 100}},
	NoPerspective: {"noperspective", &need{Desktop: 130, Extensions: exts{
		dialect.EXT_gpu_shader4, dialect.NV_shader_noperspective_interpolation}}, inES300},
	ExplicitInterp: {name: "__explicitInterpAMD", need: &need{Extensions: exts{dialect.AMD_shader_explicit_vertex_parameter}}},
	PerVertex:      {name: "pervertexEXT", need: &need{Extensions: exts{dialect.EXT_fragment_shader_barycentric}}},
	PerVertexNV:    {name: "pervertexNV", need: &need{Extensions: exts{dialect.NV_fragment_shader_barycentric}}},
	Centroid:       {name: "centroid", need: &need{Desktop: 120, ES: 300, Extensions: exts{dialect.EXT_gpu_shader4}}},
	Sample: {"sample", &need{Desktop: 400, ES: 320, Extensions: exts{
		dialect.ARB_gpu_shader5, dialect.NV_gpu_shader5, dialect.OES_shader_multisample_interpolation}}, inES300},
	Patch: {"patch", &need{Desktop: 400, ES: 320, Extensions: exts{
		dialect.ARB_tessellation_shader, dialect.EXT_tessellation_shader, dialect.OES_tessellation_shader}}, inES300},
	PerPrimitive:   {name: "perprimitiveEXT", need: mesh},
	PerPrimitiveNV: {name: "perprimitiveNV", need: meshNV},
	PerView:        {name: "perviewNV", need: meshNV},
	Task:           {name: "taskNV", need: meshNV},

	Coherent:            {"coherent", memory, inES300},
	DeviceCoherent:      {name: "devicecoherent", need: scoped},
	QueueFamilyCoherent: {name: "queuefamilycoherent", need: scoped},
	WorkgroupCoherent:   {name: "workgroupcoherent", need: scoped},
	SubgroupCoherent:    {name: "subgroupcoherent", need: scoped},
	ShaderCallCoherent:  {name: "shadercallcoherent", need: rayTracing},
	NonPrivate:          {name: "nonprivate", need: scoped},
	Volatile:            {"volatile", memory, everywhere},
	Restrict:            {"restrict", memory, inES300},
	ReadOnly:            {"readonly", memory, inES300},
	WriteOnly:           {"writeonly", memory, inES300},
	NonTemporal:         {name: "nontemporal", need: &need{Extensions: exts{dialect.EXT_nontemporal_keyword}}},
	KeywordNonUniform:   {name: "nonuniformEXT", need: &need{Extensions: exts{dialect.EXT_nonuniform_qualifier}}},
	Subroutine: {"subroutine", &need{Desktop: 400, Extensions: exts{dialect.ARB_shader_subroutine}, Rules: dialect.UnderOpenGL},
		&need{Desktop: 400, ES: 300, Extensions: exts{dialect.ARB_shader_subroutine}}},

	SPIRVType:            {name: "spirv_type", need: intrinsics},
	SPIRVExecutionMode:   {name: "spirv_execution_mode", need: intrinsics},
	SPIRVExecutionModeID: {name: "spirv_execution_mode_id", need: intrinsics},
	SPIRVByReference:     {name: "spirv_by_reference", need: intrinsics},
	SPIRVLiteral:         {name: "spirv_literal", need: intrinsics},
	SPIRVInstruction:     {name: "spirv_instruction", need: intrinsics},
	SPIRVDecorate:        {name: "spirv_decorate", need: intrinsics},
	SPIRVDecorateID:      {name: "spirv_decorate_id", need: intrinsics},
	SPIRVDecorateString:  {name: "spirv_decorate_string", need: intrinsics},
	SPIRVStorageClass:    {name: "spirv_storage_class", need: intrinsics},
}

// reservedWords mean nothing, and cannot be identifiers.
var reservedWords = [...]struct {
	where *need
	words []string
}{
	{everywhere, []string{
		"asm", "class", "union", "enum", "typedef", "template", "this", "goto", "inline", "noinline", "public", "static",
		"extern", "external", "interface", "long", "short", "half", "fixed", "unsigned", "input", "output", "sizeof", "cast",
		"namespace", "using", "hvec2", "hvec3", "hvec4", "fvec2", "fvec3", "fvec4", "sampler3DRect"}},
	{&need{DesktopRemoved: 140, ESRemoved: 300}, []string{"packed"}},
	{&need{Desktop: 130, DesktopRemoved: 420}, []string{"image1DShadow", "image2DShadow", "image1DArrayShadow", "image2DArrayShadow"}},
	{&need{Desktop: 130, DesktopRemoved: 140}, []string{"row_major"}},
	{since130, []string{"common", "partition", "active", "filter"}},
	{&need{Desktop: 130, ES: 100}, []string{"superp"}},
	{&need{Desktop: 420, ES: 300}, []string{"resource"}},
}

// Keywords yields the spelling of each keyword but the type names.
func Keywords() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, row := range &keywords {
			if row.name != "" && !yield(row.name) {
				return
			}
		}
	}
}

func (k Keyword) isPrecision() bool { return k == LowP || k == MediumP || k == HighP }
