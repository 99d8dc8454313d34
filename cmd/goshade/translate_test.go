package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/goshade/goshade/internal/dev/testenv"
	"github.com/goshade/goshade/translate/host"
)

const texturedShader = `#version 450
layout(set = 1, binding = 2) uniform sampler2D picture;
layout(push_constant) uniform Push { vec2 at; } push;
layout(location = 0) out vec4 color;
void main() {
    color = texture(picture, push.at);
}`

func TestTranslateWritesTheTextAndItsMap(t *testing.T) {
	inFolder(t, map[string]string{"a.frag": texturedShader})
	succeed(t, "translate", "a.frag", "-g", "-o", "a.wgsl", "--map", "a.json", "--remap", "1.2=0.4,0.5", "--remap", "push=2.0", "--rename-entry", "paint")
	text := testenv.Contents(t, "a.wgsl")
	for _, want := range []string{"@group(0) @binding(5) var picture_sampler", "@group(2) @binding(0) var<uniform> push", "fn paint(", "// a.frag:6"} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from:\n%s", want, text)
		}
	}
	var listed host.Map
	if err := json.Unmarshal([]byte(testenv.Contents(t, "a.json")), &listed); err != nil {
		t.Fatal(err)
	}
	if r := listed.Resources; listed.Entry.Name != "paint" || len(r) != 3 || r[0].Name != "picture" || r[0].Binding != 2 || r[0].Slot.Index != 4 {
		t.Errorf("the map is %+v", listed)
	}
}

func TestTranslateRefusesWhatItCannotDo(t *testing.T) {
	inFolder(t, map[string]string{"a.frag": texturedShader, "b.frag": "#version 450\nlayout(location = 0) out vec4 c;\nvoid main() { c = vec4(gl_PointCoord.x); }"})
	refuse(t, "name a target", "translate", "a.frag")
	refuse(t, "did you mean hlsl60", "translate", "--to", "hlsl6", "a.frag")
	refuse(t, "not of a form", "translate", "--to", "wgsl", "--remap", "1.2", "a.frag")
	refuse(t, "cannot be the name", "translate", "--to", "wgsl", "--rename-entry", "a(){}fn b", "a.frag")
	refuse(t, "the same file", "translate", "a.frag", "-o", "a.wgsl", "--map", "./a.wgsl")
	refuse(t, "wgsl cannot express the built-in variable PointCoord", "translate", "--to", "wgsl", "b.frag")
	refuse(t, "a.frag", "translate", "--to", "wgsl", "a.frag", "-o", "a.frag")
}

func TestOneVariablePassedTwiceIsNotCopied(t *testing.T) {
	inFolder(t, map[string]string{"a.spvasm": `OpCapability Shader
		OpMemoryModel Logical GLSL450
		OpEntryPoint Fragment %main "main" %out
		OpExecutionMode %main OriginUpperLeft
		OpName %both "both"
		OpDecorate %out Location 0
		%void = OpTypeVoid
		%float = OpTypeFloat 32
		%local = OpTypePointer Function %float
		%output = OpTypePointer Output %float
		%out = OpVariable %output Output
		%one = OpConstant %float 1
		%plain = OpTypeFunction %void
		%signature = OpTypeFunction %float %local %local
		%both = OpFunction %float None %signature
		%a = OpFunctionParameter %local
		%b = OpFunctionParameter %local
		%body = OpLabel
		OpStore %a %one
		%seen = OpLoad %float %b
		OpReturnValue %seen
		OpFunctionEnd
		%main = OpFunction %void None %plain
		%entry = OpLabel
		%x = OpVariable %local Function
		%result = OpFunctionCall %float %both %x %x
		OpStore %out %result
		OpReturn
		OpFunctionEnd`})
	for _, target := range []string{"glsl330", "hlsl50", "hlsl60", "wgsl"} {
		if text := succeed(t, "translate", "--to", target, "a.spvasm"); strings.Contains(text, "both(") {
			t.Errorf("%s still makes the call:\n%s", target, text)
		}
	}
}

func TestPreciseThatAVersionLacksIsAWarning(t *testing.T) {
	inFolder(t, map[string]string{"a.frag": "#version 450\nlayout(location = 0) out vec4 c;\nvoid main() { precise vec4 p = gl_FragCoord * 3.0; c = p + 1.0; }"})
	succeed(t, "translate", "--to", "essl300", "-w", "a.frag")
	refuse(t, "error: essl300 cannot express precise arithmetic", "translate", "--to", "essl300", "-Werror", "a.frag")
}
