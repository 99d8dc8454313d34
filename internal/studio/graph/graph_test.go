package graph_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/studio/graph"
	"github.com/goshade/goshade/run"
	"github.com/goshade/goshade/spirv"
)

const source = `#version 450
layout(location = 0) out vec4 color;
void main() {
	float half_ = gl_FragCoord.x;
	float sum = 0.0;
	for (int i = 0; i < 3; i++) {
		float part = half_ * 2.0;
		if (i == 1) continue;
		sum += part;
	}
	float early = half_ + 10.0;
	float late = half_ - 20.0;
	vec2 pair = vec2(early, late);
	color = vec4(pair, sum, 1.0);
}`

// function is main as a user edits it.
type function struct {
	*testing.T
	m *ir.Module
}

func open(t *testing.T) *function {
	result, err := goshade.Compile(t.Context(), "a.frag", []byte(source), &goshade.Options{Debug: true})
	if err != nil {
		t.Fatal(err)
	}
	m := (*ir.Handle)(result.Module).Module()
	m.TakeLines()
	return &function{t, graph.Prepare(m)}
}

func (f *function) view() *graph.View {
	view, err := graph.Of(f.m, 0)
	if err != nil {
		f.Fatal(err)
	}
	return view
}

func nodesOf(items []graph.Item) (nodes []*graph.Node) {
	for _, item := range items {
		if item.Node != nil {
			nodes = append(nodes, item.Node)
		}
		for _, frame := range item.Frames {
			nodes = append(nodes, nodesOf(frame.Items)...)
		}
	}
	return nodes
}

func (f *function) node(name string) ir.ID {
	nodes := nodesOf(f.view().Items)
	return nodes[slices.IndexFunc(nodes, func(n *graph.Node) bool { return n.Name == name })].ID
}

func (f *function) apply(edit graph.Edit) (node ir.ID) {
	f.Helper()
	m, node, err := graph.Apply(f.m, edit)
	if err != nil {
		f.Fatal(err)
	}
	f.m = m
	return node
}

func (f *function) wantColor(want ...float32) {
	f.Helper()
	var got []float32
	result, err := run.CPU().Run(f.Context(), run.Job{Module: (*spirv.Module)(f.m.Handle())})
	if err == nil {
		err = result.Read("color", &got)
	}
	if err != nil || !slices.Equal(got, want) {
		f.Errorf("the colour is %v (%v), want %v", got, err, want)
	}
}

func TestBranchesAndLoopsAreNestedFrames(t *testing.T) {
	var outline func(items []graph.Item) string
	outline = func(items []graph.Item) (text string) {
		for _, item := range items {
			for _, frame := range item.Frames {
				text += frame.Title + "{" + outline(frame.Items) + "}"
			}
		}
		return text
	}
	if got := outline(open(t).view().Items); !strings.HasPrefix(got, "loop{") || !strings.Contains(got, "break{}") || !strings.Contains(got, "continue{}") {
		t.Error(got)
	}
}

func TestEditsChangeWhatIsComputed(t *testing.T) {
	f := open(t)
	f.wantColor(10.5, -19.5, 2, 1)
	f.apply(graph.Edit{Action: "set", Node: f.node("part"), Input: 1, Numbers: "4"})
	f.wantColor(10.5, -19.5, 4, 1)
	f.apply(graph.Edit{Action: "connect", Node: f.node("early"), Source: f.node("late")}) // against the order of the source
	f.wantColor(-9.5, -19.5, 4, 1)
	added := f.apply(graph.Edit{Action: "add", Node: f.node("late"), Operator: "abs"})
	f.apply(graph.Edit{Action: "connect", Node: f.node("part"), Source: added}) // from after the loop into it
	f.wantColor(-9.5, -19.5, 156, 1)
	f.apply(graph.Edit{Action: "delete", Node: f.node("late")})
	f.wantColor(10.5, 0.5, 4, 1)
}

func TestWrongEditsAreRefusedWithTheReason(t *testing.T) {
	f := open(t)
	for want, edit := range map[string]graph.Edit{
		"takes float, but the value is vec2": {Action: "connect", Node: f.node("early"), Source: f.node("pair")},
		"depends on this node":               {Action: "connect", Node: f.node("early"), Source: f.node("early")},
		`"x" is not a float`:                 {Action: "set", Node: f.node("early"), Numbers: "x"},
		"no such input":                      {Action: "set", Node: f.node("early"), Input: 2, Numbers: "1"},
		"no such node":                       {Action: "delete", Node: 1 << 30},
	} {
		if _, _, err := graph.Apply(f.m, edit); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gives %v, want %q", edit, err, want)
		}
	}
}

func TestAnyEditsLeaveAValidModule(t *testing.T) {
	f, random, made := open(t), rand.New(rand.NewPCG(1, 2)), map[string]int{}
	for range 600 {
		view := f.view()
		nodes := nodesOf(view.Items)
		edit := graph.Edit{
			Action: []string{"set", "connect", "connect", "connect", "add", "delete"}[random.IntN(6)], Input: random.IntN(2), Numbers: "3",
			Node: nodes[random.IntN(len(nodes))].ID, Source: nodes[random.IntN(len(nodes))].ID, Operator: view.Operators[random.IntN(len(view.Operators))],
		}
		m, _, err := graph.Apply(f.m, edit)
		if err != nil {
			if edit.Action == "add" {
				t.Errorf("%+v: %v", edit, err)
			}
			continue
		}
		if err := (*spirv.Module)(m.Handle()).Validate(&spirv.ValidateOptions{TargetEnv: "vulkan1.1"}); err != nil {
			t.Fatalf("%+v: %v", edit, err)
		}
		f.m = m
		made[edit.Action]++
	}
	if len(made) != 4 {
		t.Errorf("the edits made are %v", made)
	}
}

func TestAWireMovesNothingPastAWrite(t *testing.T) {
	for _, late := range [...]string{"OpLoad %float %stored", "OpExtInst %float %glsl Modf %five %stored"} {
		module, err := spirv.Assemble(`OpCapability Shader
			%glsl = OpExtInstImport "GLSL.std.450"
			OpMemoryModel Logical GLSL450
			OpEntryPoint Fragment %main "main"
			OpExecutionMode %main OriginUpperLeft
			OpName %early "early" OpName %late "late"
			OpDecorate %B BufferBlock OpMemberDecorate %B 0 Offset 0 OpDecorate %b DescriptorSet 0 OpDecorate %b Binding 0
			%void = OpTypeVoid %fn = OpTypeFunction %void %float = OpTypeFloat 32 %int = OpTypeInt 32 1
			%zero = OpConstant %int 0 %five = OpConstant %float 5
			%B = OpTypeStruct %float %toB = OpTypePointer Uniform %B %toFloat = OpTypePointer Uniform %float
			%b = OpVariable %toB Uniform
			%main = OpFunction %void None %fn %entry = OpLabel
			%stored = OpAccessChain %toFloat %b %zero
			%early = OpFNegate %float %five
			OpStore %stored %early
			%late = `+late+`
			OpReturn OpFunctionEnd`, &spirv.AssembleOptions{Version: spirv.Version1_0})
		if err != nil {
			t.Fatal(err)
		}
		f := &function{t, (*ir.Handle)(module).Module()}
		_, _, err = graph.Apply(f.m, graph.Edit{Action: "connect", Node: f.node("early"), Source: f.node("late")})
		if err == nil || !strings.Contains(err.Error(), "not known there") {
			t.Errorf("%s: got %v", late, err)
		}
	}
}
