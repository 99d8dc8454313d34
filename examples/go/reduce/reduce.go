// Package reduce sums a buffer: each workgroup folds its share in shared memory, and adds the result to the total.
package reduce

import "github.com/goshade/goshade/gpu"

// GroupSize is the number of values that one workgroup sums.
const GroupSize = 64

// SumIO holds the resources of Sum.
type SumIO struct {
	In    []uint32 `gpu:"binding=0,readonly"`
	Total *uint32  `gpu:"binding=1"`
}

// Sum adds every value of In to Total.
//
//gpu:compute size=GroupSize
func Sum(c gpu.Compute, io *SumIO, shared *[GroupSize]uint32) {
	if int(c.Global.X) < len(io.In) {
		shared[c.Local.X] = io.In[c.Global.X] // the rest stay zero
	}
	for half := uint32(GroupSize / 2); half > 0; half /= 2 {
		c.Barrier()
		if c.Local.X < half {
			shared[c.Local.X] += shared[c.Local.X+half]
		}
	}
	if c.Local.X == 0 {
		gpu.AtomicAdd(io.Total, shared[0])
	}
}
