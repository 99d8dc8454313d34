package interp

import (
	"fmt"
	"strings"

	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// A shader written in Go panics in a block that has the panic's text as its name, and ends with OpUnreachable.
const (
	panicPrefix = "panic: "
	indexPanic  = panicPrefix + "index out of range"
)

// notePanic remembers the comparison that guards a failed index, so that the message can show its operands.
func (c *compiler) notePanic(condition, otherwise ir.ID) {
	if c.checked && c.m.Op(condition) == grammar.OpULessThan && c.Index.Name(otherwise) == indexPanic &&
		c.m.Width(c.m.Type(c.m.Arg(condition, 0))) == 32 { // a wider index is first compared with a limit that is no length
		c.labels[otherwise].failedIndex = condition
	}
}

// unreachable ends a block that no invocation may reach.
func (c *compiler) unreachable(block ir.ID) {
	c.flush()
	why := c.Index.Name(block)
	if !strings.HasPrefix(why, panicPrefix) {
		why = "reached OpUnreachable"
	}
	var operands []reg
	var scalar eval.Scalar
	if l := c.labels[block]; l.failedIndex != 0 && l.entries == 1 {
		index, length := c.m.Arg(l.failedIndex, 0), c.m.Arg(l.failedIndex, 1)
		operands, scalar = []reg{c.scalar(index), c.scalar(length)}, c.TypeOf(index).Scalar
	}
	c.check(func(w *wave, s *step) {
		for lane := range w.real().all {
			if len(s.in) > 0 {
				w.fault(s.site, lane, Unreachable, fmt.Sprintf("%s [%s] with length %d", why, scalar.Format(*w.at(s.in[0], lane)), *w.at(s.in[1], lane)))
			}
			w.fault(s.site, lane, Unreachable, why)
		}
	}, operands...)
}
