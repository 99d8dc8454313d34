package randglsl_test

import (
	"encoding/binary"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/internal/dev/randglsl"
	"github.com/goshade/goshade/internal/dev/testenv"
	"github.com/goshade/goshade/run"
	"github.com/goshade/goshade/spirv"
)

var (
	programs  = flag.Uint64("programs", 16, "how many random programs to compare")
	firstSeed = flag.Uint64("seed", 0, "the seed of the first")
)

func compile(t *testing.T, seed uint64, options goshade.Options) *spirv.Module {
	t.Helper()
	result, err := goshade.Compile(t.Context(), "random.comp", []byte(randglsl.Program(seed)), &options)
	if err != nil {
		fail(t, seed, "optimization %d, lowering %v: %v", options.Optimize, options.Lower, err)
	}
	return result.Module
}

func fail(t *testing.T, seed uint64, format string, args ...any) {
	t.Helper()
	if *programs == 1 {
		t.Log(randglsl.Program(seed))
	}
	t.Fatalf("%s\n(-seed %d -programs 1 shows the program)", fmt.Sprintf(format, args...), seed)
}

// results runs a module on a few sets of inputs, with the interpreter's checks for undefined behaviour on.
func results(t *testing.T, seed uint64, name string, module *spirv.Module) (words []uint32) {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 1))
	for _, mask := range []uint32{7, 1<<32 - 1, 1<<32 - 1} {
		data := make([]byte, 4*randglsl.Words)
		for i := range randglsl.Inputs {
			binary.LittleEndian.PutUint32(data[4*i:], random.Uint32()&mask)
		}
		result, err := run.CPU().Run(t.Context(), run.Job{Module: module, Bind: map[string]any{"0.0": data}})
		if err == nil {
			err = result.Read("0.0", &data)
		}
		if err != nil {
			fail(t, seed, "%s: %v", name, err)
		}
		for word := range slices.Chunk(data, 4) {
			words = append(words, binary.LittleEndian.Uint32(word))
		}
	}
	return words
}

func wantSame(t *testing.T, seed uint64, want []uint32, name string, module *spirv.Module) {
	t.Helper()
	for i, got := range results(t, seed, name, module) {
		if got != want[i] {
			fail(t, seed, "run %d, word %d: goshade gives %#x, but %s gives %#x", i/randglsl.Words, i%randglsl.Words, want[i], name, got)
		}
	}
}

func TestOptimizingAndLoweringChangeNoResult(t *testing.T) {
	all := []string{"all"}
	for seed := *firstSeed; seed < *firstSeed+*programs; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			want := results(t, seed, "goshade", compile(t, seed, goshade.Options{}))
			wantSame(t, seed, want, "-O", compile(t, seed, goshade.Options{Optimize: goshade.ForSpeed}))
			wantSame(t, seed, want, "--lower=all", compile(t, seed, goshade.Options{Lower: all}))
			wantSame(t, seed, want, "-Os --lower=all", compile(t, seed, goshade.Options{Optimize: goshade.ForSize, Lower: all, TargetEnv: "vulkan1.3"}))
		})
	}
}

// compileWithGlslc compiles many programs in one process, since glslc is slow to start.
func compileWithGlslc(t *testing.T, seeds []uint64) (modules []*spirv.Module) {
	folder := t.TempDir()
	command := exec.Command(testenv.Peer(t, "glslc"), "-w", "-c", "--target-env=vulkan1.2") // before it, glslc's ?: on arrays is invalid
	command.Dir = folder
	for _, seed := range seeds {
		command.Args = append(command.Args, fmt.Sprint(seed, ".comp"))
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprint(seed, ".comp")), []byte(randglsl.Program(seed)), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("glslc: %v\n%s", err, output)
	}
	for _, seed := range seeds {
		data, err := os.ReadFile(filepath.Join(folder, fmt.Sprint(seed, ".comp.spv")))
		if err != nil {
			t.Fatal(err)
		}
		module, err := spirv.Decode(data)
		if err != nil {
			t.Fatal(err)
		}
		modules = append(modules, module)
	}
	return modules
}

func TestGlslcAgrees(t *testing.T) {
	var all []uint64
	for i := range *programs {
		all = append(all, *firstSeed+i)
	}
	for seeds := range slices.Chunk(all, 200) {
		for i, module := range compileWithGlslc(t, seeds) {
			t.Run(fmt.Sprint(seeds[i]), func(t *testing.T) {
				seed := seeds[i]
				want := results(t, seed, "goshade", compile(t, seed, goshade.Options{}))
				wantSame(t, seed, want, "glslc", module)
				for _, name := range []string{"glslc and -Os", "glslc, -Os and -O"} { // the second starts from SSA form
					if err := module.Optimize(t.Context(), &spirv.OptimizeOptions{ForSize: name == "glslc and -Os"}); err != nil {
						fail(t, seed, "%s: %v", name, err)
					}
					wantSame(t, seed, want, name, module)
				}
			})
		}
	}
}
