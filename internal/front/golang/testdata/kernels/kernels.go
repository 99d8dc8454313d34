// Package kernels holds shaders that exercise the Go subset. Tests run each natively and
// compiled, and compare the buffers.
package kernels

import "github.com/goshade/goshade/gpu"

// IO is what every kernel takes. In holds 0, 1, 2 and so on: values that cannot be folded.
type IO struct {
	Out []uint32 `gpu:"binding=0"`
	In  []uint32 `gpu:"binding=1,readonly"`
}

// put appends to Out, whose first word counts the rest.
func (io *IO) put(values ...uint32) {
	for _, v := range values {
		io.Out[0]++
		io.Out[io.Out[0]] = v
	}
}

func (io *IO) putBools(values ...bool) {
	for _, v := range values {
		if v {
			io.put(1)
		} else {
			io.put(0)
		}
	}
}

// putFloats keeps three decimals, which rounding does not reach.
func (io *IO) putFloats(values ...float32) {
	for _, v := range values {
		io.put(uint32(int32(gpu.Floor(v*1000 + 0.37))))
	}
}

func (io *IO) putVec(v gpu.Vec4) { io.putFloats(v.X, v.Y, v.Z, v.W) }

// All names the kernels.
var All = map[string]func(gpu.Compute, *IO){
	"Integers": Integers, "Floats": Floats, "Bits": Bits, "Math": Math, "Vectors": Vectors, "Functions": Functions,
	"Order": Order, "Copies": Copies, "Pointers": Pointers, "Slices": Slices, "Loops": Loops, "Switches": Switches,
	"Generics": Generics, "Tables": Tables, "Atomics": Atomics,
	"Closures": Closures, "Iterators": Iterators, "Holders": Holders, "Builtins": Builtins, "Strings": Strings, "Initialized": Initialized,
}
