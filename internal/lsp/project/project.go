// Package project answers how a file in an editor is compiled: as part of which shader, with
// which flags, by whose rules, and from which buffers. It knows nothing of the protocol.
package project

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/goshade/goshade/internal/base/fileio"
	"github.com/goshade/goshade/internal/driver"
	"github.com/goshade/goshade/internal/front/wgsl"
	"github.com/goshade/goshade/internal/lsp/text"
)

// Project is the files of one editor. It is for one goroutine.
//
// A path is absolute, or else names a buffer that is in no file.
type Project struct {
	// Folders are those of the workspace, and Flags are from the editor's settings. Call Refresh after a change.
	Folders, Flags []string

	buffers   map[string]*text.File
	includers map[string]string   // by header: the shader that it was last checked in, or "" if the search found none
	reads     map[string][]string // by open shader: what it read when it was last checked
	databases map[string]*database
	compiler  Compiler

	// These hold only until something changes.
	saved map[string]saved
	units map[string]*Unit
}

type saved struct {
	file *text.File
	err  error
}

// New returns a project with no buffers.
func New() *Project {
	return &Project{
		buffers: map[string]*text.File{}, includers: map[string]string{}, reads: map[string][]string{},
		databases: map[string]*database{}, saved: map[string]saved{}, units: map[string]*Unit{},
	}
}

// Edit makes a buffer stand for its file.
func (p *Project) Edit(buffer *text.File) {
	p.buffers[buffer.Path] = buffer
	p.forget()
}

// Close lets a file stand for itself again.
func (p *Project) Close(path string) {
	delete(p.buffers, path)
	delete(p.includers, path)
	delete(p.reads, path)
	p.forget()
}

// Refresh says that files on disk may have changed, so that a header may now have an includer.
func (p *Project) Refresh() {
	for header, includer := range p.includers {
		if includer == "" {
			delete(p.includers, header)
		}
	}
	p.forget()
}

func (p *Project) forget() {
	clear(p.saved)
	clear(p.units)
}

// IsWGSL reports whether a file's name says that it is WGSL.
func IsWGSL(path string) bool { return wgsl.Language{}.Claims(path, false) }

// File returns a buffer, or else what is on disk, or nil. It returns the same until something changes.
func (p *Project) File(path string) *text.File {
	file, _ := p.read(path)
	return file
}

func (p *Project) read(path string) (*text.File, error) {
	if buffer := p.buffers[path]; buffer != nil {
		return buffer, nil
	}
	s, found := p.saved[path]
	if !found {
		var data []byte
		if data, s.err = readRegular(path); s.err == nil {
			s.file = &text.File{Path: path, Bytes: fileio.DecodeText(data), WGSL: IsWGSL(path)}
		}
		p.saved[path] = s
	}
	return s.file, s.err
}

// readRegular refuses a pipe or a device, which could keep the server waiting for ever.
func readRegular(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.IsDir() && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	return driver.Disk{}.ReadFile(path)
}

// files is the project as the compiler reads it. Drafts stand in for files, and for buffers too.
type files struct {
	driver.Disk
	project *Project
	drafts  map[string]*text.File
}

// Join gives an open file the path that the editor knows it by, even if an include reaches it through a link.
func (f files) Join(folder, name string) (string, error) {
	path, err := f.Disk.Join(folder, name)
	if f.project.buffers[path] != nil {
		return path, err
	}
	for open := range f.project.buffers {
		if strings.EqualFold(filepath.Base(open), filepath.Base(path)) && f.Same(open, path) {
			return open, nil
		}
	}
	return path, err
}

func (f files) ReadFile(path string) ([]byte, error) {
	file, err := f.project.read(path)
	if draft := f.drafts[path]; draft != nil {
		file = draft
	} else if err != nil {
		return nil, err
	}
	// The compiler would drop a byte order mark, and count its offsets from after it.
	if rest, marked := bytes.CutPrefix(file.Bytes, []byte(text.ByteOrderMark)); marked {
		return append(bytes.Repeat([]byte(" "), len(text.ByteOrderMark)), rest...), nil
	}
	return file.Bytes, nil
}
