package builtin

import (
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

var (
	fragmentColors   = need{DesktopRemoved: 420, ESRemoved: 300, Or: &relaxed}
	sampleShading    = need{Desktop: 400, ES: 320, Extensions: extensions{dialect.ARB_sample_shading, dialect.OES_sample_variables}}
	dualSources      = need{Extensions: extensions{dialect.EXT_blend_func_extended}}
	shadingRates     = need{Extensions: extensions{dialect.EXT_fragment_shading_rate}}
	densities        = need{Extensions: extensions{dialect.EXT_fragment_invocation_density}}
	shadingRateImage = need{Extensions: extensions{dialect.NV_shading_rate_image}}
	barycentrics     = need{Extensions: extensions{dialect.EXT_fragment_shader_barycentric}}
	barycentricsNV   = need{Extensions: extensions{dialect.NV_fragment_shader_barycentric}}

	plainDerivatives  = need{Desktop: 110, ES: 300, Extensions: extensions{dialect.OES_standard_derivatives}, And: &derivatives}
	derivativeControl = need{Desktop: 450, Extensions: extensions{dialect.ARB_derivative_control,
		dialect.KHR_compute_shader_derivatives, dialect.NV_compute_shader_derivatives}, And: &derivatives}
	interpolation = need{Desktop: 400, ES: 320, Stages: fragment, Extensions: extensions{
		dialect.ARB_gpu_shader5, dialect.NV_gpu_shader5, dialect.OES_shader_multisample_interpolation}}
	interlocks   = need{Stages: fragment, Extensions: extensions{dialect.ARB_fragment_shader_interlock}}
	interlocksNV = need{Stages: fragment, Extensions: extensions{dialect.NV_fragment_shader_interlock}}
)

var sizedInterpolants = need{And: &interpolation, Extensions: extensions{
	dialect.EXT_shader_explicit_arithmetic_types_float64, dialect.EXT_shader_explicit_arithmetic_types_float16, dialect.AMD_gpu_shader_half_float}}

const sizedInterpolation = lacking("interpolation functions for floats of other than 32 bits")

var fragmentArea = area{
	variables: []variable{
		{"gl_FragCoord", "in vec4", grammar.BuiltInFragCoord, fragment, nil},
		{"gl_FrontFacing", "in bool", grammar.BuiltInFrontFacing, fragment, nil},
		{"gl_PointCoord", "in mediump vec2", grammar.BuiltInPointCoord, fragment, &need{Desktop: 110, ES: 100}},
		{"gl_FragDepth", "out float", grammar.BuiltInFragDepth, fragment, &need{Desktop: 110, ES: 300}},
		{"gl_FragDepthEXT", "out float", grammar.BuiltInFragDepth, fragment, &need{Extensions: extensions{dialect.EXT_frag_depth}}},
		{"gl_FragColor", "out mediump vec4", undecorated, fragment, &fragmentColors},
		{"gl_FragData", "out mediump vec4[gl_MaxDrawBuffers]", undecorated, fragment, &fragmentColors},
		{"gl_SecondaryFragColorEXT", "out mediump vec4", undecorated, fragment, &dualSources},
		{"gl_SecondaryFragDataEXT", "out mediump vec4[gl_MaxDualSourceDrawBuffersEXT]", undecorated, fragment, &dualSources},
		{"gl_ClipDistance", "in float[..gl_MaxClipDistances]", grammar.BuiltInClipDistance, fragment, &clipDistances},
		{"gl_CullDistance", "in float[..gl_MaxCullDistances]", grammar.BuiltInCullDistance, fragment, &cullDistances},
		{"gl_PrimitiveID", "in int", grammar.BuiltInPrimitiveId, fragment, &need{Desktop: 150, ES: 320, Extensions: extensions{
			dialect.EXT_geometry_shader, dialect.OES_geometry_shader, dialect.EXT_gpu_shader4}}},
		{"gl_Layer", "in int", grammar.BuiltInLayer, fragment, &need{Desktop: 430, ES: 320, Extensions: extensions{
			dialect.ARB_fragment_layer_viewport, dialect.EXT_geometry_shader, dialect.OES_geometry_shader}}},
		{"gl_ViewportIndex", "in int", grammar.BuiltInViewportIndex, fragment, &need{Desktop: 430, Extensions: extensions{
			dialect.ARB_fragment_layer_viewport, dialect.OES_viewport_array}}},
		{"gl_HelperInvocation", "in bool", grammar.BuiltInHelperInvocation, fragment, &need{Desktop: 450, ES: 310, Extensions: extensions{
			dialect.ARB_ES3_1_compatibility}}},

		{"gl_SampleID", "in lowp int", grammar.BuiltInSampleId, fragment, &sampleShading},
		{"gl_SamplePosition", "in mediump vec2", grammar.BuiltInSamplePosition, fragment, &sampleShading},
		{"gl_SampleMask", "out int[]", grammar.BuiltInSampleMask, fragment, &sampleShading},
		{"gl_SampleMaskIn", "in int[]", grammar.BuiltInSampleMask, fragment, &need{Desktop: 400, ES: 320, Extensions: extensions{
			dialect.ARB_gpu_shader5, dialect.NV_gpu_shader5, dialect.OES_sample_variables}}},
		{"gl_NumSamples", "uniform lowp int", undecorated, anyStage, &need{Rules: underPlainOpenGL, And: &sampleShading}},

		{"gl_FragStencilRefARB", "out int", grammar.BuiltInFragStencilRefEXT, fragment, &need{Extensions: extensions{dialect.ARB_shader_stencil_export}}},
		{"gl_FragStencilRefAMD", "out int", grammar.BuiltInFragStencilRefEXT, fragment, &need{Extensions: extensions{dialect.AMD_shader_stencil_export}}},
		{"gl_ShadingRateEXT", "in int", grammar.BuiltInShadingRateKHR, fragment, &shadingRates},
		{"gl_FragSizeEXT", "in ivec2", grammar.BuiltInFragSizeEXT, fragment, &densities},
		{"gl_FragInvocationCountEXT", "in int", grammar.BuiltInFragInvocationCountEXT, fragment, &densities},
		{"gl_FragmentSizeNV", "in ivec2", grammar.BuiltInFragSizeEXT, fragment, &shadingRateImage},
		{"gl_InvocationsPerPixelNV", "in int", grammar.BuiltInFragInvocationCountEXT, fragment, &shadingRateImage},
		{"gl_BaryCoordEXT", "in vec3", grammar.BuiltInBaryCoordKHR, fragment, &barycentrics},
		{"gl_BaryCoordNoPerspEXT", "in vec3", grammar.BuiltInBaryCoordNoPerspKHR, fragment, &barycentrics},
		{"gl_BaryCoordNV", "in vec3", grammar.BuiltInBaryCoordKHR, fragment, &barycentricsNV},
		{"gl_BaryCoordNoPerspNV", "in vec3", grammar.BuiltInBaryCoordNoPerspKHR, fragment, &barycentricsNV},
		{"gl_FragFullyCoveredNV", "in bool", grammar.BuiltInFullyCoveredEXT, fragment, &need{Extensions: extensions{dialect.NV_conservative_raster_underestimation}}},
	},
	constants: []constants{{types.Int, &shadingRates, []constant{
		{"gl_ShadingRateFlag2VerticalPixelsEXT", value{1}},
		{"gl_ShadingRateFlag4VerticalPixelsEXT", value{2}},
		{"gl_ShadingRateFlag2HorizontalPixelsEXT", value{4}},
		{"gl_ShadingRateFlag4HorizontalPixelsEXT", value{8}},
	}}},
	functions: []function{
		{"dFdx", "T(T)", floats, &plainDerivatives, derivative(grammar.OpDPdx)},
		{"dFdy", "T(T)", floats, &plainDerivatives, derivative(grammar.OpDPdy)},
		{"fwidth", "T(T)", floats, &plainDerivatives, derivative(grammar.OpFwidth)},
		{"dFdxFine", "T(T)", floats, &derivativeControl, derivative(grammar.OpDPdxFine)},
		{"dFdyFine", "T(T)", floats, &derivativeControl, derivative(grammar.OpDPdyFine)},
		{"fwidthFine", "T(T)", floats, &derivativeControl, derivative(grammar.OpFwidthFine)},
		{"dFdxCoarse", "T(T)", floats, &derivativeControl, derivative(grammar.OpDPdxCoarse)},
		{"dFdyCoarse", "T(T)", floats, &derivativeControl, derivative(grammar.OpDPdyCoarse)},
		{"fwidthCoarse", "T(T)", floats, &derivativeControl, derivative(grammar.OpFwidthCoarse)},

		{"interpolateAtCentroid", "T(interpolant T)", f32 | shortOnly, &interpolation, glsl(grammar.GLSLInterpolateAtCentroid)},
		{"interpolateAtSample", "T(interpolant T, int)", f32 | shortOnly, &interpolation, glsl(grammar.GLSLInterpolateAtSample)},
		{"interpolateAtOffset", "T(interpolant T, S2)", f32 | shortOnly, &interpolation, glsl(grammar.GLSLInterpolateAtOffset)},
		{"interpolateAtCentroid", "T(interpolant T)", f16 | f64 | shortOnly, &sizedInterpolants, sizedInterpolation},
		{"interpolateAtSample", "T(interpolant T, int)", f16 | f64 | shortOnly, &sizedInterpolants, sizedInterpolation},
		{"interpolateAtOffset", "T(interpolant T, S2)", f16 | f64 | shortOnly, &sizedInterpolants, sizedInterpolation},

		{"beginInvocationInterlockARB", "void()", once, &interlocks, unconditional{op(grammar.OpBeginInvocationInterlockEXT), fragment}},
		{"endInvocationInterlockARB", "void()", once, &interlocks, unconditional{op(grammar.OpEndInvocationInterlockEXT), fragment}},
		{"beginInvocationInterlockNV", "void()", once, &interlocksNV, unconditional{op(grammar.OpBeginInvocationInterlockEXT), fragment}},
		{"endInvocationInterlockNV", "void()", once, &interlocksNV, unconditional{op(grammar.OpEndInvocationInterlockEXT), fragment}},
		{"helperInvocationEXT", "bool()", once, &need{Stages: fragment, Extensions: extensions{dialect.EXT_demote_to_helper_invocation}},
			op(grammar.OpIsHelperInvocationEXT)},
	},
}

// derivative is an instruction that looks at neighbouring invocations.
type derivative grammar.Op

func (b derivative) emit(c *Invocation) ir.ID {
	switch {
	case !c.Derivatives && c.Dialect.Enabled.Has(dialect.NV_compute_shader_derivatives):
		return zero(c)
	case !c.Derivatives:
		return c.fail("needs a fragment shader, or a layout that groups the invocations for derivatives")
	case grammar.Op(b) == grammar.OpImageQueryLod:
		return c.do(grammar.Op(b), c.Args...)
	}
	return build.Derivative(c.Builder, grammar.Op(b), c.Args[0])
}

// single converts floats to 32 bits.
func (c *Invocation) single(value ir.ID) ir.ID {
	return c.Emit(grammar.OpFConvert, c.reshape(c.Type(value), c.Float(32)), value)
}
