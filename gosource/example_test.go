package gosource_test

import (
	"context"
	"fmt"
	"log"

	"github.com/goshade/goshade/gosource"
	"github.com/goshade/goshade/run"
	"github.com/goshade/goshade/spirv"
)

func ExampleCompilePackage() {
	ctx := context.Background()
	compiled, err := gosource.CompilePackage(ctx, "../examples/go/reduce", nil)
	if err != nil {
		log.Fatal(err)
	}
	result, err := run.CPU().Run(ctx, run.Job{Module: compiled.Module, Bind: map[string]any{"In": []uint32{1, 2, 3}, "Total": 0}})
	if err != nil {
		log.Fatal(err)
	}
	var total uint32
	err = result.Read("Total", &total)
	fmt.Println(total, err)
	// Output: 6 <nil>
}

func ExampleCompile() {
	const source = `package sky

import (
	"math"

	"github.com/goshade/goshade/gpu"
)

func wave(x float32) float32 { return float32(math.Sin(float64(x))) }

//gpu:fragment
func Sky(f gpu.Fragment) gpu.Vec4 { return gpu.V4(0, 0, wave(f.Coord.Y), 1) }
`
	result, _ := gosource.Compile(context.Background(), "sky.go", []byte(source), nil)
	for _, d := range result.Diagnostics {
		fmt.Printf("%d: %s\n%d: %s\n", d.Line, d.Message, d.Notes[0].Line, d.Notes[0].Message)
	}
	// Output:
	// 9: SPIR-V has no float64 form of math.Sin; use gpu.Sin, which takes float32
	// 12: wave is reached from here: Sky -> wave
}

func ExampleOptions_libraries() {
	ctx := context.Background()
	compiled, err := gosource.CompilePackage(ctx, "../examples/go/noise", &gosource.Options{Library: true})
	if err != nil {
		log.Fatal(err)
	}
	noise, err := spirv.NewLibrary("noise", compiled.Module)
	if err != nil {
		log.Fatal(err)
	}
	const source = `package grain

import "github.com/goshade/goshade/gpu"

func Value(p gpu.Vec3) float32

//gpu:fragment
func Grain(f gpu.Fragment) float32 { return Value(f.Coord.XYZ()) }
`
	result, _ := gosource.Compile(ctx, "grain.go", []byte(source), &gosource.Options{Libraries: []*spirv.Library{noise}})
	fmt.Println(result.Diagnostics[0].Message)
	// Output: mismatched symbol: grain.go imports float Value(vec3), but noise exports float Value(vec2)
}
