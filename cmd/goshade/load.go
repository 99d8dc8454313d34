package main

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"

	"github.com/goshade/goshade/internal/ir"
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
	data, err := c.read(path)
	kind := kindOf(path, data)
	if err != nil {
		if !isGoPackage(path) {
			return nil, err
		}
		kind = goInput
	}
	switch kind {
	case binaryInput:
		module, err := ir.Decode(data)
		return module, inFile(path, err)
	case assemblyInput:
		return loadAssembly(path, data, source)
	case goInput:
		return nil, inFile(path, errors.New("input in Go is not supported yet"))
	}
	return nil, inFile(path, errors.New("GLSL input is not supported yet"))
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
