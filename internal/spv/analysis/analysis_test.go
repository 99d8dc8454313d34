package analysis_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/spirv"
)

const head = `OpCapability Shader
OpMemoryModel Logical GLSL450
`

const scalars = `%void = OpTypeVoid
%fn = OpTypeFunction %void
%uint = OpTypeInt 32 0
%float = OpTypeFloat 32
%two = OpConstant %uint 2
%k = OpSpecConstant %uint 3
`

// describe assembles a module, in which the ids of the given names can then be looked up.
func describe(t *testing.T, modes, notes, rest string, overrides ...analysis.Override) (*analysis.Info, map[string]ir.ID) {
	t.Helper()
	var names strings.Builder
	for _, match := range regexp.MustCompile(`%(\w+) =`).FindAllStringSubmatch(scalars+rest, -1) {
		fmt.Fprintf(&names, "OpName %%%s %q\n", match[1], match[1])
	}
	public, err := spirv.Assemble(head+modes+"\n"+names.String()+"OpDecorate %k SpecId 7\n"+notes+"\n"+scalars+rest, nil)
	if err != nil {
		t.Fatal(err)
	}
	m, ids := (*ir.Handle)(public).Module(), map[string]ir.ID{}
	for _, id := range m.Sections[ir.Names] {
		ids[m.Text(id, 1)] = m.Arg(id, 0)
	}
	return analysis.New(m, overrides...), ids
}

func TestConstantsFollowSpecializationThroughComposites(t *testing.T) {
	const constants = `%pair = OpTypeArray %uint %two
%many = OpConstant %uint 100000000
%huge = OpTypeArray %uint %many
%old = OpConstantComposite %pair %two %two
%new = OpSpecConstantOp %pair CompositeInsert %k %old 1
%n = OpSpecConstantOp %uint CompositeExtract %new 1
%product = OpSpecConstantOp %uint IMul %n %two
%zeros = OpConstantNull %huge
%zero = OpSpecConstantOp %uint CompositeExtract %zeros 99
%outside = OpSpecConstantOp %uint CompositeExtract %new 2
%itself = OpSpecConstantOp %uint IAdd %itself %two`
	a, ids := describe(t, "", "", constants, analysis.Override{SpecID: 7, Bits: 5})
	for name, want := range map[string][]uint64{"new": {2, 5}, "product": {10}, "zero": {0}, "zeros": nil, "outside": nil, "itself": nil} {
		if got := a.Value(ids[name]); !slices.Equal(got, want) {
			t.Errorf("%s = %v, want %v", name, got, want)
		}
	}
}

func TestMembersCarryTheirMatrixLayout(t *testing.T) {
	a, ids := describe(t, "", `OpMemberDecorate %S 0 Offset 0 OpMemberDecorate %S 0 MatrixStride 16 OpMemberDecorate %S 0 RowMajor
OpMemberDecorate %S 1 Offset 48 OpDecorate %list ArrayStride 16`, `%vec3 = OpTypeVector %float 3
%mat = OpTypeMatrix %vec3 2
%list = OpTypeArray %float %k
%S = OpTypeStruct %mat %list`)
	s := a.Type(ids["S"])
	var offsets []int
	for offset := range s.Leaves() {
		offsets = append(offsets, offset)
	}
	if want := []int{0, 16, 32, 4, 20, 36, 48, 64, 80}; !slices.Equal(offsets, want) || s.Size != 84 || s.Declared.Size != 96 {
		t.Errorf("offsets %v, size %d, declared size %d; want %v, 84, 96", offsets, s.Size, s.Declared.Size, want)
	}
	if length := s.Members[1].Declared.Length; length.Value != 3 || !length.Specialized || length.SpecID.Value != 7 {
		t.Errorf("the array's length is %+v", length)
	}
	if plain := a.Type(ids["mat"]); plain.Stride != 12 || plain.Declared.Stride != 0 {
		t.Errorf("the matrix outside the struct has strides %d and %d, want 12 and 0", plain.Stride, plain.Declared.Stride)
	}
}

func TestTypeThatHoldsItselfIsAnError(t *testing.T) {
	a, ids := describe(t, "", "", "%S = OpTypeStruct %S %S")
	if a.Type(ids["S"]); a.Err() == nil {
		t.Error("no error")
	}
}

func TestBuiltInOverridesLocalSize(t *testing.T) {
	const modes, main = `OpEntryPoint GLCompute %main "main" OpExecutionMode %main LocalSize 8 4 1`, `%uvec3 = OpTypeVector %uint 3
%size = OpSpecConstantComposite %uvec3 %k %two %two
%main = OpFunction %void None %fn %l = OpLabel OpReturn OpFunctionEnd`
	for notes, want := range map[string][3]uint64{"": {8, 4, 1}, "OpDecorate %size BuiltIn WorkgroupSize": {3, 2, 2}} {
		a, _ := describe(t, modes, notes, main)
		size, _ := a.WorkgroupSize(analysis.EntryPoints(a.Module)[0])
		if got := [3]uint64{size[0].Value, size[1].Value, size[2].Value}; got != want {
			t.Errorf("with %q the size is %v, want %v", notes, got, want)
		}
	}
}

func TestReachFollowsCalls(t *testing.T) {
	a, ids := describe(t, "", "", `%p = OpTypePointer Private %uint
%used = OpVariable %p Private
%unused = OpVariable %p Private
%main = OpFunction %void None %fn %l1 = OpLabel %c1 = OpFunctionCall %void %leaf %c2 = OpFunctionCall %void %middle OpReturn OpFunctionEnd
%middle = OpFunction %void None %fn %l2 = OpLabel %c3 = OpFunctionCall %void %leaf OpReturn OpFunctionEnd
%leaf = OpFunction %void None %fn %l3 = OpLabel OpStore %used %two OpStore %used %k OpReturn OpFunctionEnd
%other = OpFunction %void None %fn %l4 = OpLabel OpStore %unused %two OpReturn OpFunctionEnd`)
	var g analysis.CallGraph
	for range 2 { // the second time in used memory
		g.Build(a.Module)
		if got, want := g.Reach(ids["main"]), []ir.ID{ids["main"], ids["leaf"], ids["middle"], ids["used"]}; !slices.Equal(got, want) || g.Reached(ids["unused"]) {
			t.Errorf("main reaches %v, want %v", got, want)
		}
		var order []ir.ID
		for _, f := range g.CalleesFirst(ids["main"]) {
			order = append(order, f.ID)
		}
		if want := []ir.ID{ids["leaf"], ids["middle"], ids["main"]}; !slices.Equal(order, want) {
			t.Errorf("the order is %v, want %v", order, want)
		}
	}
}
