package run_test

import (
	"context"
	"fmt"
	"log"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/run"
)

func Example() {
	ctx := context.Background()
	compiled, err := goshade.Compile(ctx, "scale.comp", []byte(`#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer Data { float values[]; };
layout(push_constant) uniform Params { float factor; };
void main() { values[gl_GlobalInvocationID.x] *= factor; }`), nil)
	if err != nil {
		log.Fatal(err)
	}
	job := run.Job{Module: compiled.Module, Bind: map[string]any{"values": []float32{1, 2, 3, 4}, "factor": 10}}
	result, err := run.CPU().Run(ctx, job)
	if err != nil {
		log.Fatal(err)
	}
	var values []float32
	if err := result.Read("values", &values); err != nil {
		log.Fatal(err)
	}
	fmt.Println(values)

	job.Groups = [3]int{2} // one too many
	_, err = run.CPU().Run(ctx, job)
	fmt.Println(err)
	// Output:
	// [10 20 30 40]
	// scale.comp:5: invocation (4, 0, 0): index 4 is out of bounds for values, whose length is 4
}

func ExampleResult_Picture() {
	ctx := context.Background()
	compiled, err := goshade.Compile(ctx, "ramp.frag", []byte(`#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
void main() { color = vec4(uv, 0, 1); }`), nil)
	if err != nil {
		log.Fatal(err)
	}
	result, err := run.CPU().Run(ctx, run.Job{Module: compiled.Module, Width: 256, Height: 256})
	if err != nil {
		log.Fatal(err)
	}
	picture, err := result.Picture("color")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(picture.At(255, 0))
	// Output: {255 0 0 255}
}
