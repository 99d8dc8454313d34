package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/goshade/goshade/internal/inspect/graph"
)

var graphCommand = command{
	name:     "graph",
	operands: "IN",
	summary:  "Draw a function's blocks and data flow",
	details:  "The format follows the suffix of -o. SVG and PNG need Graphviz's dot on the PATH.",
	new:      func() action { return &graphAction{output: "-"} },
}

type graphAction struct {
	source                   sourceSettings
	output, function, format string
}

func (a *graphAction) flags() []flag {
	return append([]flag{
		outputFlag(&a.output),
		stringFlag("--entry", "NAME", "draw this entry point, function or %id, in place of the first entry point", &a.function),
		stringFlag("--format", "FORMAT", "dot, svg or png", &a.format),
	}, a.source.flags()...)
}

func (a *graphAction) run(c *console, operands []string) error {
	path, err := oneInput(operands)
	if err != nil {
		return err
	}
	format := cmp.Or(a.format, strings.ToLower(strings.TrimPrefix(filepath.Ext(a.output), ".")), "dot")
	if format != "dot" && format != "gv" && format != "svg" && format != "png" {
		return fmt.Errorf("unknown format %q; --format takes dot, svg or png", format)
	}
	module, err := c.loadModule(path, &a.source)
	if err != nil {
		return err
	}
	text, err := graph.DOT(module, a.function)
	if err != nil {
		return inFile(path, err)
	}
	picture := []byte(text)
	if format == "svg" || format == "png" {
		if picture, err = runGraphviz(text, format); err != nil {
			return err
		}
	}
	return c.write(a.output, picture)
}

func runGraphviz(text, format string) ([]byte, error) {
	dot := exec.Command("dot", "-T"+format)
	dot.Stdin = strings.NewReader(text)
	picture, err := dot.Output()
	if failure, ok := errors.AsType[*exec.ExitError](err); ok {
		return nil, fmt.Errorf("dot, of Graphviz, failed: %w: %s", err, bytes.TrimSpace(failure.Stderr))
	}
	if err != nil {
		return nil, fmt.Errorf("%s output needs Graphviz, or use --format dot: %w", format, err)
	}
	return picture, nil
}
