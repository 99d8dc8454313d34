package validate

import (
	"cmp"
	"strings"
	"testing"

	"github.com/goshade/goshade/internal/spv/asm"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/target"
)

// example is a module, given as what it adds to a small valid one, and its fault if any.
type example struct {
	name, fault string
	env, stage  string // vulkan1.1 and GLCompute, if empty

	head, uses, modes, notes, globals, body, functions string
}

const commonGlobals = `
	%void = OpTypeVoid  %fn = OpTypeFunction %void  %bool = OpTypeBool
	%float = OpTypeFloat 32  %int = OpTypeInt 32 1  %uint = OpTypeInt 32 0
	%vec2 = OpTypeVector %float 2  %vec3 = OpTypeVector %float 3  %vec4 = OpTypeVector %float 4
	%ivec2 = OpTypeVector %int 2  %mat2x3 = OpTypeMatrix %vec3 2  %local = OpTypePointer Function %float
	%true = OpConstantTrue %bool  %f = OpConstant %float 1  %i = OpConstant %int 1
	%0u = OpConstant %uint 0  %1u = OpConstant %uint 1  %2u = OpConstant %uint 2  %3u = OpConstant %uint 3
	%v2 = OpConstantNull %vec2  %v3 = OpConstantNull %vec3  %v4 = OpConstantNull %vec4
	%iv2 = OpConstantNull %ivec2  %m = OpConstantNull %mat2x3
`

var usualModes = map[string]string{
	"GLCompute": "LocalSize 1 1 1",
	"Fragment":  "OriginUpperLeft",
	"MeshEXT":   "LocalSize 1 1 1, OutputPoints, OutputVertices 2, OutputPrimitivesEXT 2",
}

func (e *example) text() string {
	stage := cmp.Or(e.stage, "GLCompute")
	var modes strings.Builder
	for mode := range strings.SplitSeq(cmp.Or(e.modes, usualModes[stage]), ", ") {
		if mode != "" && mode != "none" {
			modes.WriteString("OpExecutionMode %main " + mode + "\n")
		}
	}
	return strings.Join([]string{
		"OpCapability Shader", e.head, `%glsl = OpExtInstImport "GLSL.std.450"`, "OpMemoryModel " + e.addressing() + " " + e.memoryModel(),
		"OpEntryPoint " + stage + ` %main "main" ` + e.uses, modes.String(), e.notes, commonGlobals, e.globals,
		"%main = OpFunction %void None %fn  %entry = OpLabel", e.body, "OpReturn OpFunctionEnd", e.functions,
	}, "\n")
}

func (e *example) addressing() string {
	if strings.Contains(e.head, "PhysicalStorageBufferAddresses") {
		return "PhysicalStorageBuffer64"
	}
	return "Logical"
}

func (e *example) memoryModel() string {
	if strings.Contains(e.head, "VulkanMemoryModel") {
		return "Vulkan"
	}
	return "GLSL450"
}

func (e *example) envName() string { return cmp.Or(e.env, "vulkan1.1") }

func (e *example) options() Options {
	env, _ := target.Parse(e.envName())
	return Options{Env: env}
}

func (e *example) binary(t testing.TB) []byte {
	t.Helper()
	data, err := asm.Assemble([]byte(e.text()), asm.Options{Version: e.options().Env.SPIRV})
	if err != nil {
		t.Fatalf("%s: %v", e.name, err)
	}
	return data
}

func (e *example) module(t testing.TB) *ir.Module {
	t.Helper()
	m, err := ir.Decode(e.binary(t))
	if err != nil {
		t.Fatalf("%s: %v", e.name, err)
	}
	return m
}

