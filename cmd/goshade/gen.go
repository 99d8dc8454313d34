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

	"github.com/goshade/goshade/internal/back"
	"github.com/goshade/goshade/internal/back/translation"
	"github.com/goshade/goshade/internal/inspect/bindings"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/ir"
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
	targets             []translation.Target
	translator          translateAction
}

func (a *genAction) flags() []flag {
	o := &a.source.options
	return slices.Concat([]flag{
		outputFlag(&a.output),
		stringFlag("--package", "NAME", "the file's package; the default is that of its folder", &a.packageName),
		stringFlag("--entry", "NAME", "of a Go package's entry points, compile only this one", &o.Entry),
		{"--to", "TARGETS", "embed each entry point in these languages too, with its names and slots; see translate", a.addTargets},
	}, a.translator.hostFlags(), debugFlags(&o.Debug), rewriteFlags(&o.Optimize, &o.Lower), a.source.flags())
}

func (a *genAction) addTargets(names string) error {
	for name := range strings.SplitSeq(names, ",") {
		target, err := back.FindTarget(name)
		if err != nil {
			return err
		}
		if !slices.Contains(a.targets, target) {
			a.targets = append(a.targets, target)
		}
	}
	return nil
}

func (a *genAction) translations(c *console, path string, module *ir.Module) (all []bindings.Translation, err error) {
	a.translator.source = a.source // for -w and -Werror
	for _, target := range a.targets {
		for _, entry := range analysis.EntryPoints(module) {
			a.translator.options.Target, a.translator.options.Entry = target, entry.Name+":"+entry.Stage()
			result, err := a.translator.translate(c, path, module.Clone())
			if err != nil {
				return nil, err
			}
			all = append(all, bindings.Translation{Text: result.Text, Map: result.Map})
		}
	}
	return all, nil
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
		if shaders[i].Translations, err = a.translations(c, operands[i], module); err != nil {
			return err
		}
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
