package golang

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/spv/features"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Language is Go. Its input is a file, or the package in a folder.
type Language struct {
	// Package, if it is set, holds the files of the folder that the input names, so that they are not read from the disk.
	Package []File
}

// Name implements front.Language.
func (Language) Name() string { return "go" }

// Claims implements front.Language.
func (Language) Claims(name string, isFolder bool) bool {
	if !isFolder {
		return filepath.Ext(name) == ".go"
	}
	entries, _ := os.ReadDir(name) // a folder that cannot be read is no package
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return filepath.Ext(entry.Name()) == ".go" })
}

// NewFrontEnd implements front.Language.
func (l Language) NewFrontEnd() front.FrontEnd { return &frontEnd{Language: l} }

type frontEnd struct {
	Language
	module *ir.Module
}

// Check makes the module too, since what a GPU cannot do is found only on the way.
func (f *frontEnd) Check(ctx context.Context, unit *front.Unit) {
	folder, files, err := f.sources(ctx, unit)
	if err != nil {
		unit.Messages.Errorf(0, "%v", err)
		return
	}
	p := load(ctx, folder, files)
	f.module = compile(p, unit.Options)
	unit.Messages, unit.Positions, unit.RawInstructions = p.messages, &p.sources, p.unvouched
	for _, path := range p.read {
		unit.Files.Record(path)
	}
}

// sources returns the files to compile, and the folder from which their imports are resolved.
func (f *frontEnd) sources(ctx context.Context, unit *front.Unit) (folder string, files []File, err error) {
	switch {
	case f.Package != nil:
		return unit.Name, f.Package, nil
	case unit.IsFolder:
		files, err = ReadPackage(ctx, unit.Name)
		return unit.Name, files, err
	}
	return filepath.Dir(unit.Name), []File{{Name: unit.Name, Text: unit.Text}}, nil
}

func (f *frontEnd) Emit(context.Context, *front.Unit) *ir.Module {
	features.Declare(f.module)
	return f.module
}
