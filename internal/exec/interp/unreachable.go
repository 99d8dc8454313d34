package interp

import (
	"strings"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/spv/ir"
)

// unreachable ends a block that no invocation may reach. Shaders written in Go panic this way.
func (c *compiler) unreachable() {
	c.flush()
	c.check(func(w *wave, s *step) {
		if m := w.real(); m != 0 {
			w.fault(s.inst, m.first(), Unreachable, whyUnreachable(w.Shader, s.inst))
		}
	})
}

// whyUnreachable returns the name of the block if that tells of a panic.
func whyUnreachable(s *job.Shader, terminator ir.ID) string {
	for _, f := range s.Module.Functions {
		for _, block := range f.Blocks {
			if name := s.Index.Name(block.Label); block.Terminator() == terminator && strings.HasPrefix(name, "panic: ") {
				return name
			}
		}
	}
	return "reached OpUnreachable"
}
