package dropin

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/internal/dev/randglsl"
	"github.com/goshade/goshade/internal/dev/testenv"
	"github.com/goshade/goshade/run"
)

var (
	programs  = flag.Uint64("programs", 0, "how many random programs to run through each target's own compiler")
	firstSeed = flag.Uint64("seed", 0, "the seed of the first")
)

// selfChecking returns a random program that makes its own inputs, with the words that the interpreter expects of it.
func selfChecking(t *testing.T, seed uint64) string {
	source := strings.Replace(randglsl.Program(seed), "void main(", "void program(", 1) + "void main() {\n"
	random := rand.New(rand.NewPCG(seed, 1))
	for i := range randglsl.Inputs {
		source += fmt.Sprintf("inputs[%d] = zero + %du;\n", i, random.Uint32()>>(seed%3/2*29))
	}
	source += "program();\n}\n"
	compiled, err := goshade.Compile(t.Context(), "random.comp", []byte(source), nil)
	if err != nil {
		t.Fatal(err)
	}
	words := make([]uint32, randglsl.Words)
	result, err := run.CPU().Run(t.Context(), run.Job{Module: compiled.Module, Bind: map[string]any{"words": words}})
	if err == nil {
		err = result.Read("words", &words)
	}
	if err != nil {
		t.Fatal(err)
	}
	return "// expect: " + strings.Trim(fmt.Sprintf("%#x", words), "[]") + "\n" + source
}

func TestRandomProgramsMeanTheSameInEveryTarget(t *testing.T) {
	if *programs == 0 {
		t.Skip("slow, as it starts each target's compiler; ask for it with -programs")
	}
	plain, optimized := t.TempDir(), t.TempDir()
	for seed := *firstSeed; seed < *firstSeed+*programs; seed++ {
		putFile(t, filepath.Join([]string{plain, optimized}[seed%2], fmt.Sprint(seed, ".comp")), selfChecking(t, seed))
	}
	for _, target := range []string{"glsl", "glsl430", "essl310", "hlsl50", "hlsl60", "msl", "wgsl"} {
		t.Run(target, func(t *testing.T) {
			for _, args := range [][]string{{plain}, {"-O", optimized}} {
				command := exec.Command(testenv.Tool(t, "python3"), testenv.Shared(t, "tools/cases"), "--bin", filepath.Join(tools, "goshade"), "--via", target)
				command.Args = append(command.Args, args...)
				output, err := command.CombinedOutput()
				if t.Logf("%s", output); err != nil {
					t.Error(err)
				}
			}
		})
	}
}

func TestSpirvCrossGivesTheSlotsThatItsPeerDoes(t *testing.T) {
	module := filepath.Join(t.TempDir(), "a.spv")
	putFile(t, module, string(testenv.RunPeer(t, []byte(`#version 450
		layout(binding = 7) uniform sampler2D late; layout(binding = 5) uniform B { float b; } light;
		layout(push_constant) uniform P { float p; } push; layout(binding = 3) uniform sampler2D early;
		layout(binding = 1) buffer A { float a; } data; layout(binding = 2) uniform sampler2D unused;
		layout(location = 0) out vec4 color;
		void main() { color = texture(late, vec2(light.b)) + vec4(data.a) + texture(early, vec2(push.p)); }`),
		"glslc", "-fshader-stage=frag", "-", "-o", "-")))
	for _, c := range []struct{ flags, slot string }{
		{"--msl --msl-version 20100", `(\w+) \[\[((?:buffer|texture)\(\d+\))`},
		{"--msl --msl-decoration-binding", `(late|early|light|data) \[\[((?:buffer|texture)\(\d+\))`},
		{"--hlsl --shader-model 50", `(late|early|data) : register\((\w+)`},
	} {
		var slots [2][]string
		for i, program := range [...]string{filepath.Join(tools, "spirv-cross"), testenv.Tool(t, "spirv-cross")} {
			text, err := exec.Command(program, append(strings.Fields(c.flags), module)...).CombinedOutput()
			if err != nil {
				t.Fatalf("%s %s: %v\n%s", program, c.flags, err, text)
			}
			slots[i] = slices.Sorted(slices.Values(regexp.MustCompile(c.slot).FindAllString(string(text), -1)))
		}
		if len(slots[0]) < 3 || !slices.Equal(slots[0], slots[1]) {
			t.Errorf("%s gives %q, want %q", c.flags, slots[0], slots[1])
		}
	}
}
