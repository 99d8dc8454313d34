package main

import (
	"os"
	"strings"
	"testing"

	"github.com/goshade/goshade/internal/dev/testenv"
)

const tinyAssembly = `OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %40 "main"
OpExecutionMode %40 LocalSize 8 1 1
%void = OpTypeVoid
%fn = OpTypeFunction %void
%40 = OpFunction %void None %fn
%entry = OpLabel
OpReturn
OpFunctionEnd
`

func wantInOutput(t *testing.T, want string, args ...string) {
	t.Helper()
	if got := succeed(t, args...); !strings.Contains(got, want) {
		t.Errorf("goshade %v: %q is missing from\n%s", args, want, got)
	}
}

func TestAsAndDisAreInverses(t *testing.T) {
	inFolder(t, map[string]string{"a.spvasm": tinyAssembly, "bad.spvasm": "OpNop\n OpCapability Shadr"})
	succeed(t, "as", "--target-env=vulkan1.1", "--preserve-numeric-ids", "a.spvasm", "-o", "a.spv")
	wantInOutput(t, "; Version: 1.3", "dis", "a.spv")
	wantInOutput(t, "%40 = OpFunction %void", "dis", "a.spv")
	wantInOutput(t, "%40 = OpFunction %1 ", "dis", "--raw-id", "a.spv")
	wantInOutput(t, "\x1b[", "dis", "--color", "a.spv")
	refuse(t, `bad.spvasm:2:15: error: unknown Capability "Shadr"`, "as", "bad.spvasm")
}

func TestDisShowsWhatPrecedesTheDamage(t *testing.T) {
	inFolder(t, map[string]string{"a.spvasm": tinyAssembly})
	data := succeed(t, "as", "a.spvasm", "-o", "-")
	putFile(t, "cut.spv", data[:len(data)-12])
	got := invoke("", "dis", "cut.spv", "-o", "cut.spvasm")
	if got.status != statusRefused || !strings.Contains(got.stdout, "OpFunction") || !strings.Contains(got.stderr, "cut.spv: error: word 31") {
		t.Errorf("got %+v", got)
	}
	if _, err := os.Stat("cut.spvasm"); err == nil {
		t.Error("a failed run wrote a file")
	}
}

func TestReflectPrintsJSON(t *testing.T) {
	inFolder(t, map[string]string{"a.spvasm": tinyAssembly})
	wantInOutput(t, `"model": "GLCompute"`, "reflect", "a.spvasm")
	refuse(t, `no entry point named "other"`, "reflect", "--entry", "other", "a.spvasm")
}

func TestGraphFormatFollowsTheSuffix(t *testing.T) {
	inFolder(t, map[string]string{"a.spvasm": tinyAssembly})
	wantInOutput(t, "digraph {", "graph", "--entry", "%40", "a.spvasm")
	refuse(t, `unknown format "jpg"`, "graph", "a.spvasm", "-o", "a.jpg")
	refuse(t, `no function named "other"`, "graph", "--entry", "other", "a.spvasm")
	t.Run("without Graphviz", func(t *testing.T) {
		t.Setenv("PATH", "")
		refuse(t, "png output needs Graphviz", "graph", "a.spvasm", "-o", "a.png")
	})
	testenv.Tool(t, "dot")
	succeed(t, "graph", "a.spvasm", "-o", "a.svg")
	if picture, _ := os.ReadFile("a.svg"); !strings.Contains(string(picture), "OpReturn</text>") {
		t.Errorf("got %s", picture)
	}
}
