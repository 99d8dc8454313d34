package main

import (
	"fmt"

	"github.com/goshade/goshade/internal/base/helper"
)

var studioCommand = command{
	name:     "studio",
	operands: "[FILE]",
	summary:  "See a fragment shader live in the browser, trace its pixels and edit it as a graph",
	details:  "It prints the page's address, and serves it until interrupted. With no FILE there is a starter.",
	new:      func() action { return new(studioAction) },
}

// studioAction passes its flags on to goshade-studio.
type studioAction struct{ args []string }

func (a *studioAction) flags() []flag {
	passed := func(name, value, help string) flag {
		return flag{name, value, help, func(text string) error {
			if a.args = append(a.args, name); value != "" {
				a.args = append(a.args, text)
			}
			return nil
		}}
	}
	return []flag{
		passed("--port", "N", "serve on this port, and not on any free one"),
		passed("--no-open", "", "do not open the browser"),
		passed("--entry", "NAME", "the fragment shader to show, if there are several"),
		passed("-D", "NAME[=VALUE]", "define a macro"),
		passed("-I", "FOLDER", "look for includes in FOLDER too"),
		passed("--shadertoy", "", "take a Shadertoy shader, even if it seems not to be one"),
		passed("--relaxed", "", "take GLSL that was written for OpenGL or WebGL, likewise"),
	}
}

func (a *studioAction) run(_ *console, operands []string) error {
	if len(operands) > 1 {
		return fmt.Errorf("expected at most one input file, but got %d", len(operands))
	}
	return helper.Become("goshade-studio", append(append(a.args, "--"), operands...)...)
}
