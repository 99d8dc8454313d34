package main

import (
	"cmp"
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/inspect/bindings"
)

var genCommand = command{
	name:     "gen",
	operands: "IN...",
	summary:  "Write a Go file with the shaders' modules, structs and constants",
	details:  "It is made for go:generate. The names for each input start with its own: lit.frag gives LitFragSPIRV.",
	new:      func() action { return new(genAction) },
}

type genAction struct {
	source              sourceSettings
	output, packageName string
}

func (a *genAction) flags() []flag {
	o := &a.source.options
	return slices.Concat([]flag{
		outputFlag(&a.output),
		stringFlag("--package", "NAME", "the file's package; the default is that of its folder", &a.packageName),
		stringFlag("--entry", "NAME", "of a Go package's entry points, compile only this one", &o.Entry),
	}, debugFlags(&o.Debug), rewriteFlags(&o.Optimize, &o.Lower), a.source.flags())
}

func (a *genAction) run(c *console, operands []string) error {
	if len(operands) == 0 {
		return errNoInput
	}
	packageName := cmp.Or(a.packageName, packageBeside(a.output))
	if !token.IsIdentifier(packageName) {
		return fmt.Errorf("--package: %q is not a Go identifier", packageName)
	}
	modules, err := c.loadValidModules(operands, &a.source)
	if err != nil {
		return err
	}
	shaders := make([]bindings.Shader, len(modules))
	for i, module := range modules {
		shaders[i] = bindings.Shader{Name: stemOf(operands[i]), Module: module}
	}
	source, err := bindings.Generate(packageName, shaders)
	if refused, ok := errors.AsType[*bindings.Error](err); ok {
		return inFile(operands[refused.Shader], err)
	} else if err != nil {
		return &crash{err}
	}
	return c.write(a.output, source)
}

// stemOf returns a path's last element, without a suffix that only names a language.
func stemOf(path string) string {
	if absolute, err := filepath.Abs(path); err == nil && path != "-" {
		path = absolute
	}
	name := filepath.Base(path)
	for _, suffix := range [...]string{".spv", ".spvasm", ".glsl", ".wgsl", ".go"} {
		name = strings.TrimSuffix(name, suffix)
	}
	return name
}

// packageBeside returns the package of the Go files in a file's folder, or else one named for the folder.
func packageBeside(path string) string {
	folder := filepath.Dir(path)
	if name := os.Getenv("GOPACKAGE"); name != "" && folder == "." {
		return name
	}
	entries, _ := os.ReadDir(folder) // writing the file will say what is wrong with the folder
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			if file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(folder, name), nil, parser.PackageClauseOnly); err == nil {
				return file.Name.Name
			}
		}
	}
	if name := stemOf(folder); token.IsIdentifier(name) {
		return name
	}
	return "shaders"
}
