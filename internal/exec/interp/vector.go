package interp

import (
	"sync"

	"github.com/goshade/goshade/internal/exec/simd"
)

var processor struct {
	sync.Once
	hasVectors bool
}

func hasVectors() bool {
	processor.Do(func() { processor.hasVectors = simd.Available() })
	return processor.hasVectors
}

// vectorRun is consecutive steps that package simd can do in one call.
type vectorRun struct {
	steps []simd.Step
	// If no input is undefined, no output is, and so the checks need not follow each step.
	inputs, outputs []reg
}

// vectorize finds the runs in each block. Registers are rows by now.
func (c *compiler) vectorize() {
	if c.vectors = hasVectors(); !c.vectors {
		return
	}
	seen := make([]*vectorRun, c.rows) // the last run that lists each row
	written := make([]*vectorRun, c.rows)
	for _, block := range c.blocks {
		var run *vectorRun
		for i := range block {
			s := &block[i]
			vector := c.vectorStep(s)
			if vector.Op == 0 {
				run = nil
				continue
			}
			if run == nil {
				run = new(vectorRun)
				s.run = run
			}
			run.steps = append(run.steps, vector)
			for _, r := range s.in {
				if seen[r] != run && (int(r) >= len(c.fixed) || c.fixed[r].kind != constant) {
					seen[r], run.inputs = run, append(run.inputs, r)
				}
			}
			if r := s.out[0]; written[r] != run {
				seen[r], written[r], run.outputs = run, run, append(run.outputs, r)
			}
		}
	}
}

func (c *compiler) vectorStep(s *step) simd.Step {
	offset := func(r reg) uint32 { return uint32(int(r) * c.width * 8) }
	switch last := len(s.in) - 1; s.kind {
	case arithmetic:
		return simd.StepFor(s.kernel, offset(s.out[0]), offset(s.in[0]), offset(s.in[min(1, last)]), offset(s.in[last]))
	case read:
		return simd.Step{Op: simd.Copy, D: offset(s.out[0]), A: offset(s.in[0])}
	case assign:
		return simd.Step{Op: simd.Assign, D: offset(s.out[0]), A: offset(s.in[0])}
	case guard:
		return simd.Step{Op: simd.Guard, D: offset(s.out[0]), A: offset(s.in[0]), B: offset(s.in[1])}
	}
	return simd.Step{}
}

// runVectors returns how many of a run's steps it has done. The rest must be done one by one.
func (w *wave) runVectors(run *vectorRun) int {
	if !w.Unchecked {
		for _, r := range run.inputs {
			if w.undefined[r]&w.mask != 0 {
				return 0
			}
		}
		for _, r := range run.outputs {
			w.undefined[r] &^= w.mask
		}
	}
	return simd.Run(run.steps, w.file, uint64(w.mask))
}
