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
	"github.com/goshade/goshade/internal/dev/testenv"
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
	for _, line := range strings.Split(testenv.Contents(f, "check/testdata/common.txt"), "\n") {
		if parts := strings.Split(line, " :: "); len(parts) == 3 {
			f.Add(complete(strings.Replace(parts[1], "@", "", 1)), uint8(slices.Index(stages, strings.Fields(parts[0])[0])), uint8(3))
		}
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
	tokens = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/|#[^\n]*|\s+|\d[\w.]*|\w+|[-+*/<>=!&|^%]+|.`)
	// classes are the tokens that can stand in for each other, with some that a shader may lack.
	classes = []struct {
		pattern *regexp.Regexp
		extra   []string
	}{
		{regexp.MustCompile(`^\d`), strings.Fields("0 1 2 3 5 1.5 4000 1u")},
		{regexp.MustCompile(`^(\w*(vec|mat)\d\w*|u?int\w*|float\w*|double|bool|\w*(sampler|image|texture)(\d|Cube|Buffer)\w*)$`),
			strings.Fields("bool int uint double mat3 ivec4 bvec2 float[2] sampler2D image2D dvec3 mat2x4")},
		{regexp.MustCompile(`^(in|out|inout|uniform|buffer|shared|const|flat|patch|readonly|writeonly|\w+p|std\d+)$`),
			strings.Fields("flat const in out uniform buffer shared patch readonly coherent volatile invariant precise mediump centroid sample scalar")},
		{regexp.MustCompile(`^[-+*/<>=!&|^%]`), strings.Fields("+ * / % << == < && = += *= ,")},
		{regexp.MustCompile(`^\w`), strings.Fields("true gl_Layer gl_PrimitiveID gl_ClipDistance gl_SampleID x length break discard")},
		{regexp.MustCompile(`^[^\s/]`), strings.Fields("[] [2] .x .yx .length() ;return; ;break;")},
	}
)

// mutate replaces a token by another of its class, or adds or drops one, and shows where.
func mutate(parts []string, class []int, random *rand.Rand) (mutant, change string) {
	at := random.IntN(len(parts))
	for class[at] < 0 {
		at = random.IntN(len(parts))
	}
	extra := classes[class[at]].extra
	other := extra[random.IntN(len(extra))]
	for range 20 {
		if i := random.IntN(len(parts)); class[i] == class[at] && parts[i] != parts[at] {
			other = parts[i]
		}
	}
	if random.IntN(3) == 0 {
		other = extra[random.IntN(len(extra))]
	}
	other = [...]string{other, other, other, other, "", other + " " + parts[at]}[random.IntN(6)]
	before, after := strings.Join(parts[:at], ""), strings.Join(parts[at+1:], "")
	return before + other + after, before[max(len(before)-70, 0):] + "«" + other + "»" + after[:min(len(after), 40)]
}

// split returns a shader's tokens and the class of each, which is negative for spaces and comments.
func split(source string) (parts []string, class []int) {
	parts = tokens.FindAllString(source, -1)
	for _, part := range parts {
		found := -1
		for i := len(classes) - 1; i >= 0 && !strings.HasPrefix(part, "//") && !strings.HasPrefix(part, "/*"); i-- {
			if classes[i].pattern.MatchString(part) {
				found = i
			}
		}
		class = append(class, found)
	}
	return parts, class
}

// otherSettings are those for which a shader may not have been written.
var otherSettings = []goshade.Options{
	{TargetEnv: "vulkan1.0", AutoBindings: true, AutoLocations: true},
	{TargetEnv: "vulkan1.3", AutoBindings: true, AutoLocations: true, Optimize: goshade.ForSpeed},
	{TargetEnv: "opengl", AutoBindings: true, AutoLocations: true},
	{TargetEnv: "vulkan1.2", Dialect: goshade.Relaxed},
}

func TestWhatIsAcceptedIsValid(t *testing.T) {
	testenv.Peer(t, "spirv-val")
	shaders, random, accepted := corpus(t), rand.New(rand.NewPCG(*mutantSeed, 0)), 0
	const perShader = 50
	for range *mutants / perShader {
		shader := shaders[random.IntN(len(shaders))]
		source, err := os.ReadFile(shader.path)
		if err != nil {
			t.Fatal(err)
		}
		name := filepath.Base(shader.path)
		if random.IntN(2) == 0 {
			shader.options = otherSettings[random.IntN(len(otherSettings))]
		}
		parts, class := split(string(source))
		for range perShader {
			mutant, change := mutate(parts, class, random)
			result, err := goshade.Compile(t.Context(), name, []byte(mutant), &shader.options)
			if errors.Is(err, goshade.ErrInternal) {
				t.Errorf("%s: %q: %v", name, change, err)
			}
			if err != nil {
				continue
			}
			if accepted++; accepted%*askPeer == 0 && !strings.Contains(result.Module.String(), "Capability Linkage") { // no client takes it unlinked
				t.Run(name, func(t *testing.T) {
					t.Logf("%q", change)
					spirvVal(t, result, shader.options.TargetEnv)
				})
			}
		}
	}
	t.Logf("%d mutants were accepted", accepted)
	if accepted == 0 {
		t.Error("no mutant was accepted")
	}
}
