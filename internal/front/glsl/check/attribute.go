package check

import (
	"slices"

	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/syntax"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
)

type subject uint8

const (
	ofLoop subject = iota
	ofSelection
	ofFunction
	ofMain // its value is an execution mode
)

type attributeRow struct {
	name     string
	subject  subject
	value    uint32
	takesOne bool
	need     *need
	since    grammar.Version // in an earlier one the hint is dropped
}

var (
	flowHints     = &need{Extensions: exts{dialect.EXT_control_flow_attributes, dialect.EXT_control_flow_attributes2}}
	functionHints = &need{Extensions: exts{dialect.EXT_function_control_attributes}}
)

// attributeRows are in the order of their bits, which is that of their parameters.
var attributeRows = [...]attributeRow{
	{"unroll", ofLoop, uint32(grammar.LoopControlUnroll), false, flowHints, 0},
	{"dont_unroll", ofLoop, uint32(grammar.LoopControlDontUnroll), false, flowHints, 0},
	{"loop", ofLoop, uint32(grammar.LoopControlDontUnroll), false, flowHints, 0},
	{"dependency_infinite", ofLoop, uint32(grammar.LoopControlDependencyInfinite), false, flowHints, grammar.V1_1},
	{"dependency_length", ofLoop, uint32(grammar.LoopControlDependencyLength), true, flowHints, grammar.V1_1},
	{"min_iterations", ofLoop, uint32(grammar.LoopControlMinIterations), true, flowHints, grammar.V1_4},
	{"max_iterations", ofLoop, uint32(grammar.LoopControlMaxIterations), true, flowHints, grammar.V1_4},
	{"iteration_multiple", ofLoop, uint32(grammar.LoopControlIterationMultiple), true, flowHints, grammar.V1_4},
	{"peel_count", ofLoop, uint32(grammar.LoopControlPeelCount), true, flowHints, grammar.V1_4},
	{"partial_count", ofLoop, uint32(grammar.LoopControlPartialCount), true, flowHints, grammar.V1_4},
	{"flatten", ofSelection, uint32(grammar.SelectionControlFlatten), false, flowHints, 0},
	{"dont_flatten", ofSelection, uint32(grammar.SelectionControlDontFlatten), false, flowHints, 0},
	{"branch", ofSelection, uint32(grammar.SelectionControlDontFlatten), false, flowHints, 0},
	{"inline", ofFunction, uint32(grammar.FunctionControlInline), false, functionHints, 0},
	{"noinline", ofFunction, uint32(grammar.FunctionControlDontInline), false, functionHints, 0},
	{"subgroup_uniform_control_flow", ofMain, uint32(grammar.ExecutionModeSubgroupUniformControlFlowKHR), false,
		&need{Extensions: exts{dialect.EXT_subgroup_uniform_control_flow}}, 0},
	{"maximally_reconverges", ofMain, uint32(grammar.ExecutionModeMaximallyReconvergesKHR), false,
		&need{Extensions: exts{dialect.EXT_maximal_reconvergence}}, 0},
}

// attributes returns the rows that a list names and that suit the subjects, each with its parameter.
func (c *Checker) attributes(list []syntax.Argument, subjects ...subject) (rows []*attributeRow, params []uint32) {
	for i := range attributeRows {
		row := &attributeRows[i]
		at := slices.IndexFunc(list, func(a syntax.Argument) bool { return c.text(a.Name) == row.name })
		if at < 0 || !c.require(row.need, list[at].Pos, "the attribute '"+row.name+"'") {
			continue
		}
		var param uint32
		switch values := list[at].Value.Operands; {
		case !slices.Contains(subjects, row.subject):
			c.list.Warnf(list[at].Pos, "the attribute '%s' means nothing here", row.name)
			continue
		case len(values) != int(truth(row.takesOne)):
			c.list.Warnf(list[at].Pos, "the attribute '%s' is ignored: it takes %d values", row.name, truth(row.takesOne))
			continue
		case row.takesOne:
			param, _ = c.number(&values[0], row.name)
		}
		if c.options.Target.SPIRV >= row.since {
			rows, params = append(rows, row), append(params, param)
		}
	}
	for _, a := range list {
		if !slices.ContainsFunc(attributeRows[:], func(row attributeRow) bool { return row.name == c.text(a.Name) }) {
			c.list.Warnf(a.Pos, "the attribute '%s' is unknown, and is ignored", c.text(a.Name))
		}
	}
	return rows, params
}

// hint returns the place in Hints of what a statement's attributes ask for.
func (c *Checker) hint(s *syntax.Stmt) uint32 {
	if s.Attributes == nil {
		return 0
	}
	var subjects []subject
	switch s.Kind {
	case syntax.For, syntax.While, syntax.DoWhile:
		subjects = append(subjects, ofLoop)
	case syntax.If, syntax.Switch:
		subjects = append(subjects, ofSelection)
	}
	var hint program.Hint
	rows, params := c.attributes(s.Attributes, subjects...)
	for i, row := range rows {
		const do, doNot = 1, 2 // the same two bits for loops and selections, and they exclude each other
		if row.value == doNot {
			hint.Mask &^= do
		}
		if hint.Mask |= row.value; row.takesOne {
			hint.Params = append(hint.Params, params[i])
		}
	}
	c.Hints = append(c.Hints, hint)
	return uint32(len(c.Hints) - 1)
}

func (c *Checker) functionAttributes(f *program.Function, list []syntax.Argument) {
	if list == nil {
		return
	}
	rows, _ := c.attributes(list, ofFunction, ofMain)
	for _, row := range rows {
		if row.subject == ofFunction {
			f.Control |= grammar.FunctionControl(row.value)
		} else if !slices.ContainsFunc(c.Modes, func(m types.IntrinsicDecoration) bool { return m.Value == row.value }) {
			c.Modes = append(c.Modes, types.IntrinsicDecoration{Op: grammar.OpExecutionMode, Value: row.value})
		}
	}
	if f.Control == grammar.FunctionControlInline|grammar.FunctionControlDontInline {
		c.errorf(f.Pos, "a function cannot be both inline and noinline")
	}
}
