package main

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/driver"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
)

var checkCommand = command{
	name:     "check",
	operands: "IN...",
	summary:  "Report a shader's errors without compiling it",
	details:  "With --gl, -std= applies only to a file that has no #version.",
	new:      func() action { return new(checkAction) },
}

type checkAction struct {
	batch
	pipeline bool
}

func (a *checkAction) flags() []flag {
	return append([]flag{
		boolFlag("--gl", "apply the rules of plain OpenGL and OpenGL ES", &a.source.options.PlainGL),
		boolFlag("--pipeline", "check too that the inputs, as stages of one pipeline, fit together", &a.pipeline),
	}, a.batch.flags()...)
}

func (a *checkAction) run(c *console, _ []string) error {
	if o := &a.source.options; o.PlainGL {
		o.DefaultStandard, o.Standard = o.Standard, dialect.Standard{}
	}
	return a.checkAll(c)
}

func (a *checkAction) checkAll(c *console) error {
	c.style = a.style
	if a.pipeline {
		return a.batch.run(c, []job{{inputs: a.inputs}}, a.checkPipeline)
	}
	return a.batch.run(c, separateJobs(a.inputs), func(c *console, inputs []input, units []*unit) error {
		switch kind, err := a.start(c, inputs[0], units[0]); {
		case err != nil:
			return err
		case kind == binaryInput || kind == assemblyInput:
			return inFile(inputs[0].path, errors.New("this is a module, not source; goshade validate checks modules"))
		case kind == goInput:
			_, err := units[0].load(c, inputs[0].path, kind, &a.source)
			return err
		}
		return units[0].Check()
	})
}

func (a *checkAction) checkPipeline(c *console, inputs []input, units []*unit) error {
	stages, err := a.checkStages(c, inputs, units)
	if err != nil {
		return err
	}
	return driver.CheckPipeline(stages)
}

// checkStages checks each of the inputs, which must be GLSL, and returns their compilers.
func (b *batch) checkStages(c *console, inputs []input, units []*unit) ([]*driver.Compiler, error) {
	stages, failures := make([]*driver.Compiler, len(units)), make([]error, len(units))
	for i, u := range units {
		kind, err := b.start(c, inputs[i], u)
		if err == nil && kind != glslInput {
			err = inFile(inputs[i].path, errors.New("only GLSL can be a stage of a pipeline"))
		}
		if stages[i] = &u.Compiler; err == nil {
			err = compileFailure(inputs[i].path, u.Check())
		}
		failures[i] = err
	}
	return stages, errors.Join(failures...)
}

// start reads an input and begins its compilation.
func (b *batch) start(c *console, in input, u *unit) (inputKind, error) {
	return u.start(c, driver.Input{Stage: in.stage, FallbackStage: b.source.stage}, in.path, &b.source.options)
}

// pipelineJobs finds the stages that were given together: all the inputs if no two are of one
// stage, and otherwise those whose paths differ only in the stage's suffix.
func pipelineJobs(inputs []input) []job {
	if onePipeline(inputs) {
		return []job{{inputs: inputs}}
	}
	var jobs []job
	byStem := map[string]int{}
	for _, in := range inputs {
		stem := strings.TrimSuffix(in.path, ".glsl")
		stem = strings.TrimSuffix(stem, filepath.Ext(stem))
		if i, ok := byStem[stem]; ok && onePipeline(append(slices.Clip(jobs[i].inputs), in)) {
			jobs[i].inputs = append(jobs[i].inputs, in)
		} else {
			byStem[stem], jobs = len(jobs), append(jobs, job{inputs: []input{in}})
		}
	}
	return jobs
}

func onePipeline(inputs []input) bool {
	var seen [dialect.NumStages]bool
	for _, in := range inputs {
		stage := cmp.Or(in.stage, front.StageOfFile(in.path))
		if stage < dialect.Vertex || stage > dialect.Fragment || seen[stage] {
			return false
		}
		seen[stage] = true
	}
	return true
}
