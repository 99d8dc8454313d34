//go:build !purego

package simd

import "math"

// Available reports whether the processor can run steps. It takes some microseconds, and more in
// a virtual machine, so ask once. Package x/sys/cpu would ask at the start of every program.
func Available() bool

// Run runs steps, of which there is at least one, on the rows in file. It returns how many it
// has done, which is fewer than all if one gives up. The rows are not checked against the length
// of file. A bit in active stands for each lane that counts, and at least one is set.
//
//go:noescape
func Run(steps []Step, file []uint64, active uint64) (done int)

// Where returns the lowest bit of each lane of a row.
//
//go:noescape
func Where(row []uint64) (set uint64)

// sineTerms are the constants of eval's sine, in the order that the assembly takes them.
var sineTerms = [...]float64{ //nolint:unused // the assembly uses it
	1 << 20, 1 / math.Pi, 0.5, 3 << 51, 0x1.921fb54p1, math.Pi - 0x1.921fb54p1,
	-1.0 / 5040, 1.0 / 120, -1.0 / 6, 1, -1.0 / 1307674368000, 1.0 / 6227020800, -1.0 / 39916800, 1.0 / 362880,
}

// shifts moves each lane's bit in a set to the sign bit.
var shifts = [64]uint64{ //nolint:unused // the assembly uses it
	63, 62, 61, 60, 59, 58, 57, 56, 55, 54, 53, 52, 51, 50, 49, 48,
	47, 46, 45, 44, 43, 42, 41, 40, 39, 38, 37, 36, 35, 34, 33, 32,
	31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16,
	15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0,
}
