package spirv_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/internal/dev/testenv"
	"github.com/goshade/goshade/spirv"
)

func glslc(t *testing.T, path string) *spirv.Module {
	t.Helper()
	module, err := spirv.Decode(testenv.RunPeer(t, nil, "glslc", "--target-env=vulkan1.2", path, "-o", "-"))
	if err != nil {
		t.Fatal(err)
	}
	return module
}

func describe(t *testing.T, module *spirv.Module, entry string) *spirv.Reflection {
	t.Helper()
	r, err := module.Reflect(&spirv.ReflectOptions{Entry: entry})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func wantLines(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestReflectionOfEveryKindOfResource(t *testing.T) {
	r := describe(t, glslc(t, "testdata/resources.comp"), "")
	var got []string
	for _, d := range r.Descriptors {
		got = append(got, fmt.Sprint(d.Set, d.Binding, " ", d.Name, " ", d.DescriptorType, " ", d.Type.Name, " ", d.Count.Value, d.Used, d.ReadOnly, d.WriteOnly))
	}
	for _, c := range r.SpecConstants {
		got = append(got, fmt.Sprintf("%d %s %s %s %#x", c.ID, c.Type.Name, c.Name, c.Default, c.DefaultBits))
	}
	wantLines(t, got,
		"0 0 inputs STORAGE_BUFFER Input 2 true true false",
		"0 1 Sized STORAGE_BUFFER Sized 1 true false false",
		"1 2 scene UNIFORM_BUFFER Scene 1 false false false",
		"2 0 shadows COMBINED_IMAGE_SAMPLER sampler2DArrayShadow 0 true false false",
		"2 1 volume SAMPLED_IMAGE texture3D 1 false false false",
		"2 2 filtering SAMPLER sampler 1 false false false",
		"2 3 counts STORAGE_IMAGE uimage2D 1 false false true",
		"2 4 table UNIFORM_TEXEL_BUFFER samplerBuffer 1 false false false",
		"2 5 texels STORAGE_TEXEL_BUFFER imageBuffer 1 false false false",
		"2 6 world ACCELERATION_STRUCTURE_KHR accelerationStructureEXT 1 false false false",
		"0 int count 3 0x3", "1 float scale 0.1 0x3dcccccd", "2 bool fast true 0x1", "3 uint  1 0x1")

	if size := r.EntryPoints[0].WorkgroupSize; *size[0].SpecID != 3 || size[1] != (spirv.Extent{Value: 4}) {
		t.Errorf("the workgroup size is %+v", size)
	}
	if sized := r.Descriptors[1].Type; sized.Size != 24 || sized.Members[0].Type.Length != (spirv.Extent{Value: 6, Specialized: true}) {
		t.Errorf("an array sized by an expression is %+v", sized.Members[0].Type)
	}
	if node := r.Pointees[*r.PushConstants[0].Type.Members[0].Type.Pointee]; node.Size != 12 || r.Pointees[*node.Members[0].Type.Pointee] != node {
		t.Errorf("the linked list's node is %+v", node)
	}
	var again spirv.Reflection
	text, _ := json.Marshal(r)
	if err := json.Unmarshal(text, &again); err != nil || !reflect.DeepEqual(again.Descriptors[2], r.Descriptors[2]) {
		t.Errorf("JSON does not give the values back: %v", err)
	}
}

// crossItem is a resource, a struct or a member, as spirv-cross --reflect describes it.
type crossItem struct {
	Name, Type                     string
	Set, Binding, Location, Offset uint32
	BlockSize                      uint64 `json:"block_size"`
	ArrayStride                    uint32 `json:"array_stride"`
	MatrixStride                   uint32 `json:"matrix_stride"`
	RowMajor                       bool   `json:"row_major"`
	Pointer                        bool   `json:"physical_pointer"`
	Members                        []crossItem
}

type crossReflection struct {
	Types                                  map[string]crossItem
	Inputs, Outputs, UBOs, SSBOs, Textures []crossItem
	PushConstants                          []crossItem `json:"push_constants"`
}

func (c *crossReflection) compareLayout(t *testing.T, theirType string, ours *spirv.DataType) {
	t.Helper()
	members := c.Types[theirType].Members
	if len(members) != len(ours.Members) {
		t.Fatalf("%s has %d members, want %d", ours.Name, len(ours.Members), len(members))
	}
	for i, want := range members {
		member := ours.Members[i]
		got, inner := crossItem{Name: member.Name, Type: want.Type, Offset: member.Offset}, member.Type
		if inner.Kind == spirv.KindArray {
			got.ArrayStride = inner.Stride
		}
		for inner.Kind == spirv.KindArray {
			inner = inner.Element
		}
		got.MatrixStride, got.RowMajor, got.Pointer = inner.Stride, inner.RowMajor, inner.Kind == spirv.KindPointer
		if inner.Kind == spirv.KindStruct {
			c.compareLayout(t, want.Type, inner)
		} else if !got.Pointer {
			got.Type = inner.Name
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("in %s: got %+v, want %+v", ours.Name, got, want)
		}
	}
}

func compareWithSpirvCross(t *testing.T, module *spirv.Module) {
	command := exec.Command(testenv.Tool(t, "spirv-cross"), "-", "--reflect")
	command.Stdin = strings.NewReader(string(encode(t, module)))
	text, err := command.Output()
	var theirs crossReflection
	if err != nil || json.Unmarshal(text, &theirs) != nil {
		t.Fatalf("spirv-cross: %v\n%s", err, text)
	}
	ours := describe(t, module, "")
	for _, want := range slices.Concat(theirs.UBOs, theirs.SSBOs, theirs.Textures) {
		i := slices.IndexFunc(ours.Descriptors, func(d spirv.Descriptor) bool {
			return d.Set == want.Set && d.Binding == want.Binding && (d.Name == want.Name || d.Type.Name == want.Name)
		})
		if i < 0 {
			t.Fatalf("%+v is missing", want)
		}
		theirs.compareLayout(t, want.Type, ours.Descriptors[i].Type)
		if got := ours.Descriptors[i].Type; got.Size != want.BlockSize && want.Name != "Sized" { // whose length spirv-cross does not work out
			t.Errorf("%s has %d bytes, want %d", want.Name, got.Size, want.BlockSize)
		}
	}
	for i, want := range theirs.PushConstants {
		theirs.compareLayout(t, want.Type, ours.PushConstants[i].Type)
	}
	for _, want := range slices.Concat(theirs.Inputs, theirs.Outputs) {
		if !slices.ContainsFunc(slices.Concat(ours.EntryPoints[0].Inputs, ours.EntryPoints[0].Outputs), func(v spirv.Variable) bool {
			return (v.Name == want.Name || strings.HasPrefix(v.Type.Name, want.Name)) && (v.Location == nil || *v.Location == want.Location)
		}) {
			t.Errorf("%+v is missing", want)
		}
	}
}

func TestReflectionAgreesWithSpirvCross(t *testing.T) {
	paths, _ := filepath.Glob("../examples/glsl/lit.*")
	for _, path := range append(paths, "testdata/resources.comp") {
		t.Run(filepath.Base(path), func(t *testing.T) { compareWithSpirvCross(t, glslc(t, path)) })
	}
}

func TestUseIsJudgedByTheChosenEntryPoint(t *testing.T) {
	b := spirv.NewBuilder(spirv.Version1_4)
	for i, name := range []string{"first", "second"} {
		block := b.TypeStruct(b.TypeFloat(32)).Decorate(spirv.DecorationBlock()).
			DecorateMember(0, spirv.DecorationOffset(0))
		v := b.Var(spirv.StorageClassUniform, block).Decorate(spirv.DecorationBinding(uint32(i)))
		b.EntryPoint(spirv.ExecutionModelVertex, b.Func(b.TypeVoid()).Define(func([]spirv.Value) { v.Load() }), name)
	}
	module := finish(t, b)
	r := describe(t, module, "second")
	if len(r.EntryPoints) != 1 || r.Descriptors[0].Used || !r.Descriptors[1].Used {
		t.Errorf("got %+v", r)
	}
	if _, err := module.Reflect(&spirv.ReflectOptions{Entry: "third"}); err == nil {
		t.Error("an unknown entry point is no error")
	}
}

func TestEndlessTypesAreRefused(t *testing.T) {
	doubling := "%s0 = OpTypeFloat 32\n"
	for i := range 60 {
		doubling += fmt.Sprintf("%%s%d = OpTypeStruct %%s%d %%s%[2]d\n", i+1, i)
	}
	for _, types := range []string{"%s60 = OpTypeStruct %s60 %s60\n", doubling} {
		module := assemble(t, types+"%p = OpTypePointer Uniform %s60 %v = OpVariable %p Uniform")
		if _, err := module.Reflect(nil); err == nil {
			t.Errorf("no error for %.40s", types)
		}
	}
}

func TestReflectionSurvivesDamagedModules(t *testing.T) {
	binaries, random, described := examples(t), rand.New(rand.NewPCG(1, 2)), 0
	const headerWords = 5
	for range 5000 {
		data := slices.Clone(binaries[random.IntN(len(binaries))])
		for range 1 + random.IntN(3) {
			data[4*(headerWords+random.IntN(len(data)/4-headerWords))] = byte(random.IntN(64))
		}
		if module, err := spirv.Decode(data); err == nil {
			if _, err := module.Reflect(nil); err == nil {
				described++
			}
		}
	}
	if described == 0 {
		t.Error("no module was described")
	}
}

func TestFeaturesThatNoCapabilityShows(t *testing.T) {
	for _, row := range []struct{ name, source, feature string }{
		{"a.frag", `#extension GL_EXT_texture_offset_non_const : require
			layout(binding = 0) uniform sampler2D s; layout(location = 0) flat in ivec2 by; layout(location = 0) out vec4 o;
			void main() { o = textureOffset(s, vec2(0), by); }`, "maintenance8"},
		{"a.comp", `#extension GL_EXT_shared_memory_block : require
			#extension GL_EXT_scalar_block_layout : require
			layout(scalar) shared S { float a; vec3 b[2]; };
			void main() { b[1].x = 1.0; }`, "workgroupMemoryExplicitLayoutScalarBlockLayout"},
		{"a.task", `#extension GL_EXT_mesh_shader : require
			#extension GL_EXT_shader_atomic_float : require
			taskPayloadSharedEXT float sum;
			void main() { atomicAdd(sum, 1.0); EmitMeshTasksEXT(1, 1, 1); }`, "shaderSharedFloat32AtomicAdd"},
	} {
		result, err := goshade.Compile(t.Context(), row.name, []byte("#version 460\n"+row.source), &goshade.Options{TargetEnv: "vulkan1.2"})
		if err != nil {
			t.Fatal(err)
		}
		if r, err := result.Module.Reflect(nil); err != nil || !slices.Contains(r.VulkanFeatures, row.feature) {
			t.Errorf("%s is not among the features of %+v (%v)", row.feature, r, err)
		}
	}
}