// Parts that several examples share.
const (
	bound         = "OpDecorate %v DescriptorSet 0  OpDecorate %v Binding 0 "
	blockNotes    = bound + "OpDecorate %S Block  OpMemberDecorate %S 0 Offset 0 "
	uniform       = " %p = OpTypePointer Uniform %S  %v = OpVariable %p Uniform "
	storage       = " %p = OpTypePointer StorageBuffer %S  %v = OpVariable %p StorageBuffer "
	texture       = " %sampled = OpTypeSampledImage %image  %p = OpTypePointer UniformConstant %sampled  %v = OpVariable %p UniformConstant "
	texture2D     = "%image = OpTypeImage %float 2D 0 0 0 1 Unknown" + texture
	sample        = "%t = OpLoad %sampled %v  %x = "
	shared        = "%p = OpTypePointer Workgroup %uint  %v = OpVariable %p Workgroup "
	twoInputs     = " %pa = OpTypePointer Input %A  %a = OpVariable %pa Input  %pb = OpTypePointer Input %float  %b = OpVariable %pb Input"
	loop          = "OpBranch %head  %head = OpLabel  OpLoopMerge %end %next None  OpBranchConditional %true %body %end  %body = OpLabel "
	loopEnd       = " %next = OpLabel  OpBranch %head  %end = OpLabel"
	ifThen        = "OpSelectionMerge %end None  OpBranchConditional %true %then %end  %then = OpLabel "
	meshHead      = `OpCapability MeshShadingEXT  OpExtension "SPV_EXT_mesh_shader"`
	rayHead       = `OpCapability RayTracingKHR  OpExtension "SPV_KHR_ray_tracing"`
	longHead      = `OpCapability LongVectorEXT  OpExtension "SPV_EXT_long_vector"`
	heapHead      = `OpCapability DescriptorHeapEXT  OpCapability UntypedPointersKHR  OpExtension "SPV_EXT_descriptor_heap"  OpExtension "SPV_KHR_untyped_pointers"`
	oldMatrixHead = `OpCapability CooperativeMatrixNV  OpExtension "SPV_NV_cooperative_matrix"`
	oldMatrix     = "%M = OpTypeCooperativeMatrixNV %float %3u %2u %2u  %a = OpConstantComposite %M %f"
	anyMatrixHead = `OpCapability VulkanMemoryModel  OpCapability CooperativeMatrixKHR  OpExtension "SPV_KHR_cooperative_matrix" `
	matrixHead    = "OpCapability CooperativeMatrixConversionsNV  OpCapability CooperativeMatrixTensorAddressingNV  OpCapability TensorAddressingNV " +
		"OpCapability CooperativeMatrixBlockLoadsNV  OpCapability PhysicalStorageBufferAddresses " + anyMatrixHead +
		`OpExtension "SPV_NV_cooperative_matrix2"  OpExtension "SPV_NV_tensor_addressing"`
	matrices     = "%B = OpTypeCooperativeMatrixKHR %float %3u %2u %2u %1u  %C = OpTypeCooperativeMatrixKHR %float %3u %2u %2u %2u  %c = OpConstantComposite %C %f "
	decoderTypes = " %L = OpTypeTensorLayoutNV %2u %0u  %block = OpTypePointer PhysicalStorageBuffer %float  %decoding = OpTypeFunction %float %block %at %at " + shared
	decode       = "%l = OpCreateTensorLayoutNV %L  %x = OpCooperativeMatrixLoadTensorNV %C %v %c %l None DecodeFunc %decode"
	decoder      = "%decode = OpFunction %float None %decoding  %p0 = OpFunctionParameter %block  %p1 = OpFunctionParameter %at  %p2 = OpFunctionParameter %at " +
		"%start = OpLabel  OpReturnValue %f  OpFunctionEnd"
	arrayCastHead = "OpCapability CooperativeMatrixConversionQCOM " + anyMatrixHead + `OpExtension "SPV_QCOM_cooperative_matrix_conversion"`
	arrayCast     = "%8u = OpConstant %uint 8  %16u = OpConstant %uint 16  %A = OpTypeArray %float %8u  %a = OpConstantNull %A "
	tensorHead    = `OpCapability TensorsARM  OpExtension "SPV_ARM_tensors"`
	tensor        = "%T = OpTypeTensorARM %float %1u  %C = OpTypeArray %uint %1u  %at = OpConstantNull %C  %p = OpTypePointer UniformConstant %T  %v = OpVariable %p UniformConstant "
	readTensor    = "%t = OpLoad %T %v  %x = OpTensorReadARM %float %t %at "
	overlapping   = "OpDecorate %S Block  OpMemberDecorate %S 0 Offset 0  OpMemberDecorate %S 1 Offset 4"
	behindAddress = " %S = OpTypeStruct %vec2 %float  %ps = OpTypePointer PhysicalStorageBuffer %S"
	halfHead      = "OpCapability StorageBuffer16BitAccess"
	halfBuffer    = "%half = OpTypeFloat 16  %S = OpTypeStruct %half  %ph = OpTypePointer StorageBuffer %half" + storage
	loadHalf      = "%q = OpAccessChain %ph %v %0u  %h = OpLoad %half %q "
	addresses     = "OpCapability Int64  OpCapability PhysicalStorageBufferAddresses"
	address       = "%ulong = OpTypeInt 64 0  %at = OpConstant %ulong 64  %p = OpTypePointer PhysicalStorageBuffer %float"
)

func input(typ string) string {
	return "%p = OpTypePointer Input " + typ + "  %v = OpVariable %p Input"
}

