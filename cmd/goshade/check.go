package main

import (
	"github.com/goshade/goshade/internal/driver"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
)

var checkCommand = command{
	name:     "check",
	operands: "IN...",
	summary:  "Report a shader's errors without compiling it",
	details:  "A file that is meant to be included needs no #version, stage or main.\nWith --gl, -std= applies only to a file that has no #version.",
	new:      func() action { return new(checkAction) },
}

type checkAction struct {
	batch
	pipeline bool
}

func (a *checkAction) flags() []flag {
	return append([]flag{
		boolFlag("--gl", "apply the rules of plain OpenGL and OpenGL ES", &a.source.options.GLSL.PlainGL),
		boolFlag("--pipeline", "check too that the inputs, as stages of one pipeline, fit together", &a.pipeline),
	}, a.batch.flags()...)
}

func (a *checkAction) run(c *console, _ []string) error {
	a.source.options.GLSL.AllowHeaders = !a.pipeline && a.source.options.Features == nil // which need whole shaders
	if o := &a.source.options.GLSL; o.PlainGL {
		o.DefaultStandard, o.Standard = o.Standard, dialect.Standard{}
	}
	return a.checkAll(c)
}

func (a *checkAction) checkAll(c *console) error {
	c.style = a.style
	jobs := a.pipelineJobs()
	if a.pipeline {
		jobs = []job{{inputs: a.inputs}}
	}
	return a.batch.run(c, jobs, func(c *console, w *workspace, _ []input, inputs []driver.Input) (driver.Result, error) {
		if a.pipeline || len(inputs) > 1 {
			return c.accept(w.CheckStages(c.context(), &a.source.options, inputs...))
		}
		return c.accept(w.Check(c.context(), &a.source.options, inputs...))
	})
}
