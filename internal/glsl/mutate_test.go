package glsl_test

import (
	"errors"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/internal/testenv"
)

var (
	mutants    = flag.Int("mutants", 3000, "how many mutated corpus shaders to compile")
	mutantSeed = flag.Uint64("mutant-seed", 1, "where their random numbers start")
	askPeer    = flag.Int("ask-peer", 40, "give one in this many accepted mutants to spirv-val")
)

var stages = []string{"frag", "comp", "vert", "geom", "tesc", "tese", "mesh", "task", "rgen", "rchit"}

func FuzzCompile(f *testing.F) {
	for _, m := range meanings {
		f.Add(kernelHead+m.globals+"\nvoid main() {"+m.body+"}", uint8(1), uint8(0))
	}
	for _, m := range slices.Concat(mistakes, mistakesInOpenGL) {
		f.Add(strings.Replace(complete(m.source), "@", "", 1), uint8(slices.Index(stages, m.stage)), uint8(3))
	}
	for _, m := range modules {
		f.Add(complete(m.source), uint8(slices.Index(stages, m.stage)), uint8(1))
	}
	variants := []goshade.Options{
		{AutoBindings: true, AutoLocations: true}, {TargetEnv: "vulkan1.3", Optimize: goshade.ForSpeed},
		{TargetEnv: "opengl"}, {Dialect: goshade.Relaxed}, {Dialect: goshade.PlainOpenGL},
	}
	f.Fuzz(func(t *testing.T, source string, stage, variant uint8) {
		options, compile := variants[int(variant)%len(variants)], goshade.Compile
		if options.Dialect == goshade.PlainOpenGL {
			compile = goshade.Check
		}
		if _, err := compile(t.Context(), "fuzz."+stages[int(stage)%len(stages)], []byte(source), &options); errors.Is(err, goshade.ErrInternal) {
			t.Fatal(err)
		}
	})
}

type corpusShader struct {
	path    string
	options goshade.Options
}

func corpus(t *testing.T) (shaders []corpusShader) {
	root := testenv.Shared(t, "corpus")
	target := regexp.MustCompile(`--target-env=(\S+)`)
	for _, set := range []string{"core.tsv", "full.tsv"} {
		manifest, err := os.ReadFile(filepath.Join(root, set))
		if err != nil {
			t.Fatal(err)
		}
		for _, row := range strings.Split(strings.TrimSpace(string(manifest)), "\n")[1:] {
			fields := strings.Split(row, "\t")
			shader := corpusShader{filepath.Join(root, fields[0]), goshade.Options{AutoBindings: true, AutoLocations: true}}
			if match := target.FindStringSubmatch(fields[1]); match != nil {
				shader.options.TargetEnv = match[1]
			}
			shaders = append(shaders, shader)
		}
	}
	return shaders
}

var (
	tokens = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/|#[^\n]*|\s+|[\w.]*\d[\w.]*|\w+|[-+*/<>=!&|^%]+|.`)
	// splices are tokens that a shader may lack, and that reach other rules.
	splices = strings.Fields(`flat const in out uniform buffer shared patch readonly writeonly invariant precise highp mediump
		bool int uint double mat3 ivec4 bvec2 void sampler2D image2D 0 1 5 -1 1.5 4000 [] [2] .x .length() break; return; discard;`)
)

// mutate replaces, drops, repeats or inserts one token, and says what it did.
func mutate(source string, random *rand.Rand) (mutant, change string) {
	parts := tokens.FindAllString(source, -1)
	var code []int
	for i, part := range parts {
		if strings.TrimSpace(part) != "" && !strings.HasPrefix(part, "//") && !strings.HasPrefix(part, "/*") {
			code = append(code, i)
		}
	}
	at, other := code[random.IntN(len(code))], parts[code[random.IntN(len(code))]]
	if random.IntN(2) == 0 {
		other = splices[random.IntN(len(splices))]
	}
	parts[at] = [...]string{other, other, other, "", other + " " + parts[at], parts[at] + " " + other}[random.IntN(6)]
	return strings.Join(parts, ""), strings.Join(parts[max(at-12, 0):at], "") + "«" + parts[at] + "»" + strings.Join(parts[at+1:min(at+9, len(parts))], "")
}

func TestWhatIsAcceptedIsValid(t *testing.T) {
	testenv.Peer(t, "spirv-val")
	shaders, random, accepted := corpus(t), rand.New(rand.NewPCG(*mutantSeed, 0)), 0
	for range *mutants {
		shader := shaders[random.IntN(len(shaders))]
		source, err := os.ReadFile(shader.path)
		if err != nil {
			t.Fatal(err)
		}
		mutant, change := mutate(string(source), random)
		result, err := goshade.Compile(t.Context(), filepath.Base(shader.path), []byte(mutant), &shader.options)
		if errors.Is(err, goshade.ErrInternal) {
			t.Errorf("%s: %q: %v", filepath.Base(shader.path), change, err)
		}
		if err != nil {
			continue
		}
		if accepted++; accepted%*askPeer == 0 {
			t.Run(filepath.Base(shader.path), func(t *testing.T) {
				t.Logf("%q", change)
				spirvVal(t, result, shader.options.TargetEnv)
			})
		}
	}
	if accepted == 0 {
		t.Error("no mutant was accepted")
	}
}
