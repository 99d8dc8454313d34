package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/goshade/goshade/internal/driver"
)

// disguises are the names under which goshade stands in for another program.
var disguises = [...]struct {
	name    string
	command *command
}{
	{"glslc", &glslcCommand},
	{"glslangValidator", &glslangCommand},
	{"glslang", &glslangCommand},
	{"spirv-as", &spirvAsCommand},
	{"spirv-dis", &spirvDisCommand},
	{"spirv-link", &spirvLinkCommand},
	{"spirv-opt", &spirvOptCommand},
	{"spirv-val", &spirvValCommand},
	{"spirv-cross", &crossCommand},
}

// disguiseOf returns the command that goshade is under a program's name, or nil.
func disguiseOf(program string) *command {
	name := strings.TrimSuffix(strings.ToLower(filepath.Base(program)), ".exe")
	for _, d := range disguises {
		if strings.EqualFold(d.name, name) {
			return d.command
		}
	}
	return nil
}

var linksCommand = command{
	name:     "install-links",
	operands: "FOLDER",
	summary:  "Make glslc, glslangValidator, spirv-opt and their kin in a folder run goshade",
	details:  "Put the folder first on PATH, and a build that calls those programs uses goshade.",
	new:      func() action { return new(linksAction) },
}

type linksAction struct{ force bool }

func (a *linksAction) flags() []flag {
	return []flag{boolFlag("--force", "replace other programs of those names", &a.force)}
}

func (a *linksAction) run(_ *console, operands []string) error {
	if len(operands) != 1 {
		return errors.New("expected one folder")
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(operands[0], 0o777); err != nil {
		return err
	}
	var failures []error
	for _, d := range disguises {
		path := filepath.Join(operands[0], d.name)
		if strings.HasSuffix(self, ".exe") {
			path += ".exe"
		}
		failures = append(failures, inFile(path, a.link(self, path)))
	}
	return errors.Join(failures...)
}

func (a *linksAction) link(self, path string) error {
	switch _, err := os.Lstat(path); {
	case err != nil:
	case (driver.Disk{}).Same(self, path):
		return nil
	case !a.force:
		return errors.New("the file exists; --force replaces it")
	default:
		if err := os.Remove(path); err != nil {
			return err
		}
	}
	// Windows lets few users make symbolic links.
	if err := os.Symlink(self, path); err != nil && os.Link(self, path) != nil {
		return fmt.Errorf("cannot make the link: %w", errors.Unwrap(err))
	}
	return nil
}
