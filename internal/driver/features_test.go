package driver_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/gosource"
)

func TestAFeatureThatIsNotAllowedIsAnErrorAtItsCause(t *testing.T) {
	const buffer = "layout(binding = 0) buffer B { float f; uint u; };"
	for _, row := range []struct{ name, extension, first, second, feature string }{
		{"a.comp", "", buffer, "void main() { f = float(double(f) * 0.1lf); }", "shaderFloat64"},
		{"a.comp", "EXT_shader_explicit_arithmetic_types", buffer, "void main() { u = uint(uint8_t(u) * uint8_t(u)); }", "shaderInt8"},
		{"a.comp", "EXT_shader_atomic_float", "shared float s;", "void main() { atomicAdd(s, 1.0); }", "shaderSharedFloat32AtomicAdd"},
		{"a.comp", "KHR_shader_subgroup_vote", buffer, "void main() { u = uint(subgroupAny(f > 0.0)); }", "VK_SUBGROUP_FEATURE_VOTE_BIT"},
		{"a.comp", "AMD_shader_trinary_minmax", buffer, "void main() { f = max3(f, 1.0, float(u)); }", "VK_AMD_shader_trinary_minmax"},
		{"a.comp", "EXT_scalar_block_layout", "void main();", "layout(scalar, binding = 0) buffer B { vec3 a[2]; }; void main() { a[1].x = 1.0; }", "scalarBlockLayout"},
		{"a.frag", "", "void main();", buffer + " void main() { f = 1.0; }", "fragmentStoresAndAtomics"},
		{"a.frag", "", "layout(location = 0) out int o;", "void main() { o = gl_SampleID; }", "sampleRateShading"},
		{"a.vert", "", "out gl_PerVertex { vec4 gl_Position; float gl_ClipDistance[1]; };", "void main() { gl_ClipDistance[0] = 1.0; }", "shaderClipDistance"},
	} {
		source := "#version 450\n"
		if row.extension != "" {
			source += "#extension GL_" + row.extension + " : require"
		}
		source += "\n" + row.first + "\n" + row.second
		compile := func(features ...string) (*goshade.Result, error) {
			return goshade.Compile(t.Context(), row.name, []byte(source), &goshade.Options{TargetEnv: "vulkan1.1", Features: append([]string{"samplerAnisotropy"}, features...)})
		}
		result, err := compile()
		if err == nil || len(result.Diagnostics) != 1 || result.Diagnostics[0].Line != 4 || !strings.Contains(err.Error(), row.feature) {
			t.Errorf("%s: got %v", row.feature, err)
		}
		if result, err = compile(row.feature); err != nil {
			t.Errorf("%s is allowed, but: %v", row.feature, err)
		} else if r, _ := result.Module.Reflect(nil); !slices.Equal(r.VulkanFeatures, []string{row.feature}) {
			t.Errorf("%s: reflection lists %v", row.feature, r.VulkanFeatures)
		}
	}
}

func TestFeaturesApplyToGoToo(t *testing.T) {
	const source = "package k\nimport \"github.com/goshade/goshade/gpu\"\ntype IO struct { V []uint32 `gpu:\"binding=0\"` }\n" +
		"//gpu:compute size=1\nfunc K(c gpu.Compute, io *IO) {\nio.V[0] = uint32(uint8(io.V[1]) + 1)\n}"
	_, err := gosource.Compile(t.Context(), "k.go", []byte(source), &gosource.Options{Features: []string{}})
	if err == nil || !strings.HasPrefix(err.Error(), "k.go:6:") || !strings.Contains(err.Error(), "shaderInt8") {
		t.Errorf("got %v", err)
	}
	if _, err := gosource.Compile(t.Context(), "k.go", []byte(source), &gosource.Options{Features: []string{"Int8"}}); err != nil {
		t.Error(err)
	}
	_, err = gosource.Compile(t.Context(), "k.go", []byte(source), &gosource.Options{Features: []string{"shaderint8"}})
	if err == nil || !strings.Contains(err.Error(), "did you mean 'shaderInt8'") {
		t.Errorf("got %v", err)
	}
}
