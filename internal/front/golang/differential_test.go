package golang_test

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/gosource"
	"github.com/goshade/goshade/internal/dev/testenv"
	"github.com/goshade/goshade/internal/dev/testenv/devices"
	"github.com/goshade/goshade/run"
)

var (
	firstSeed = flag.Uint64("first", 1, "the first seed of generated programs")
	seedCount = flag.Uint64("programs", 5, "how many programs to generate")
)

const outBytes, recordBytes = 4 * 24, 24 * 3

// nativeMain runs each kernel on the bytes from standard input, and writes what it leaves.
const nativeMain = `package main

import (
	"io"
	"os"
	"unsafe"

	"github.com/goshade/goshade/gpu"
)

func main() {
	input, _ := io.ReadAll(os.Stdin)
	for _, kernel := range []func(gpu.Compute, *IO){%s} {
		var memory struct {
			out     [24]uint32
			records [3]Record
		}
		view := unsafe.Slice((*byte)(unsafe.Pointer(&memory)), len(input))
		copy(view, input)
		kernel(gpu.Compute{}, &IO{memory.out[:], memory.records[:]})
		os.Stdout.Write(view)
	}
}
`

func runNatively(t *testing.T, kernels string, names []string, input []byte) []byte {
	folder := t.TempDir()
	files := map[string]string{"main.go": fmt.Sprintf(nativeMain, strings.Join(names, ", ")), "kernels.go": prelude + kernels}
	var stderr bytes.Buffer
	command := exec.Command(testenv.Tool(t, "go"), "run", "-gcflags=-N -l") // which builds sooner
	for name, text := range files {
		command.Args = append(command.Args, filepath.Join(folder, name))
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	command.Stdin, command.Stderr = bytes.NewReader(input), &stderr
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%v\n%s", err, &stderr)
	}
	return output
}

func TestGeneratedProgramsMatchNativeGo(t *testing.T) {
	input := make([]byte, outBytes+recordBytes)
	random := rand.New(rand.NewPCG(1, 2))
	for i := range input {
		input[i] = byte(random.Uint32())
	}
	var names, sources []string
	for i := range *seedCount {
		names, sources = append(names, fmt.Sprint("K", *firstSeed+i)), append(sources, generateKernel(*firstSeed+i))
	}
	native := runNatively(t, strings.Join(sources, ""), names, input)
	devices.Each(t, func(t *testing.T, device *run.Device) {
		for i, source := range sources {
			if onVulkan(t) && i%50 != 7 {
				continue // a driver takes far longer over each
			}
			want := native[i*len(input):][:len(input)]
			for _, way := range ways {
				t.Run(names[i]+"/"+way.name, func(t *testing.T) {
					module := compile(t, prelude+source, &gosource.Options{Optimize: way.goal})
					if way.lowered {
						if err := module.Lower("int8", "int16", "int64"); err != nil {
							t.Fatal(err)
						}
					}
					result := execute(t, device, run.Job{Module: module, Bind: map[string]any{"Out": input[:outBytes], "Records": input[outBytes:]}})
					if got := slices.Concat(read[[]byte](t, result, "0.0"), read[[]byte](t, result, "0.1")); !bytes.Equal(got, want) {
						t.Errorf("got  %x\nwant %x\n%s", got, want, source)
					}
				})
			}
		}
	})
}

var ways = [...]struct {
	name    string
	goal    goshade.Optimization
	lowered bool
}{{"plain", goshade.NoOptimization, false}, {"optimized", goshade.ForSpeed, false}, {"lowered", goshade.NoOptimization, true}}
