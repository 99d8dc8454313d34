package main

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"

	"github.com/goshade/goshade/internal/driver"
	"github.com/goshade/goshade/internal/spv/ir"
)

// inputKind is the language of an input.
type inputKind uint8

const (
	glslInput inputKind = iota
	binaryInput
	assemblyInput
	goInput // a file or a package's folder
)

// kindOf goes by the suffix, and by the contents when the suffix says nothing.
func kindOf(path string, data []byte) inputKind {
	switch suffix := filepath.Ext(path); {
	case suffix == ".spv" || ir.IsBinary(data):
		return binaryInput
	case suffix == ".go":
		return goInput
	case suffix == ".spvasm" || looksLikeAssembly(data):
		return assemblyInput
	}
	return glslInput
}

// looksLikeAssembly reports whether the text starts with what no GLSL does: a comment, an id or an opcode.
func looksLikeAssembly(data []byte) bool {
	data = bytes.TrimLeft(data, " \t\r\n\uFEFF")
	return bytes.HasPrefix(data, []byte(";")) || bytes.HasPrefix(data, []byte("%")) || bytes.HasPrefix(data, []byte("OpCapability"))
}

// loadModule reads a module from a binary, from assembly text or by compiling source. It does not
// validate a binary or assembly. With an error may come the part of a binary before the damage.
func (c *console) loadModule(path string, source *sourceSettings) (*ir.Module, error) {
	u := new(unit)
	kind, err := u.start(c, driver.Input{Stage: source.stage}, path, &source.options)
	if err != nil {
		return nil, err
	}
	if kind == binaryInput || kind == assemblyInput {
		return u.load(c, path, kind, source)
	}
	if err := source.resolve(c); err != nil {
		return nil, err
	}
	module, err := u.load(c, path, kind, source)
	if err == nil {
		err = u.Finish(module)
	}
	if c.printReports(u.Reports()...); err != nil {
		return nil, compileFailure(path, err)
	}
	return module, nil
}

// start reads an input and begins its compilation.
func (u *unit) start(c *console, in driver.Input, path string, options *driver.Options) (inputKind, error) {
	text, err := c.readInto(u.text, path)
	kind := kindOf(path, text)
	switch {
	case err != nil && isGoPackage(path):
		kind = goInput
	case err != nil:
		return 0, err
	case filepath.Ext(path) == ".hlsl":
		return 0, inFile(path, errHLSL)
	}
	u.text, u.started = text, true
	in.Source = driver.Source{Name: displayName(path), Text: text}
	u.Start(c.context(), in, options)
	return kind, nil
}

// load turns an input that has been started into a module, which has yet to be finished.
func (u *unit) load(c *console, path string, kind inputKind, source *sourceSettings) (*ir.Module, error) {
	switch kind {
	case binaryInput:
		module, err := ir.Decode(u.text)
		return module, inFile(path, err)
	case assemblyInput:
		return loadAssembly(path, u.text, source)
	case goInput:
		return u.loadGo(c, path, source)
	}
	if err := u.Check(); err != nil {
		return nil, err
	}
	return u.Emit()
}

// compileFailure turns what a compiler returned into the command's terms.
func compileFailure(path string, err error) error {
	if fault, ok := errors.AsType[*driver.Fault](err); ok {
		return inFile(path, &crash{fault.Cause})
	}
	if errors.Is(err, driver.ErrRefused) {
		return errReported
	}
	return err
}

func isGoPackage(folder string) bool {
	entries, _ := os.ReadDir(folder) // what is no folder is no package
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".go" {
			return true
		}
	}
	return false
}

// writeModule writes a module's binary form.
func (c *console) writeModule(path string, module *ir.Module) error {
	data, err := module.Encode()
	if err != nil {
		return inFile(path, err)
	}
	return c.write(path, data)
}
