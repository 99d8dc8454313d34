// Package interp runs shaders on the CPU, and can check them for undefined behaviour.
//
// A job is first compiled: calls are inlined, composites are split into scalars, and all
// that the job fixes (specialization constants, uniforms, buffer sizes) is folded. The
// result is a list of blocks of steps over registers. A register is a row with one number
// for each invocation of a wave, so the cost of dispatching a step is shared by 64 of them.
// Where the processor allows, package simd does whole runs of steps with vector instructions.
//
// Blocks are in structured order, and a wave always runs the first block that has lanes
// waiting. That alone makes diverged lanes meet again at each merge block.
package interp

import (
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/ir"
)

// reg names a register: first one of the compiler's, and after allocation a row of a wave.
type reg = uint64

type registerKind uint8

const (
	// A temporary lives within one block, so its inactive lanes may hold anything.
	temporary registerKind = iota
	// A cell lives across blocks. Only active lanes are ever written.
	cell
	constant
	// An unwritten register is zero, and undefined in every lane.
	unwritten
)

type register struct {
	kind    registerKind
	indexed bool   // a cell of a variable that is indexed at run time
	block   int32  // where a temporary is defined
	bits    uint64 // a constant's value; for an unwritten register, the ID to blame
}

type stepKind uint8

const (
	arithmetic stepKind = iota // runs a kernel
	read                       // copies a cell to a temporary
	assign                     // copies the active lanes to a cell
	guard                      // copies its second input, which is undefined where the first is true
	derive                     // calls a function that only computes its outputs
	act                        // calls a function that does more
)

type step struct {
	kind stepKind
	site
	run        *vectorRun // that starts here, if any
	loop       eval.Loop
	d, a, b, c int // where the rows of an arithmetic step start in a wave's file

	kernel  eval.Kernel
	call    effect
	in, out []reg
}

// effect does a step's work for the active lanes. When it starts, an output is marked
// undefined in the lanes where any input is.
type effect func(w *wave, s *step)

// label is a place to jump to.
type label struct {
	block       int
	entries     int   // branches to it so far
	failedIndex ir.ID // the comparison of an index that leads here if it fails
}

// program is a compiled job.
type program struct {
	blocks  [][]step
	fixed   []register // the first rows: constants, unwritten registers and cells
	rows    int
	width   int  // lanes in a row
	vectors bool // package simd can be used

	calls    []site // that were inlined; the first stands for none
	regions  []region
	granule  int // bytes of memory that the checks treat as one
	barriers bool
	prints   bool
}
