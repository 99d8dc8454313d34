package glsl_test

import (
	"fmt"
	"regexp"
	"slices"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/spirv"
)

const specializedKernel = `#version 460
#extension GL_EXT_long_vector : require
#extension GL_NV_cooperative_vector : require
layout(constant_id = 0) const int from = 2;
layout(constant_id = 1) const int to = 9;
layout(binding = 0) buffer Results { int o[4]; };
void main() {
	vector<int, from> v;
	for (int i = 0; i < from; i++) v[i] = 1 + i;
	%s r = %[1]s(%s);
	for (int i = 0; i < %d; i++) o[i] = int(%s);
}`

// The lengths are 2 and 9 by default, and 3 and 2 when run.
func TestConstructorsFollowSpecializedLengths(t *testing.T) {
	for _, c := range []struct {
		typ, arguments, component string
		want                      []int32
	}{
		{"ivec4", "v, ivec4(8)", "r[i]", []int32{1, 2, 3, 8}},
		{"mat2", "v, vec4(8)", "r[i / 2][i % 2]", []int32{1, 2, 3, 8}},
		{"vector<int, to>", "8, v", "r[i]", []int32{8, 1}},
		{"vector<int, to>", "ivec4(5, 6, 7, 8)", "r[i]", []int32{5, 6}},
		{"vector<float, from>", "mat2(5, 6, 7, 8)", "r[i]", []int32{5, 6, 7}},
		{"coopvecNV<int, from>", "v", "r[i]", []int32{1, 2, 3}},
	} {
		source := fmt.Sprintf(specializedKernel, c.typ, c.arguments, len(c.want), c.component)
		for _, options := range []goshade.Options{{TargetEnv: "vulkan1.3"}, {TargetEnv: "vulkan1.3", Optimize: goshade.ForSpeed}} {
			compiled, err := goshade.Compile(t.Context(), "test.comp", []byte(source), &options)
			if err != nil {
				t.Fatal(err)
			}
			if got := runKernel(t, withLengths(t, compiled.Module), false)[:len(c.want)]; !slices.Equal(got, c.want) {
				t.Errorf("%s(%s): got %v, want %v", c.typ, c.arguments, got, c.want)
			}
		}
	}
}

// withLengths specializes a module as a driver does, since the interpreter has only vectors of fixed length.
func withLengths(t *testing.T, m *spirv.Module) *spirv.Module {
	t.Helper()
	text := m.String()
	for name, length := range map[string]string{"from": "3", "to": "2"} {
		text = regexp.MustCompile(`(%`+name+` = OpSpecConstant %int) \d+`).ReplaceAllString(text, "$1 "+length)
		text = regexp.MustCompile(`OpTypeVectorIdEXT (\S+) %`+name).ReplaceAllString(text, "OpTypeVector $1 "+length)
	}
	m, err := spirv.Assemble(text, nil)
	if err != nil {
		t.Fatal(err)
	}
	return m
}