var examples = []example{
	{name: "empty shader"},

	// Operands and results.
	{name: "float addition", body: "%x = OpFAdd %vec2 %v2 %v2  %y = OpExtInst %float %glsl Length %x"},
	{name: "mixed signedness", body: "%x = OpIAdd %uint %i %1u  %y = OpSLessThan %bool %x %i"},
	{name: "integer in float addition", body: "%x = OpFAdd %float %f %i", fault: "operand 'Operand 2' must have the same component type"},
	{name: "float result of integer addition", body: "%x = OpIAdd %float %i %i", fault: "expected integer"},
	{name: "component counts", body: "%x = OpIAdd %ivec2 %iv2 %i", fault: "same number of components"},
	{name: "signed result of unsigned division", body: "%x = OpUDiv %int %i %i", fault: "unsigned integer"},
	{name: "matrix product", body: "%x = OpMatrixTimesVector %vec3 %m %v2  %y = OpVectorTimesMatrix %vec2 %x %m"},
	{name: "matrix product sizes", body: "%x = OpMatrixTimesVector %vec3 %m %v3", fault: "expected 2, found 3"},
	{name: "conversion to the same width", body: "%x = OpFConvert %float %f", fault: "must change"},
	{name: "bitcast size", body: "%x = OpBitcast %float %iv2", fault: "bits in the operand"},
	{name: "extended operand", body: "%x = OpExtInst %vec2 %glsl FMax %v2 %f", fault: "operand 'y'"},
	{name: "variable after a non-semantic instruction", head: `OpExtension "SPV_KHR_non_semantic_info"  %set = OpExtInstImport "NonSemantic.Mine"`,
		body: "%x = OpExtInst %void %set 1  %v = OpVariable %local Function", fault: "variables come first"},
	{name: "undefined id in unknown set", head: `OpExtension "SPV_KHR_non_semantic_info"  %set = OpExtInstImport "NonSemantic.Mine"`,
		body: "%x = OpExtInst %void %set 1 %nothing", fault: "never defined"},
	{name: "type as value", body: "%x = OpFNegate %float %float", fault: "is not a value"},
	{name: "construction", body: "%x = OpCompositeConstruct %vec4 %v2 %f %f  %y = OpCompositeExtract %float %x 3"},
	{name: "too few components", body: "%x = OpCompositeConstruct %vec4 %v2 %f", fault: "expected 4, found 3"},
	{name: "extraction out of range", body: "%x = OpCompositeExtract %float %v2 2", fault: "out of range"},
	{name: "shuffle out of range", body: "%x = OpVectorShuffle %vec2 %v2 %v3 0 5", fault: "out of range"},
	{name: "scalar condition for vectors", body: "%x = OpSelect %vec2 %true %v2 %v2", fault: "number of components"},
	{name: "scalar condition from 1.4", env: "vulkan1.2", body: "%x = OpSelect %vec2 %true %v2 %v2"},
	{name: "specialized float addition", globals: "%x = OpSpecConstantOp %float FAdd %f %f", fault: "Kernel"},

	// Types and capabilities.
	{name: "repeated type", globals: "%again = OpTypeFloat 32", fault: "declared twice"},
	{name: "five components", globals: "%vec5 = OpTypeVector %float 5", fault: "2, 3 or 4"},
	{name: "empty array", globals: "%a = OpTypeArray %float %0u", fault: "at least 1"},
	{name: "double without capability", globals: "%double = OpTypeFloat 64", fault: "Float64"},
	{name: "implied capability", head: "OpCapability Geometry", globals: "%mat3 = OpTypeMatrix %vec3 3"},
	{name: "capability without extension", head: "OpCapability RayQueryKHR", fault: "SPV_KHR_ray_query"},
	{name: "kernel capability in Vulkan", head: "OpCapability Addresses", fault: "does not have the capability"},
	{name: "opcode too new", body: "%x = OpCopyLogical %float %f", fault: "needs SPIR-V 1.4"},
	{name: "stored half", head: halfHead, notes: blockNotes, globals: halfBuffer, body: loadHalf + "%x = OpFConvert %float %h"},
	{name: "arithmetic on stored half", head: halfHead, notes: blockNotes, globals: halfBuffer, body: loadHalf + "%x = OpFAdd %half %h %h", fault: "can only be copied"},
	{name: "specialized stored half", head: halfHead, globals: "%half = OpTypeFloat 16  %x = OpSpecConstantOp %half FConvert %f", fault: "Float16"},
	{name: "late forward pointer", env: "vulkan1.2", head: addresses, globals: behindAddress + " OpTypeForwardPointer %ps PhysicalStorageBuffer", fault: "comes before"},
	{name: "decoration among types", globals: "OpDecorate %f RelaxedPrecision", fault: "cannot stand"},
	{name: "decoration's id before its target", env: "vulkan1.2", notes: "OpDecorateId %x UniformId %3u", body: "%x = OpFNegate %float %f"},
	{name: "decoration's id after its target", env: "vulkan1.2", notes: "OpDecorateId %f UniformId %3u", fault: "before its target"},
	{name: "constant in function", body: "%c = OpConstant %float 2", fault: "cannot stand"},

	// Memory.
	{name: "local of another class's type", globals: "%p = OpTypePointer Private %float", body: "%v = OpVariable %p Function", fault: "storage class differs"},
	{name: "vector constant of another type", globals: "%c = OpConstantComposite %vec2 %f %i", fault: "wrong type"},
	{name: "local variable", body: "%x = OpVariable %local Function  OpStore %x %f  %y = OpLoad %float %x"},
	{name: "stored type", body: "%x = OpVariable %local Function  OpStore %x %i", fault: "expected float32, found int32"},
	{name: "loaded type", body: "%x = OpVariable %local Function  %y = OpLoad %int %x", fault: "expected float32, found int32"},
	{name: "late variable", body: "%y = OpFNegate %float %f  %x = OpVariable %local Function", fault: "come first"},
	{name: "selected pointer", body: "%x = OpVariable %local Function  %y = OpSelect %local %true %x %x", fault: "variable pointer"},
	{name: "store to uniform block", notes: blockNotes, globals: "%S = OpTypeStruct %float  %pf = OpTypePointer Uniform %float" + uniform,
		body: "%q = OpAccessChain %pf %v %0u  OpStore %q %f", fault: "read-only"},
	{name: "member out of range", notes: blockNotes, globals: "%S = OpTypeStruct %float  %pf = OpTypePointer Uniform %float" + uniform,
		body: "%q = OpAccessChain %pf %v %1u", fault: "out of range"},
	{name: "aligned address", env: "vulkan1.2", head: addresses, globals: address, body: "%q = OpConvertUToPtr %p %at  %x = OpLoad %float %q Aligned 4"},
	{name: "address with too small an alignment", env: "vulkan1.2", head: addresses, globals: address,
		body: "%q = OpConvertUToPtr %p %at  %x = OpLoad %float %q Aligned 2", fault: "largest scalar"},
	{name: "address with no alignment", env: "vulkan1.2", head: addresses, globals: address, body: "%q = OpConvertUToPtr %p %at  %x = OpLoad %float %q", fault: "Aligned"},
	{name: "overlap behind an address", env: "vulkan1.2", head: addresses, notes: overlapping, globals: address + behindAddress,
		body: "%q = OpConvertUToPtr %ps %at", fault: "at least 8"},
	{name: "overlap that nothing points to", env: "vulkan1.2", head: addresses, notes: overlapping, globals: address + behindAddress},
	{name: "no stride behind an address", env: "vulkan1.2", head: addresses, globals: address + " %A = OpTypeRuntimeArray %float  %pa = OpTypePointer PhysicalStorageBuffer %A",
		body: "%q = OpConvertUToPtr %pa %at  %r = OpAccessChain %p %q %1u", fault: "needs an ArrayStride"},
	{name: "laid out local", env: "vulkan1.2", notes: "OpDecorate %A ArrayStride 4", globals: "%A = OpTypeArray %float %2u  %p = OpTypePointer Function %A",
		body: "%x = OpVariable %p Function", fault: "stride decorations"},

	// Blocks of memory.
	{name: "no binding", notes: "OpDecorate %S Block  OpMemberDecorate %S 0 Offset 0", globals: "%S = OpTypeStruct %float" + uniform, fault: "Binding"},
	{name: "length in a uniform block", head: `OpCapability UntypedPointersKHR  OpExtension "SPV_KHR_untyped_pointers"`, notes: "OpDecorate %S Block  OpMemberDecorate %S 0 Offset 0  OpDecorate %A ArrayStride 16",
		globals:   "%A = OpTypeRuntimeArray %float  %S = OpTypeStruct %A  %p = OpTypeUntypedPointerKHR Uniform  %takes = OpTypeFunction %void %p",
		functions: "%g = OpFunction %void None %takes  %q = OpFunctionParameter %p  %l = OpLabel  %n = OpUntypedArrayLengthKHR %uint %S %q 0  OpReturn OpFunctionEnd", fault: "no length"},
	{name: "no offset", notes: blockNotes, globals: "%S = OpTypeStruct %float %float" + uniform, fault: "member 1 of a struct in a block needs an Offset"},
	{name: "overlap", notes: blockNotes + "OpMemberDecorate %S 1 Offset 4", globals: "%S = OpTypeStruct %vec2 %float" + uniform, fault: "at least 8"},
	{name: "relaxed vector", notes: blockNotes + "OpMemberDecorate %S 1 Offset 4", globals: "%S = OpTypeStruct %float %vec3" + uniform},
	{name: "unrelaxed vector", env: "vulkan1.0", notes: blockNotes + "OpMemberDecorate %S 1 Offset 4", globals: "%S = OpTypeStruct %float %vec3" + uniform, fault: "a multiple of 16"},
	{name: "straddling vector", notes: blockNotes + "OpMemberDecorate %S 1 Offset 8", globals: "%S = OpTypeStruct %float %vec3" + uniform, fault: "straddle"},
	{name: "tight storage array", notes: blockNotes + "OpDecorate %A ArrayStride 4", globals: "%A = OpTypeArray %float %2u  %S = OpTypeStruct %A" + storage},
	{name: "tight uniform array", notes: blockNotes + "OpDecorate %A ArrayStride 4", globals: "%A = OpTypeArray %float %2u  %S = OpTypeStruct %A" + uniform, fault: "std140"},
	{name: "matrix with no stride", notes: blockNotes, globals: "%S = OpTypeStruct %mat2x3" + storage, fault: "MatrixStride"},
	{name: "repeated decoration", notes: blockNotes + bound, globals: "%S = OpTypeStruct %float" + uniform, fault: "already has"},

	// Definitions and control flow.
	{name: "undefined id", body: "%x = OpFNegate %float %nothing", fault: "never defined"},
	{name: "use before definition", body: "%x = OpFNegate %float %y  %y = OpFNegate %float %f", fault: "before its definition"},
	{name: "not dominated", body: ifThen + "%x = OpFNegate %float %f  OpBranch %end  %end = OpLabel  %y = OpFNegate %float %x", fault: "does not dominate"},
	{name: "phi", body: ifThen + "%x = OpFNegate %float %f  OpBranch %end  %end = OpLabel  %y = OpPhi %float %x %then %f %entry"},
	{name: "phi from the wrong side", body: ifThen + "%x = OpFNegate %float %f  OpBranch %end  %end = OpLabel  %y = OpPhi %float %f %then %x %entry", fault: "does not dominate"},
	{name: "phi with a parent twice", body: ifThen + "OpBranch %end  %end = OpLabel  %y = OpPhi %float %f %then %f %then", fault: "named twice"},
	{name: "no merge", body: "OpBranchConditional %true %a %b  %a = OpLabel  OpReturn  %b = OpLabel", fault: "needs an OpSelectionMerge"},
	{name: "no terminator", body: "%a = OpLabel", fault: "does not end"},
	{name: "break and continue", body: loop + "OpSelectionMerge %on None  OpBranchConditional %true %end %on  %on = OpLabel  OpBranch %next" + loopEnd},
	{name: "back edge outside continue", body: loop + "OpBranch %head" + loopEnd, fault: "continue construct"},
	{name: "back edge to no loop", body: "OpBranch %a  %a = OpLabel  OpBranch %a  %b = OpLabel", fault: "not a loop's header"},
	{name: "dead cycle", body: "OpReturn  %a = OpLabel  OpBranch %a  %b = OpLabel", fault: "not a loop's header"},
	{name: "return in continue", body: loop + "OpBranch %next  %next = OpLabel  OpSelectionMerge %on None  OpBranchConditional %true %out %on " +
		"%out = OpLabel  OpReturn  %on = OpLabel  OpBranch %head  %end = OpLabel", fault: "must reach its back edge"},
	{name: "exit from two selections", body: ifThen + "OpSelectionMerge %on None  OpBranchConditional %true %in %on  %in = OpLabel  OpBranch %end " +
		"%on = OpLabel  OpBranch %end  %end = OpLabel", fault: "not structured"},
	{name: "fallthrough", body: "OpSelectionMerge %end None  OpSwitch %i %end 1 %a 2 %b  %a = OpLabel  OpBranch %b  %b = OpLabel  OpBranch %end  %end = OpLabel"},
	{name: "fallthrough out of order", body: "OpSelectionMerge %end None  OpSwitch %i %end 2 %b 1 %a  %a = OpLabel  OpBranch %b  %b = OpLabel  OpBranch %end  %end = OpLabel", fault: "just before"},
	{name: "join with no merge", head: `OpExtension "SPV_KHR_maximal_reconvergence"`, modes: "LocalSize 1 1 1, MaximallyReconvergesKHR",
		body: "OpSelectionMerge %end None  OpBranchConditional %true %a %b  %a = OpLabel  OpBranch %b  %b = OpLabel  OpBranch %end  %end = OpLabel", fault: "paths meet only"},
	{name: "argument type", globals: "%takes = OpTypeFunction %void %float", body: "%x = OpFunctionCall %void %g %i",
		functions: "%g = OpFunction %void None %takes  %n = OpFunctionParameter %float  %l = OpLabel  OpReturn OpFunctionEnd", fault: "expected float32"},
	{name: "recursion", body: "%x = OpFunctionCall %void %g",
		functions: "%g = OpFunction %void None %fn  %l = OpLabel  %y = OpFunctionCall %void %g  OpReturn OpFunctionEnd", fault: "recursive"},
	{name: "value of another function", body: "%x = OpFNegate %float %f",
		functions: "%g = OpFunction %void None %fn  %l = OpLabel  %y = OpFNegate %float %x  OpReturn OpFunctionEnd", fault: "another function"},

	// Images, atomics and rays.
	{name: "sampling", stage: "Fragment", notes: bound, globals: texture2D, body: sample + "OpImageSampleImplicitLod %vec4 %t %v2 Bias|ConstOffset %f %iv2"},
	{name: "short coordinate", stage: "Fragment", notes: bound, globals: texture2D, body: sample + "OpImageSampleImplicitLod %vec4 %t %f", fault: "at least 2"},
	{name: "derivative in vertex shader", stage: "Vertex", notes: bound, globals: texture2D, body: sample + "OpImageSampleImplicitLod %vec4 %t %v2", fault: "found Vertex"},
	{name: "derivative in compute shader", body: "%x = OpDPdx %float %f", fault: "DerivativeGroupQuadsKHR"},
	{name: "gradient size", notes: bound, globals: texture2D, body: sample + "OpImageSampleExplicitLod %vec4 %t %v2 Grad %v3 %v3", fault: "expected 2, found 3"},
	{name: "offset on cube", notes: bound, globals: "%image = OpTypeImage %float Cube 0 0 0 1 Unknown" + texture,
		body: sample + "OpImageSampleExplicitLod %vec4 %t %v3 Lod|ConstOffset %f %iv2", fault: "no offset"},
	{name: "deep tile image", head: `OpCapability TileImageColorReadAccessEXT  OpExtension "SPV_EXT_shader_tile_image"`,
		globals: "%image = OpTypeImage %float TileImageDataEXT 1 0 0 2 Unknown", fault: "Depth 0"},
	{name: "image format", globals: "%image = OpTypeImage %float 2D 0 0 0 2 R32i", fault: "does not suit"},
	{name: "atomic", globals: shared, body: "%x = OpAtomicIAdd %uint %v %2u %0u %1u"},
	{name: "atomic value", globals: shared, body: "%x = OpAtomicIAdd %uint %v %2u %0u %i", fault: "same type as the result"},
	{name: "order with no memory", body: "OpMemoryBarrier %2u %2u", fault: "both an order and a kind of memory"},
	{name: "workgroup barrier in fragment shader", stage: "Fragment", body: "OpControlBarrier %2u %3u %0u", fault: "Workgroup scope"},
	{name: "ignoring a hit in a miss shader", env: "vulkan1.2", stage: "MissKHR", head: rayHead, body: "OpIgnoreIntersectionKHR  %on = OpLabel", fault: "expected AnyHitKHR"},

	// Descriptor heaps and tensors.
	{name: "stride of descriptors", env: "vulkan1.3", head: heapHead, notes: "OpDecorateId %A ArrayStrideIdEXT %2u", globals: "%s = OpTypeSampler  %A = OpTypeRuntimeArray %s"},
	{name: "descriptor stride of numbers", env: "vulkan1.3", head: heapHead, notes: "OpDecorateId %A ArrayStrideIdEXT %2u", globals: "%A = OpTypeRuntimeArray %float", fault: "holds descriptors"},
	{name: "descriptor offset of numbers", env: "vulkan1.3", head: heapHead, notes: "OpMemberDecorateIdEXT %S 0 OffsetIdEXT %0u", globals: "%S = OpTypeStruct %float", fault: "holds descriptors"},
	{name: "late descriptor offset", env: "vulkan1.3", head: heapHead, notes: "OpMemberDecorateIdEXT %S 0 OffsetIdEXT %n",
		globals: "%s = OpTypeSampler  %S = OpTypeStruct %s  %n = OpConstant %uint 8", fault: "before its target"},
	{name: "tensor's default", env: "vulkan1.3", head: tensorHead, uses: "%v", notes: bound, globals: tensor, body: readTensor + "OutOfBoundsValueARM %f"},
	{name: "type of tensor's default", env: "vulkan1.3", head: tensorHead, uses: "%v", notes: bound, globals: tensor, body: readTensor + "OutOfBoundsValueARM %i", fault: "expected float32"},
	{name: "available tensor read", env: "vulkan1.3", head: tensorHead, uses: "%v", notes: bound, globals: tensor, body: readTensor + "MakeElementAvailableARM|NonPrivateElementARM %2u", fault: "does not apply"},
	{name: "shapeless tensor constant", env: "vulkan1.3", head: tensorHead, notes: bound, globals: tensor + "%x = OpConstantComposite %T %f", fault: "with a shape"},

	// Cooperative matrices and their kin.
	{name: "NV matrices added", head: oldMatrixHead, globals: oldMatrix, body: "%x = OpFAdd %M %a %a"},
	{name: "NV matrices multiplied", head: oldMatrixHead, globals: oldMatrix, body: "%x = OpFMul %M %a %a", fault: "element by element"},
	{name: "transpose", env: "vulkan1.3", head: matrixHead, globals: matrices, body: "%x = OpCooperativeMatrixTransposeNV %B %c"},
	{name: "transpose to an accumulator", env: "vulkan1.3", head: matrixHead, globals: matrices, body: "%x = OpCooperativeMatrixTransposeNV %C %c", fault: "becomes a B"},
	{name: "decoder", env: "vulkan1.3", head: matrixHead, globals: matrices + "%at = OpTypeArray %uint %2u" + decoderTypes, body: decode, uses: "%v", functions: decoder},
	{name: "decoder of other dimensions", env: "vulkan1.3", head: matrixHead, globals: matrices + "%at = OpTypeArray %uint %3u" + decoderTypes, body: decode, uses: "%v", functions: decoder,
		fault: "for each dimension"},
	{name: "array cast", env: "vulkan1.3", head: arrayCastHead, globals: arrayCast + "%B = OpTypeArray %uint %8u", body: "%x = OpBitCastArrayQCOM %B %a"},
	{name: "array cast to another size", env: "vulkan1.3", head: arrayCastHead, globals: arrayCast + "%B = OpTypeArray %uint %16u", body: "%x = OpBitCastArrayQCOM %B %a",
		fault: "same number of bits"},
	{name: "replicated runtime array", head: `OpCapability ReplicatedCompositesEXT  OpExtension "SPV_EXT_replicated_composites"`,
		globals: "%A = OpTypeRuntimeArray %float", body: "%x = OpCompositeConstructReplicateEXT %A %f", fault: "cannot be constructed"},

	// Entry points.
	{name: "no local size", modes: "none", fault: "LocalSize"},
	{name: "no origin", stage: "Fragment", modes: "none", fault: "OriginUpperLeft"},
	{name: "mode of another stage", stage: "Vertex", modes: "EarlyFragmentTests", fault: "expected Fragment"},
	{name: "unlisted input", stage: "Vertex", notes: "OpDecorate %v Location 0", globals: input("%float"), body: "%x = OpLoad %float %v", fault: "does not list"},
	{name: "no location", stage: "Vertex", uses: "%v", globals: input("%float"), fault: "needs a Location"},
	{name: "smooth integer", stage: "Fragment", uses: "%v", notes: "OpDecorate %v Location 0", globals: input("%int"), fault: "Flat"},
	{name: "shared location", stage: "Vertex", uses: "%a %b", notes: "OpDecorate %a Location 0  OpDecorate %b Location 1  OpDecorate %b Component 3",
		globals: "%A = OpTypeArray %vec3 %2u" + twoInputs},
	{name: "location clash", stage: "Vertex", uses: "%a %b", notes: "OpDecorate %a Location 0  OpDecorate %b Location 1  OpDecorate %b Component 2",
		globals: "%A = OpTypeArray %vec3 %2u" + twoInputs, fault: "component 2 of location 1"},
	{name: "address as input", env: "vulkan1.2", stage: "Vertex", head: addresses, uses: "%a", notes: "OpDecorate %a Location 0",
		globals: "%A = OpTypePointer PhysicalStorageBuffer %float" + twoInputs, fault: "cannot hold a pointer"},
	{name: "long vector as input", stage: "Vertex", head: longHead, uses: "%a", notes: "OpDecorate %a Location 0",
		globals: "%A = OpTypeVector %float 5" + twoInputs, fault: "more than four"},
	{name: "long vector as payload", env: "vulkan1.2", stage: "MissKHR", head: "OpCapability RayTracingKHR " + longHead + ` OpExtension "SPV_KHR_ray_tracing"`,
		globals: "%A = OpTypeVector %float 5  %p = OpTypePointer RayPayloadKHR %A  %v = OpVariable %p RayPayloadKHR", fault: "more than four"},
	{name: "specialized vector in a block", head: longHead, notes: blockNotes,
		globals: "%n = OpSpecConstant %uint 2  %A = OpTypeVectorIdEXT %float %n  %S = OpTypeStruct %A" + storage, fault: "no explicit layout"},
	{name: "built-in", stage: "Fragment", uses: "%v", notes: "OpDecorate %v BuiltIn FragCoord", globals: input("%vec4"), body: "%x = OpLoad %vec4 %v"},
	{name: "built-in's type", stage: "Fragment", uses: "%v", notes: "OpDecorate %v BuiltIn FragCoord", globals: input("%vec3"), fault: "4-component 32-bit float vector"},
	{name: "built-in's stage", stage: "Vertex", uses: "%v", notes: "OpDecorate %v BuiltIn FragCoord", globals: input("%vec4"), body: "%x = OpLoad %vec4 %v", fault: "expected Fragment"},
	{name: "store to input", stage: "Vertex", uses: "%v", notes: "OpDecorate %v Location 0", globals: input("%float"), body: "OpStore %v %f", fault: "read-only"},
	{name: "mesh counts", env: "vulkan1.2", stage: "MeshEXT", head: meshHead, body: "OpSetMeshOutputsEXT %2u %2u"},
	{name: "too many mesh vertices", env: "vulkan1.2", stage: "MeshEXT", head: meshHead, body: "OpSetMeshOutputsEXT %3u %2u", fault: "at most 2"},
	{name: "mesh input for each primitive", env: "vulkan1.2", stage: "MeshEXT", head: meshHead, uses: "%v", notes: "OpDecorate %v BuiltIn LocalInvocationIndex  OpDecorate %v PerPrimitiveEXT",
		globals: input("%uint"), fault: "inputs cannot be PerPrimitiveEXT"},
	{name: "mesh output read", env: "vulkan1.2", stage: "MeshEXT", head: meshHead, uses: "%v", notes: "OpDecorate %v Location 0",
		globals: "%A = OpTypeArray %float %2u  %p = OpTypePointer Output %A  %v = OpVariable %p Output", body: "%x = OpLoad %A %v", fault: "reading an output"},

	// Decoration groups.
	{name: "group repeats a decoration", notes: "OpDecorate %g RelaxedPrecision  %g = OpDecorationGroup  OpDecorate %x RelaxedPrecision  OpGroupDecorate %g %x %x",
		body: "%x = OpFNegate %float %f"},

	// Debug information.
	{name: "debug information", head: debugHead, notes: debugStrings, globals: debugGlobals, body: debugBody},
	{name: "scope that ends after its block", head: debugHead, notes: debugStrings, globals: debugGlobals,
		functions: "%other = OpFunction %void None %fn  %top = OpLabel  OpReturn  %end = OpExtInst %void %dbg DebugNoScope  OpFunctionEnd"},
	{name: "scope that is a type", head: debugHead, notes: debugStrings, globals: debugGlobals,
		body: "%x = OpExtInst %void %dbg DebugScope %dFloat", fault: "operand 'Scope' names the wrong kind of thing: expected DebugCompilationUnit, DebugFunction"},
	{name: "declaration of a value", head: debugHead, notes: debugStrings, globals: debugGlobals,
		body: "%x = OpExtInst %void %dbg DebugDeclare %dLocal %f %plain", fault: "a variable or a parameter, found OpConstant"},
	{name: "backward range", head: debugHead, notes: debugStrings, globals: debugGlobals,
		body: "%x = OpExtInst %void %dbg DebugLine %source %2u %1u %0u %0u", fault: "ends before it starts"},
	{name: "line after the source", head: debugHead, notes: debugStrings, globals: debugGlobals + "%9u = OpConstant %uint 9",
		body: "%x = OpExtInst %void %dbg DebugLine %source %9u %9u %0u %0u", fault: "must be in the source text"},
	{name: "line outside a function", head: debugHead, notes: debugStrings, globals: debugGlobals + "%x = OpExtInst %void %dbg DebugNoLine", fault: "only in a function"},
	{name: "debug type in a function", head: debugHead, notes: debugStrings, globals: debugGlobals,
		body: "%x = OpExtInst %void %dbg DebugTypeVector %dFloat %2u", fault: "only before the functions"},
	{name: "definition of another function", head: debugHead, notes: debugStrings, globals: debugGlobals, fault: "the function that it names",
		functions: "%other = OpFunction %void None %fn  %top = OpLabel  %x = OpExtInst %void %dbg DebugFunctionDefinition %dMain %main  OpReturn  OpFunctionEnd"},
}

