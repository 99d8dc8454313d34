package interp

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// checkFloatControls refuses a module that asks for arithmetic other than the interpreter's,
// which rounds to nearest even and keeps subnormals, infinities, NaNs and signed zeros.
func (c *compiler) checkFloatControls() {
	for _, id := range c.m.Sections[ir.ExecutionModes] {
		mode, width := grammar.ExecutionMode(c.m.Arg(id, 1)), int(c.m.Arg(id, 2))
		if c.m.Arg(id, 0) != c.Entry.Function || mode != grammar.ExecutionModeRoundingModeRTZ && mode != grammar.ExecutionModeDenormFlushToZero {
			continue
		}
		if slices.ContainsFunc(c.m.Sections[ir.Globals], func(t ir.ID) bool { return c.m.Op(t) == grammar.OpTypeFloat && c.m.Width(t) == width }) {
			c.refuse("the interpreter lacks the execution mode %v for floats of %d bits", mode, width)
		}
	}
}

// checkConversion does the same for the decorations of the current instruction.
func (c *compiler) checkConversion() {
	if mode, found := c.Index.Value(c.inst, grammar.DecorationFPRoundingMode); found && grammar.FPRoundingMode(mode) != grammar.FPRoundingModeRTE {
		c.lack("the rounding mode " + grammar.FPRoundingMode(mode).String())
	}
	if saturated := grammar.DecorationSaturatedToLargestFloat8NormalConversionEXT; c.Index.Has(c.inst, saturated) {
		c.lack(saturated)
	}
}
