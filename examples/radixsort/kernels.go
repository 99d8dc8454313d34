package main

import "github.com/goshade/goshade/gpu"

// A pass sorts by one digit. Each invocation takes a run of keys in order, which keeps the sort stable.
const (
	digitBits = 4
	digits    = 1 << digitBits
	runLength = 64
	groupSize = 64
)

// PassIO holds the resources of all three kernels.
type PassIO struct {
	From   []uint32 `gpu:"binding=0,readonly"`
	To     []uint32 `gpu:"binding=1"`
	Places []uint32 `gpu:"binding=2"` // by digit, then by run
	Shift  uint32   `gpu:"push"`
}

func (io *PassIO) runs() int { return len(io.Places) / digits }

func (io *PassIO) run(index int) []uint32 {
	return io.From[min(index*runLength, len(io.From)):min((index+1)*runLength, len(io.From))]
}

// Count finds how many keys in each run have each digit.
//
//gpu:compute size=groupSize
func Count(c gpu.Compute, io *PassIO) {
	if run := int(c.Global.X); run < io.runs() {
		var counts [digits]uint32
		for _, key := range io.run(run) {
			counts[key>>io.Shift%digits]++
		}
		for digit, count := range counts {
			io.Places[digit*io.runs()+run] = count
		}
	}
}

// Scan replaces each count with the sum of those before it. It runs as one workgroup.
//
//gpu:compute size=digits
func Scan(c gpu.Compute, io *PassIO, totals *[digits]uint32) {
	own := io.Places[int(c.Local.X)*io.runs():][:io.runs()]
	for _, count := range own {
		totals[c.Local.X] += count
	}
	c.Barrier()
	var sum uint32
	for _, total := range totals[:c.Local.X] {
		sum += total
	}
	for i, count := range own {
		own[i], sum = sum, sum+count
	}
}

// Scatter moves each key to the next place for its run and digit.
//
//gpu:compute size=groupSize
func Scatter(c gpu.Compute, io *PassIO) {
	run := int(c.Global.X)
	for _, key := range io.run(run) {
		place := &io.Places[int(key>>io.Shift%digits)*io.runs()+run]
		io.To[*place] = key
		*place++
	}
}
