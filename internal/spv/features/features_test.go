package features

import (
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade/internal/dev/testenv"
	"github.com/goshade/goshade/internal/spv/asm"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// shader is a module with one entry point. Its text may use the types and constants of the prelude.
type shader struct {
	version, model                 string // 1.0 and GLCompute if empty
	declared, notes, globals, body string
}

const prelude = `%void = OpTypeVoid %fn = OpTypeFunction %void %bool = OpTypeBool %true = OpConstantTrue %bool
	%uint = OpTypeInt 32 0 %float = OpTypeFloat 32 %vec4 = OpTypeVector %float 4 %uvec2 = OpTypeVector %uint 2
	%0 = OpConstant %uint 0 %1 = OpConstant %uint 1 %2 = OpConstant %uint 2 %3 = OpConstant %uint 3
	%f = OpConstant %float 1 %xy = OpConstantNull %uvec2 %i = OpUndef %uint `

func (s shader) parse() *ir.Module {
	if s.model == "" {
		s.model = "GLCompute"
	}
	if s.version == "" {
		s.version = "1.0"
	}
	return asm.MustParse(strings.Join([]string{"; Version: " + s.version, s.declared, "OpEntryPoint " + s.model + ` %main "main"`, s.notes,
		prelude, s.globals, "%main = OpFunction %void None %fn %entry = OpLabel", s.body, "OpReturn OpFunctionEnd"}, "\n"))
}

// declarations lists the capabilities, except Shader, and the extensions without "SPV_".
func declarations(m *ir.Module) string {
	var names []string
	for _, id := range m.Sections[ir.Capabilities] {
		if c := grammar.Capability(m.Arg(id, 0)); c != grammar.CapabilityShader {
			names = append(names, c.String())
		}
	}
	for _, id := range m.Sections[ir.Extensions] {
		names = append(names, strings.TrimPrefix(m.Text(id, 0), "SPV_"))
	}
	return sorted(strings.Join(names, " "))
}

func sorted(names string) string { return strings.Join(slices.Sorted(strings.FieldsSeq(names)), " ") }

// buffer declares %buffer, a block with one member of a type, and %member, the pointer type to reach that.
func buffer(class, decoration, typ string) shader {
	return shader{
		notes: "OpDecorate %block " + decoration + " OpMemberDecorate %block 0 Offset 0",
		globals: "%t = " + typ + " %block = OpTypeStruct %t %p = OpTypePointer " + class + " %block %buffer = OpVariable %p " + class +
			" %member = OpTypePointer " + class + " %t",
		body: "%at = OpAccessChain %member %buffer %0 ",
	}
}

func image(operands string) shader {
	return shader{
		globals: "%image = OpTypeImage %float " + operands + " %p = OpTypePointer UniformConstant %image %v = OpVariable %p UniformConstant",
		body:    "%im = OpLoad %image %v ",
	}
}

func images(operands, index string) shader {
	return shader{version: "1.5", globals: "%image = OpTypeImage %float " + operands + ` %array = OpTypeArray %image %3
		%p = OpTypePointer UniformConstant %array %v = OpVariable %p UniformConstant %one = OpTypePointer UniformConstant %image`,
		body: "%at = OpAccessChain %one %v " + index + " %im = OpLoad %image %at"}
}

func perVertex(model, member string) shader {
	return shader{model: model,
		notes: "OpMemberDecorate %block 0 BuiltIn PointSize OpMemberDecorate %block 1 BuiltIn ClipDistance OpDecorate %block Block",
		globals: `%array = OpTypeArray %float %1 %block = OpTypeStruct %float %array
			%p = OpTypePointer Output %block %v = OpVariable %p Output %one = OpTypePointer Output %float`,
		body: "%at = OpAccessChain %one %v " + member + " OpStore %at %f"}
}

func builtIn(model, version, class, name string) shader {
	return shader{model: model, version: version, notes: "OpDecorate %v BuiltIn " + name,
		globals: "%p = OpTypePointer " + class + " %uint %v = OpVariable %p " + class, body: "%x = OpLoad %uint %v"}
}

func (s shader) then(body string) shader          { s.body += body; return s }
func (s shader) in(version string) shader         { s.version = version; return s }
func (s shader) noting(notes string) shader       { s.notes += " " + notes; return s }
func (s shader) declaring(declared string) shader { s.declared = declared; return s }

const half, load = "OpTypeFloat 16", "%x = OpLoad %t %at "

var needs = []struct {
	name, want string
	shader
}{
	{"nothing", "", shader{}},
	{"matrix", "", shader{globals: "%m = OpTypeMatrix %vec4 4"}},
	{"wide types", "Float64 Int64", shader{globals: "%d = OpTypeFloat 64 %l = OpTypeInt 64 1"}},
	{"unused narrow types", "Float16 Int8", shader{globals: "%h = OpTypeFloat 16 %b = OpTypeInt 8 1"}},
	{"converted half", "StorageBuffer16BitAccess KHR_16bit_storage KHR_storage_buffer_storage_class",
		buffer("StorageBuffer", "Block", half).then(load + "%y = OpFConvert %float %x")},
	{"added half", "StorageBuffer16BitAccess Float16", buffer("StorageBuffer", "Block", half).in("1.3").then(load + "%y = OpFAdd %t %x %x")},
	{"struct of halves", "StorageBuffer16BitAccess Float16", buffer("StorageBuffer", "Block", half).in("1.3").then("%x = OpLoad %block %buffer")},
	{"half in an old buffer", "StorageBuffer16BitAccess", buffer("Uniform", "BufferBlock", half).in("1.3").then(load)},
	{"uniform half", "UniformAndStorageBuffer16BitAccess", buffer("Uniform", "Block", half).in("1.3").then(load)},
	{"pushed byte", "StoragePushConstant8 KHR_8bit_storage", buffer("PushConstant", "Block", "OpTypeInt 8 0").then(load)},
	{"workgroup block", "WorkgroupMemoryExplicitLayoutKHR WorkgroupMemoryExplicitLayout16BitAccessKHR KHR_workgroup_memory_explicit_layout",
		buffer("Workgroup", "Block", half).in("1.4").then(load)},
	{"bfloat", "BFloat16TypeKHR KHR_bfloat16", shader{globals: "%b = OpTypeFloat 16 BFloat16KHR"}},
	{"wide atomic", "Int64 Int64Atomics", buffer("Uniform", "BufferBlock", "OpTypeInt 64 0").then("%x = OpAtomicIIncrement %t %at %1 %0")},
	{"float atomic", "Float64 AtomicFloat64AddEXT EXT_shader_atomic_float_add",
		buffer("Uniform", "BufferBlock", "OpTypeFloat 64").then(load + "%y = OpAtomicFAddEXT %t %at %1 %0 %x")},
	{"device scope", "VulkanMemoryModel VulkanMemoryModelDeviceScope",
		buffer("StorageBuffer", "Block", "OpTypeInt 32 1").in("1.5").declaring("OpMemoryModel Logical Vulkan").then("%x = OpAtomicLoad %t %at %1 %0")},
	{"selected pointer", "VariablePointersStorageBuffer",
		buffer("StorageBuffer", "Block", "OpTypeInt 32 1").in("1.3").then("%x = OpSelect %member %true %at %at")},
	{"physical pointer", "PhysicalStorageBufferAddresses KHR_physical_storage_buffer", shader{globals: "%p = OpTypePointer PhysicalStorageBuffer %uint"}},
	{"sampled cube array", "SampledCubeArray", image("Cube 0 1 0 1 Unknown")},
	{"multisampled array", "StorageImageMultisample ImageMSArray StorageImageExtendedFormats", image("2D 0 1 1 2 Rg8")},
	{"read with no format", "StorageImageReadWithoutFormat", image("2D 0 0 0 2 Unknown").then("%x = OpImageRead %vec4 %im %xy")},
	{"size query", "ImageQuery", image("2D 0 0 0 2 Rgba8").then("%x = OpImageQuerySize %uvec2 %im")},
	{"constant index", "", images("2D 0 0 0 1 Unknown", "%1")},
	{"dynamic index, as in glslc", "", images("2D 0 0 0 2 Rgba8", "%i")},
	{"non-uniform index", "ShaderNonUniform SampledBuffer UniformTexelBufferArrayNonUniformIndexing",
		images("Buffer 0 0 0 1 Unknown", "%i").noting("OpDecorate %at NonUniform")},
	{"non-uniform image", "ShaderNonUniform SampledImageArrayNonUniformIndexing",
		images("2D 0 0 0 1 Unknown", "%i").noting("OpDecorate %im NonUniform")},
	{"runtime array", "RuntimeDescriptorArray EXT_descriptor_indexing",
		shader{globals: "%s = OpTypeSampler %a = OpTypeRuntimeArray %s %p = OpTypePointer UniformConstant %a %v = OpVariable %p UniformConstant"}},
	{"point size", "", perVertex("Vertex", "%0")},
	{"clip distance", "ClipDistance", perVertex("Vertex", "%1 %0")},
	{"point size of a geometry shader", "Geometry GeometryPointSize", perVertex("Geometry", "%0")},
	{"layer of an old vertex shader", "ShaderViewportIndexLayerEXT EXT_shader_viewport_index_layer", builtIn("Vertex", "1.0", "Output", "Layer")},
	{"layer of a new vertex shader", "ShaderLayer", builtIn("Vertex", "1.5", "Output", "Layer")},
	{"layer of a fragment shader", "Geometry", builtIn("Fragment", "1.5", "Input", "Layer")},
	{"primitive of a hit shader", "RayTracingKHR KHR_ray_tracing", builtIn("AnyHitKHR", "1.4", "Input", "PrimitiveId")},
	{"declared alternative", "RayTracingNV NV_ray_tracing", builtIn("AnyHitKHR", "1.0", "Input", "PrimitiveId").declaring("OpCapability RayTracingNV")},
	{"acceleration structure", "RayQueryKHR KHR_ray_query", shader{globals: "%a = OpTypeAccelerationStructureKHR"}},
	{"old subgroup size", "SubgroupBallotKHR KHR_shader_ballot", builtIn("GLCompute", "1.0", "Input", "SubgroupSize")},
	{"new subgroup size", "GroupNonUniform", builtIn("GLCompute", "1.3", "Input", "SubgroupSize")},
	{"reductions", "GroupNonUniformArithmetic GroupNonUniformClustered", shader{version: "1.3",
		body: "%a = OpGroupNonUniformIAdd %uint %3 ClusteredReduce %1 %2 %b = OpGroupNonUniformIAdd %uint %3 Reduce %1"}},
	{"packed dot product", "DotProduct DotProductInput4x8BitPacked KHR_integer_dot_product", shader{body: "%x = OpUDot %uint %1 %2 PackedVectorFormat4x8Bit"}},
	{"printf", "KHR_non_semantic_info", shader{declared: `%set = OpExtInstImport "NonSemantic.DebugPrintf"`}},
}

func TestDeclareFindsTheLeastThatIsNeeded(t *testing.T) {
	var d Deriver
	for _, test := range needs {
		m := test.parse()
		for range 2 {
			if d.Declare(m); declarations(m) != sorted(test.want) {
				t.Errorf("%s: got %q, want %q", test.name, declarations(m), sorted(test.want))
			}
		}
	}
}

func TestDeclarationsSatisfySpirvVal(t *testing.T) {
	for _, test := range needs {
		if test.model == "Geometry" || test.model == "Fragment" { // they lack their execution modes
			continue
		}
		t.Run(test.name, func(t *testing.T) {
			m := test.parse()
			Prune(m)
			data, err := m.Encode()
			if err != nil {
				t.Fatal(err)
			}
			testenv.RunPeer(t, data, "spirv-val", "-")
		})
	}
}

func TestKernelsGetTheirOwnAlternatives(t *testing.T) {
	m := asm.MustParse(`; Version: 1.0
		OpEntryPoint Kernel %main "k" %h = OpTypeFloat 16 %u = OpTypeInt 32 0 %v = OpTypeVector %u 8
		%void = OpTypeVoid %im = OpTypeImage %void 2D 0 0 0 0 Unknown ReadWrite`)
	Declare(m)
	if want := sorted("Kernel Addresses Float16Buffer Vector16 ImageBasic ImageReadWrite"); declarations(m) != want {
		t.Errorf("got %q, want %q", declarations(m), want)
	}
}

func TestInterfaceFollowsTheCallTreeAndTheVersion(t *testing.T) {
	for version, want := range map[string]string{"1.3": "%listed %in", "1.4": "%listed %old %in %private"} {
		m := asm.MustParse("; Version: " + version + `
			OpEntryPoint Vertex %main "main" %listed %old %gone
			OpName %listed "listed" OpName %in "in" OpName %private "private" OpName %old "old"` + "\n" + prelude + `
			%pi = OpTypePointer Input %uint %pp = OpTypePointer Private %uint
			%listed = OpVariable %pi Input %in = OpVariable %pi Input %other = OpVariable %pi Input
			%private = OpVariable %pp Private %old = OpVariable %pp Private
			%main = OpFunction %void None %fn %l1 = OpLabel %c = OpFunctionCall %void %called OpReturn OpFunctionEnd
			%called = OpFunction %void None %fn %l2 = OpLabel OpCopyMemory %in %private OpCopyMemory %private %in OpReturn OpFunctionEnd
			%uncalled = OpFunction %void None %fn %l3 = OpLabel %x = OpLoad %uint %other OpReturn OpFunctionEnd`)
		Declare(m)
		if got := asm.Format(m, m.Sections[ir.EntryPoints][0]); !strings.HasSuffix(got, `"main" `+want) {
			t.Errorf("%s: got %s, want %s", version, got, want)
		}
	}
}

func TestPruneDropsOnlyWhatItCanJudge(t *testing.T) {
	declared := `OpCapability Shader OpCapability Int64Atomics OpCapability Float64 OpCapability PhysicalStorageBufferAddresses OpCapability Linkage
		OpExtension "SPV_KHR_physical_storage_buffer" OpExtension "SPV_KHR_non_semantic_info" OpExtension "SPV_XYZ_unknown"
		%set = OpExtInstImport "NonSemantic.DebugPrintf" OpMemoryModel PhysicalStorageBuffer64 GLSL450`
	m := shader{declared: declared, globals: "%long = OpTypeInt 64 0"}.parse()
	if Prune(m); declarations(m) != sorted("Int64 Linkage XYZ_unknown") || len(m.Sections[ir.Imports]) != 0 {
		t.Errorf("got %q and %d imports", declarations(m), len(m.Sections[ir.Imports]))
	}
	if m.Capability(grammar.CapabilityFloat64); !strings.Contains(declarations(m), "Float64") {
		t.Error("what was dropped cannot be declared again")
	}

	m = shader{declared: declared}.parse()
	before := declarations(m)
	m.Add(60000, 0)
	if Prune(m); declarations(m) != before {
		t.Errorf("beside an unknown instruction, got %q", declarations(m))
	}
}

// typical has the mix of an unoptimized shader, in 250 instructions.
func typical() *ir.Module {
	s := buffer("Uniform", "Block", "OpTypeVector %float 3")
	s.declared = `%glsl = OpExtInstImport "GLSL.std.450"`
	s.globals += " %local = OpTypePointer Function %t"
	for i := range 30 {
		n := string(rune('a'+i%26)) + string(rune('a'+i/26))
		s.notes += strings.ReplaceAll(` OpDecorate %y# RelaxedPrecision`, "#", n)
		s.body += strings.ReplaceAll(` %v# = OpVariable %local Function %p# = OpAccessChain %member %buffer %0 %x# = OpLoad %t %p#
			%y# = OpFMul %t %x# %x# %z# = OpExtInst %t %glsl Normalize %y# OpStore %v# %z#`, "#", n)
	}
	return s.parse()
}

func TestDeclareAllocatesNothingOnceWarm(t *testing.T) {
	var d Deriver
	m := typical()
	if allocations := testing.AllocsPerRun(5, func() { d.Declare(m) }); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkDeclare(b *testing.B) {
	var d Deriver
	m := typical()
	for b.Loop() {
		d.Declare(m)
	}
	b.ReportMetric(float64(m.Len()), "instructions")
}
