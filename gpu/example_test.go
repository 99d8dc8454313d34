package gpu_test

import (
	"fmt"

	"github.com/goshade/goshade/gpu"
)

type ReverseIO struct {
	Values []float32 `gpu:"binding=0"`
}

//gpu:compute size=4
func Reverse(c gpu.Compute, io *ReverseIO, shared *[4]float32) {
	shared[c.Local.X] = io.Values[c.Global.X]
	c.Barrier()
	io.Values[c.Global.X] = shared[3-c.Local.X]
}

func ExampleDispatchShared() {
	io := &ReverseIO{Values: []float32{1, 2, 3, 4, 5, 6, 7, 8}}
	err := gpu.DispatchShared(gpu.Grid{Groups: gpu.UVec3{X: 2}, Size: gpu.UVec3{X: 4}}, Reverse, io)
	fmt.Println(io.Values, err)
	// Output: [4 3 2 1 8 7 6 5] <nil>
}

func ExampleMat4_MulVec() {
	move := gpu.Identity4()
	move[3] = gpu.V4(10, 20, 30, 1)
	fmt.Println(move.MulVec(gpu.V3(1, 2, 3).Extend(1)).ZYX())
	// Output: {33 22 11}
}

func ExampleNewSampler2D() {
	image := gpu.NewImage2D(2, 1)
	image.Store(gpu.IV2(1, 0), gpu.V4(1, 1, 1, 1))
	texture := gpu.NewSampler2D(gpu.Sampling{Clamp: true}, image)
	fmt.Println(texture.Sample(gpu.V2(0.5, 0.5)))
	// Output: {0.5 0.5 0.5 0.5}
}
