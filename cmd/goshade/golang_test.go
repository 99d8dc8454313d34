package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/goshade/goshade/internal/dev/testenv"
)

const twoKernels = `package main

import "github.com/goshade/goshade/gpu"

type IO struct {
	Out *float32 ` + "`gpu:\"binding=2\"`" + `
}

func half(x float32) float32

//gpu:compute size=1
func One(c gpu.Compute, io *IO) { *io.Out = 1 }

//gpu:compute size=8
func Halve(c gpu.Compute, io *IO) { *io.Out = half(*io.Out) }
`

func TestGoSourceCompilesLinksAndGenerates(t *testing.T) {
	inFolder(t, map[string]string{
		"k.go":       twoKernels,
		"lib/lib.go": "package lib\nfunc Half(x float32) float32 { return x / 2 }",
		"host/a.go":  "package renderer",
	})
	if text := succeed(t, "compile", "-S", "--entry", "One", "k.go", "-o", "-"); strings.Count(text, "OpEntryPoint") != 1 {
		t.Errorf("got:\n%s", text)
	}
	if got := succeed(t, "run", "--entry", "One", "k.go", "--bind", "Out=5"); !strings.Contains(got, ": 1") {
		t.Errorf("got %s", got)
	}
	refuse(t, "k.go:15:47: error: half has no body", "check", "k.go")
	refuse(t, "expected one of One, Halve", "compile", "--entry", "Other", "k.go")
	succeed(t, "compile", "--library", "lib", "-o", "lib.spv")
	refuse(t, "k.go:9:6: error: unresolved symbol: k.go imports float half(float), which is not in lib.spv", "compile", "--link", "lib.spv", "k.go")

	putFile(t, "k.go", strings.Replace(twoKernels, "func half", "//gpu:import Half\nfunc half", 1))
	if rule := succeed(t, "compile", "-M", "--link", "lib.spv", "k.go"); rule != "k.spv: k.go lib.spv\n" {
		t.Errorf("got the rule %q", rule)
	}
	succeed(t, "link", "k.go", "lib.spv", "-o", "linked.spv")
	succeed(t, "validate", "--target-env=vulkan1.0", "linked.spv")
	refuse(t, "defined twice: in lib.spv and in lib.spv", "link", "lib.spv", "lib.spv")
	refuse(t, "no library is linked", "link", "k.go")

	succeed(t, "gen", "--link", "lib", "k.go", "linked.spv", "-o", "host/shaders.go")
	text, _ := os.ReadFile("host/shaders.go")
	for _, want := range []string{"package renderer", "KOutBinding = 2", "KHalveWorkgroupSizeX = 8", "var LinkedSPIRV"} {
		if !strings.Contains(string(text), want) {
			t.Errorf("the bindings lack %q", want)
		}
	}
	refuse(t, "would replace the input", "gen", "--link", "lib", "k.go", "-o", "./k.go")
	refuse(t, "not a Go identifier", "gen", "--package", "a-b", "linked.spv")
}

func TestGLSLLinksTheNoiseExample(t *testing.T) {
	noise := filepath.Join(testenv.Root(t), "examples", "go", "noise")
	if text := succeed(t, "compile", "-S", "--link", noise, filepath.Join(noise, "grain.frag"), "-o", "-"); !strings.Contains(text, "SmoothStep") {
		t.Errorf("got:\n%s", text)
	}
}
