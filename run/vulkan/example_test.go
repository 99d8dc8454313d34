package vulkan_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/run"
	"github.com/goshade/goshade/run/vulkan"
)

// This runs a shader on a GPU if there is one, and otherwise in the interpreter.
func ExampleOpen() {
	ctx := context.Background()
	compiled, err := goshade.Compile(ctx, "square.comp", []byte(`#version 450
layout(binding = 0) buffer Data { int n; };
void main() { n *= n; }`), nil)
	if err != nil {
		log.Fatal(err)
	}
	device, err := vulkan.Open("")
	if errors.Is(err, vulkan.ErrUnavailable) {
		device = run.CPU()
	} else if err != nil {
		log.Fatal(err)
	}
	defer device.Close()

	var n int
	result, err := device.Run(ctx, run.Job{Module: compiled.Module, Bind: map[string]any{"n": 12}})
	if err == nil {
		err = result.Read("n", &n)
	}
	fmt.Println(n, err)
	// Output: 144 <nil>
}
