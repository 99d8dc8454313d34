package main

import (
	"path/filepath"

	"github.com/goshade/goshade/internal/front/golang"
	"github.com/goshade/goshade/internal/spv/ir"
)

// loadGo compiles a Go file, or the package in a folder.
func (u *unit) loadGo(c *console, path string, source *sourceSettings) (_ *ir.Module, err error) {
	folder, files := filepath.Dir(path), []golang.File{{Name: path, Text: u.text}}
	if isGoPackage(path) {
		if files, err = golang.ReadPackage(c.context(), path); err != nil {
			return nil, inFile(path, err)
		}
		folder = path
	}
	return u.Translate(golang.FrontEnd(folder, files, source.goEntry))
}

// pickEntry applies --entry to an input, and returns the name to look for in its module. Go source
// is compiled with only that entry point, which is then called main.
func (s *sourceSettings) pickEntry(path, name string) string {
	if kindOf(path, nil) != goInput && !isGoPackage(path) {
		return name
	}
	s.goEntry = name
	return ""
}
