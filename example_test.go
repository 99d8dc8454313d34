package goshade_test

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"log"

	"github.com/goshade/goshade"
)

func ExampleCompile() {
	source := []byte(`#version 450
layout(location = 0) out vec4 color;
void main() { color = TINT; }`)
	result, err := goshade.Compile(context.Background(), "flat.frag", source, &goshade.Options{
		TargetEnv: "vulkan1.2",
		Defines:   map[string]string{"TINT": "vec4(1, 0, 0, 1)"},
	})
	if err != nil {
		log.Fatal(err)
	}
	code, err := result.Module.Encode() // for vkCreateShaderModule
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("SPIR-V %v, starting % x\n", result.Module.Version(), code[:4])
	// Output: SPIR-V 1.5, starting 03 02 23 07
}

//go:embed examples/glsl
var shaders embed.FS

func ExampleCompileFS() {
	result, err := goshade.CompileFS(context.Background(), shaders, "examples/glsl/lit.frag", nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Files)
	// Output: [examples/glsl/lit.frag examples/glsl/lighting.glsl]
}

func ExampleCheck() {
	source := []byte("#version 450\n#defin SIZE 4\nvoid main() {}")
	_, err := goshade.Check(context.Background(), "typo.vert", source, nil)
	if refusal, ok := errors.AsType[*goshade.Error](err); ok {
		first := refusal.Diagnostics[0]
		fmt.Println(first.Severity, "in line", first.Line)
		fmt.Println(first)
	}
	// Output:
	// error in line 2
	// typo.vert:2:2: error: unknown directive #defin; did you mean 'define'?
	//     2 | #defin SIZE 4
	//       |  ^~~~~
}