const (
	debugHead    = `OpExtension "SPV_KHR_non_semantic_info"  %dbg = OpExtInstImport "NonSemantic.Shader.DebugInfo.100"`
	debugStrings = "%name = OpString \"a\"  %text = OpString \"void main() {\n float a = 1;\n}\n\""
	debugGlobals = `%source = OpExtInst %void %dbg DebugSource %name %text
		%unit = OpExtInst %void %dbg DebugCompilationUnit %1u %3u %source %2u
		%dFloat = OpExtInst %void %dbg DebugTypeBasic %name %3u %3u %0u
		%dFn = OpExtInst %void %dbg DebugTypeFunction %0u %void
		%dMain = OpExtInst %void %dbg DebugFunction %name %dFn %source %1u %1u %unit %name %0u %1u
		%dBlock = OpExtInst %void %dbg DebugLexicalBlock %source %1u %1u %dMain
		%dCall = OpExtInst %void %dbg DebugInlinedAt %1u %dMain
		%dLocal = OpExtInst %void %dbg DebugLocalVariable %name %dFloat %source %2u %1u %dBlock %0u
		%plain = OpExtInst %void %dbg DebugExpression `
	debugBody = `%v = OpVariable %local Function  %d1 = OpExtInst %void %dbg DebugFunctionDefinition %dMain %main
		%d2 = OpExtInst %void %dbg DebugScope %dBlock %dCall  %d3 = OpExtInst %void %dbg DebugLine %source %2u %2u %1u %3u
		%d4 = OpExtInst %void %dbg DebugDeclare %dLocal %v %plain  %d5 = OpExtInst %void %dbg DebugValue %dLocal %f %plain`
)
