package interp

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/inspect/reflection"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/eval"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// A traced job is compiled with extra steps, which record what one lane does. Any other has none.

// mostShown is the most numbers that a trace shows of one value.
const mostShown = 16

// tracer holds what the compiler remembers of the steps that it has added for a trace.
type tracer struct {
	line  traceLine // the last one noted in the current block
	block int
	name  string // of the last value noted, which debug information may name a second time
	value []reg
}

type traceLine struct {
	file   string
	line   int
	caller uint32
}

// recording is the state of a trace while it runs.
type recording struct {
	line     traceLine
	lineStep int // the index of the step that entered it
}

// describeSite returns a step that says where the current instruction is.
func (c *compiler) describeSite() job.TraceStep {
	at, function := c.Source.Locate(c.inst), c.Entry.Function
	if c.caller != 0 {
		function = c.m.Arg(c.calls[c.caller].inst, 0)
	}
	step := job.TraceStep{File: at.File, Line: at.Line, Function: cmp.Or(c.Source.Name(function), c.Entry.Name)}
	if inlined := c.Source.InlinedCalls(c.inst); len(inlined) > 0 {
		step.Function = inlined[0].Function
	}
	for s := c.site; ; s = c.calls[s.caller] {
		if step.Depth += len(c.Source.InlinedCalls(s.inst)); s.caller == 0 {
			return step
		}
		step.Depth++
	}
}

// whenTraced adds a step that runs if the traced invocation is active.
func (c *compiler) whenTraced(f func(w *wave, s *step, lane int), in ...reg) {
	c.call(act, 0, func(w *wave, s *step) {
		if lane := w.places.traced - w.base; lane >= 0 && lane < maxLanes && w.mask.has(lane) {
			f(w, s, lane)
		}
	}, in...)
}

func (w *wave) addStep(step job.TraceStep) {
	if w.Trace.Cut = len(w.Trace.Steps) == job.MaxTraceSteps; w.Trace.Cut {
		panic(abandoned{})
	}
	w.Trace.Steps = append(w.Trace.Steps, step)
}

// traceLine notes that the current instruction's line runs.
func (c *compiler) traceLine() {
	if c.Trace == nil {
		return
	}
	switch op := c.m.Op(c.inst); op {
	case grammar.OpVariable, grammar.OpPhi, grammar.OpUndef, grammar.OpLine, grammar.OpNoLine, grammar.OpSelectionMerge, grammar.OpLoopMerge, grammar.OpBranch:
		return // these often have the line of a statement that is not running
	}
	at := c.Source.Locate(c.inst)
	line := traceLine{at.File, at.Line, c.caller}
	if at.Line == 0 || c.m.IsDebugInfo(c.inst) || line == c.tracer.line && c.tracer.block == len(c.blocks) {
		return
	}
	c.tracer = tracer{line: line, block: len(c.blocks)}
	entered := c.describeSite()
	c.whenTraced(func(w *wave, _ *step, _ int) {
		if w.recording.line != line {
			w.addStep(entered)
			w.recording = recording{line, len(w.Trace.Steps) - 1}
		}
	})
}

// traceValue notes that a name has a value.
func (c *compiler) traceValue(name string, t *analysis.Type, value []reg) {
	if name == "" || t == nil || len(value) == 0 || len(value) != t.Slots || !isShown(t) ||
		name == c.tracer.name && slices.Equal(value, c.tracer.value) && c.tracer.block == len(c.blocks) {
		return
	}
	c.tracer.name, c.tracer.value = name, value
	named := c.describeSite()
	named.Name = name
	c.whenTraced(func(w *wave, s *step, lane int) {
		text := valueText{w: w, lane: lane, rest: s.in}
		text.append(t)
		step := named
		step.Value = text.String()
		if line := w.recording.lineStep; text.hasNaN && line < len(w.Trace.Steps) { // it takes the mark from its line
			step.NaN, w.Trace.Steps[line].NaN = w.Trace.Steps[line].NaN, false
		}
		w.addStep(step)
	}, value[:min(len(value), mostShown)]...)
}

// isShown reports whether a type is made of numbers.
func isShown(t *analysis.Type) bool {
	t = t.Innermost()
	if t.Kind == analysis.Struct {
		return !slices.ContainsFunc(t.Members, func(m analysis.Member) bool { return !m.IsRuntimeArray() && !isShown(m.Type) })
	}
	return t.Component() != 0
}

// traceNamed notes what an ID holds: a value, or the contents of a small variable.
func (c *compiler) traceNamed(name string, id ir.ID) {
	if p := c.pointers[id]; p == nil && (c.values[id] != nil || c.Value(id) != nil) {
		c.traceValue(name, c.TypeOf(id), c.value(id))
	} else if p != nil && p.space == inCells && p.typ.Slots <= mostShown {
		c.traceValue(name, p.typ, c.loadCells(p))
	}
}

func (c *compiler) traceStore(p *pointer, value []reg) {
	if p.whole != nil && p.whole.Slots <= mostShown {
		c.traceValue(p.title, p.whole, c.readCells(p.cells))
	} else {
		c.traceValue(p.title, p.typ, value)
	}
}

// traceResult notes the current instruction's result if it has a name, and any NaN that arises in it.
func (c *compiler) traceResult() {
	id, op := c.inst, c.m.Op(c.inst)
	copies := op == grammar.OpPhi || op == grammar.OpFunctionCall || op == grammar.OpSelect || op.Info().Class == grammar.ClassComposite ||
		op == grammar.OpLoad && c.pointer(c.m.Arg(id, 0)).space == inCells
	if t := c.TypeOf(id); t != nil && t.Component().IsFloat() && !copies && len(c.values[id]) > 0 {
		in, scalars := slices.Clone(c.values[id]), slices.Repeat([]eval.Scalar{t.Component()}, len(c.values[id]))
		results := len(in)
		for _, operand := range c.m.Refs(id) {
			if t := c.TypeOf(operand); t != nil && t.Component().IsFloat() {
				in, scalars = append(in, c.value(operand)...), append(scalars, slices.Repeat([]eval.Scalar{t.Component()}, t.Slots)...)
			}
		}
		c.whenTraced(func(w *wave, s *step, lane int) {
			last := -1
			for i, r := range s.in {
				if math.IsNaN(scalars[i].ToFloat(*w.at(r, lane))) {
					last = i
				}
			}
			if last >= 0 && last < results && len(w.Trace.Steps) > 0 {
				w.Trace.Steps[w.recording.lineStep].NaN = true
			}
		}, in...)
	}
	c.traceNamed(c.Index.Name(id), id)
}

// valueText spells a lane's value as a GLSL constructor, as far as it has registers for it.
type valueText struct {
	strings.Builder
	w      *wave
	lane   int
	rest   []reg
	hasNaN bool
}

func (v *valueText) append(t *analysis.Type) {
	if t.Scalar != 0 {
		r := v.rest[0]
		v.rest = v.rest[1:]
		bits := *v.w.at(r, v.lane)
		isNaN := math.IsNaN(t.Scalar.ToFloat(bits))
		if v.hasNaN = v.hasNaN || isNaN; !v.w.Unchecked && !isNaN && v.w.undefined[r].has(v.lane) {
			v.WriteString("undefined")
		} else {
			v.WriteString(t.Scalar.Format(bits))
		}
		return
	}
	v.WriteString(reflection.TypeName(v.w.Module, t) + "(")
	for i := range t.Parts() {
		if i > 0 {
			v.WriteString(", ")
		}
		if len(v.rest) == 0 {
			v.WriteString("...")
			break
		}
		v.append(t.Part(i).Type)
	}
	v.WriteString(")")
}
