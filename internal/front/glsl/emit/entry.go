package emit

import (
	"cmp"
	"slices"

	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

var executionModels = [front.NumStages]grammar.ExecutionModel{
	front.Vertex: grammar.ExecutionModelVertex, front.Fragment: grammar.ExecutionModelFragment,
	front.TessControl: grammar.ExecutionModelTessellationControl, front.TessEvaluation: grammar.ExecutionModelTessellationEvaluation,
	front.Geometry: grammar.ExecutionModelGeometry, front.Compute: grammar.ExecutionModelGLCompute,
	front.Task: grammar.ExecutionModelTaskEXT, front.Mesh: grammar.ExecutionModelMeshEXT,
	front.RayGeneration: grammar.ExecutionModelRayGenerationKHR, front.Intersection: grammar.ExecutionModelIntersectionKHR,
	front.AnyHit: grammar.ExecutionModelAnyHitKHR, front.ClosestHit: grammar.ExecutionModelClosestHitKHR,
	front.Miss: grammar.ExecutionModelMissKHR, front.Callable: grammar.ExecutionModelCallableKHR,
}

// declareModule declares what cannot be derived from the module's instructions.
func (e *Emitter) declareModule() {
	e.Capability(grammar.CapabilityShader)
	model, language := grammar.MemoryModelGLSL450, grammar.SourceLanguageGLSL
	if e.memoryModel {
		model = grammar.MemoryModelVulkan
	}
	if e.p.IsES() {
		language = grammar.SourceLanguageESSL
	}
	e.Add(grammar.OpMemoryModel, 0, ir.Word(grammar.AddressingModelLogical), ir.Word(model))
	e.Add(grammar.OpSource, 0, ir.Word(language), ir.Word(e.p.Version))
	if source := e.options.Debug; source.Files != nil {
		e.debug = build.NewDebug(&e.Builder, source.Files, source.Main, language, source.WithText)
		e.debugTypes = map[debugTypeKey]build.DebugType{}
	}
	for _, note := range e.p.Notes {
		e.Add(grammar.OpSourceExtension, 0, ir.AppendText(nil, note)...)
	}
	if dialect.InRayTracing.Has(e.p.Stage) && e.p.Enabled.Has(dialect.NV_ray_tracing) {
		e.Capability(grammar.CapabilityRayTracingNV)
	}
	if e.p.Pragmas&program.VariablePointers != 0 {
		e.Capability(grammar.CapabilityVariablePointers)
	}
	if e.p.Layout.Has(types.PrimitiveCulling) {
		e.Capability(grammar.CapabilityRayTraversalPrimitiveCullingKHR)
	}
	for _, capability := range e.p.Capabilities {
		e.Capability(capability)
	}
	for _, extension := range e.p.Extensions {
		e.Extension(extension)
	}
}

// olderSpellings are the extensions that a later one repeats. An application enables only the one that its shaders name.
var olderSpellings = [...]struct {
	asked, later dialect.Extension
	name         string
}{
	{dialect.NV_compute_shader_derivatives, dialect.KHR_compute_shader_derivatives, "SPV_NV_compute_shader_derivatives"},
	{dialect.NV_fragment_shader_barycentric, dialect.EXT_fragment_shader_barycentric, "SPV_NV_fragment_shader_barycentric"},
	{dialect.NV_shading_rate_image, dialect.EXT_fragment_invocation_density, "SPV_NV_shading_rate"},
	{dialect.NV_shader_subgroup_partitioned, 0, "SPV_NV_shader_subgroup_partitioned"},
	{dialect.EXT_opacity_micromap, 0, "SPV_EXT_opacity_micromap"},
}

// declareFeatures declares the capabilities and extensions of the finished module.
func (e *Emitter) declareFeatures() {
	e.features.Prefer = e.features.Prefer[:0]
	for i := range olderSpellings {
		if row := &olderSpellings[i]; e.p.Enabled.Has(row.asked) && !e.p.Enabled.Has(row.later) {
			e.features.Prefer = append(e.features.Prefer, row.name)
		}
	}
	// Its ray flag may come from a buffer, so no instruction shows the need.
	isScene := func(id ir.ID) bool { return e.Op(id) == grammar.OpTypeAccelerationStructureKHR }
	if e.p.Enabled.Has(dialect.EXT_opacity_micromap) && slices.ContainsFunc(e.Sections[ir.Globals], isScene) {
		e.Capability(grammar.CapabilityRayTracingOpacityMicromapEXT)
	}
	e.features.Declare(e.Module)
}

func (e *Emitter) usesNVMeshes() bool {
	return e.p.Enabled.Has(dialect.NV_mesh_shader) && !e.p.Enabled.Has(dialect.EXT_mesh_shader)
}

func (e *Emitter) executionModel() grammar.ExecutionModel {
	switch nv := e.usesNVMeshes(); {
	case nv && e.p.Stage == front.Task:
		return grammar.ExecutionModelTaskNV
	case nv && e.p.Stage == front.Mesh:
		return grammar.ExecutionModelMeshNV
	}
	return executionModels[e.p.Stage]
}

func (e *Emitter) entryPoint(main ir.ID) {
	if model := e.executionModel(); (model == grammar.ExecutionModelTaskEXT || model == grammar.ExecutionModelMeshEXT) && !e.p.Enabled.Has(dialect.EXT_mesh_shader) {
		e.At = e.p.Main.Pos
		e.errorf("a %v shader needs #extension GL_EXT_mesh_shader", e.p.Stage)
	}
	e.words = append(e.words[:0], ir.Word(e.executionModel()), main)
	e.words = append(ir.AppendText(e.words, cmp.Or(e.options.EntryPoint, "main")), e.ports...)
	e.Add(grammar.OpEntryPoint, 0, e.take(0)...)
	for _, item := range e.p.Layout {
		switch {
		case item.ID >= types.FirstModeLayout:
			e.mode(main, grammar.ExecutionMode(item.Value))
		case item.ID == types.Vertices:
			e.mode(main, grammar.ExecutionModeOutputVertices, ir.Word(item.Value))
		case item.ID == types.MaxPrimitives:
			e.mode(main, grammar.ExecutionModeOutputPrimitivesEXT, ir.Word(item.Value))
		}
	}
	e.impliedModes(main)
	for i := range e.p.Modes {
		e.intrinsicMode(main, &e.p.Modes[i])
	}
}

func (e *Emitter) mode(main ir.ID, mode grammar.ExecutionMode, params ...ir.Word) {
	e.Intern(grammar.OpExecutionMode, 0, append(append(make([]ir.Word, 0, 5), main, ir.Word(mode)), params...)...)
}

// impliedModes adds the modes that SPIR-V wants stated, and GLSL has as defaults or consequences.
func (e *Emitter) impliedModes(main ir.ID) {
	given := e.p.Layout
	if e.p.Strides != nil {
		e.mode(main, grammar.ExecutionModeXfb)
	}
	if e.p.Pragmas&program.LongIndexing != 0 {
		e.mode(main, grammar.ExecutionModeShader64BitIndexingEXT)
	}
	switch e.p.Stage {
	case front.Fragment:
		e.fragmentModes(main)
	case front.Geometry:
		e.mode(main, grammar.ExecutionModeInvocations, ir.Word(max(given.Value(types.Invocations), 1)))
	case front.TessEvaluation:
		if !given.Has(types.Spacing) {
			e.mode(main, grammar.ExecutionModeSpacingEqual)
		}
		if !given.Has(types.VertexOrder) {
			e.mode(main, grammar.ExecutionModeVertexOrderCcw)
		}
	case front.Compute, front.Task, front.Mesh:
		if !given.Has(types.ShadingRateX) && !given.Has(types.ShadingRateY) && !given.Has(types.ShadingRateZ) {
			e.workgroupSize(main)
			break
		}
		if given.Has(types.LocalSizeX) || given.Has(types.LocalSizeY) || given.Has(types.LocalSizeZ) { // the rate takes the place of its mode
			e.Decorate(e.constantOf(&e.p.WorkgroupSize), grammar.DecorationBuiltIn, ir.Word(grammar.BuiltInWorkgroupSize))
		}
		rate := func(id types.LayoutID) ir.Word { return ir.Word(max(given.Value(id), 1)) }
		e.mode(main, grammar.ExecutionModeTileShadingRateQCOM, rate(types.ShadingRateX), rate(types.ShadingRateY), rate(types.ShadingRateZ))
	}
}

func (e *Emitter) fragmentModes(main ir.ID) {
	given := e.p.Layout
	if e.p.Rules != dialect.OpenGLSPIRV {
		e.mode(main, grammar.ExecutionModeOriginUpperLeft)
	} else if !given.Has(types.Origin) {
		e.mode(main, grammar.ExecutionModeOriginLowerLeft)
	}
	if given.Has(types.PostDepthCoverage) && e.p.Enabled.Has(dialect.ARB_post_depth_coverage) {
		e.mode(main, grammar.ExecutionModeEarlyFragmentTests)
	}
	if e.p.Interlocks && !given.Has(types.Interlock) {
		e.mode(main, grammar.ExecutionModePixelInterlockOrderedEXT)
	}
	for _, v := range e.p.Globals {
		switch {
		case v.Builtin == nil:
		case v.Builtin.Decoration == grammar.BuiltInFragDepth && v.Uses&program.Named != 0:
			e.mode(main, grammar.ExecutionModeDepthReplacing)
		case v.Builtin.Decoration == grammar.BuiltInFragStencilRefEXT && v.Uses&program.Written != 0:
			e.mode(main, grammar.ExecutionModeStencilRefReplacingEXT)
		}
	}
}

func (e *Emitter) workgroupSize(main ir.ID) {
	size := e.constantOf(&e.p.WorkgroupSize)
	switch {
	case e.p.WorkgroupSize.IsSpec() && e.Version >= grammar.V1_6: // which deprecates the built-in
		e.Add(grammar.OpExecutionModeId, 0, main, ir.Word(grammar.ExecutionModeLocalSizeId), e.Arg(size, 0), e.Arg(size, 1), e.Arg(size, 2))
		return
	case e.p.WorkgroupSize.IsSpec():
		e.Decorate(size, grammar.DecorationBuiltIn, ir.Word(grammar.BuiltInWorkgroupSize))
	}
	axis := func(n int) ir.Word { return e.Arg(e.Arg(size, n), 0) }
	e.mode(main, grammar.ExecutionModeLocalSize, axis(0), axis(1), axis(2))
}
