package driver

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/base/fileio"
	"github.com/goshade/goshade/internal/front"
)

// FileSystem is where inputs and includes come from.
type FileSystem interface {
	// Folder returns the folder that holds a file.
	Folder(path string) string
	// Join returns the path that an include's name means in a folder, or ErrOutside.
	Join(folder, name string) (string, error)
	// ReadFile returns a file's contents. For a folder, the error is fileio.ErrFolder.
	ReadFile(path string) ([]byte, error)
	// Same reports whether two paths lead to one file.
	Same(a, b string) bool
}

// ErrOutside is a FileSystem's refusal to leave its root.
var ErrOutside = errors.New("the path leads outside the files that were given")

var errNoFiles = errors.New("this compilation has no files to read")

// files reads for one unit, and keeps the list of what it read. It implements front.Files.
type files struct {
	options *Options
	read    []front.Source // the input first
	missed  []string
	found   map[request]int // index in read
	chain   []string        // the files that led to the latest include, outermost first
}

type request struct{ folder, name string }

func (f *files) reset(options *Options) {
	clear(f.read)
	clear(f.found)
	f.options, f.read, f.missed, f.chain = options, f.read[:0], f.missed[:0], f.chain[:0]
}

func (f *files) readFile(path string) ([]byte, error) {
	if f.options.Files == nil {
		return nil, errNoFiles
	}
	return f.options.Files.ReadFile(path)
}

// Include searches as glslc does: for "name" beside the file that names it and then in the
// include folders, and for <name> only in those.
func (f *files) Include(name string, quoted bool, from string) (front.Source, error) {
	if f.options.Files == nil {
		return front.Source{}, errNoFiles
	}
	folders := f.options.IncludeFolders
	name = strings.ReplaceAll(name, `\`, "/")
	f.chain = append(f.chain[:f.depthOf(from)], from)
	if quoted || strings.HasPrefix(name, "/") {
		for _, includer := range f.chain {
			folders = slices.Compact(append([]string{f.options.Files.Folder(includer)}, folders...))
		}
	}
	outside := false
	for _, folder := range folders {
		source, err := f.open(request{folder, name})
		if errors.Is(err, ErrOutside) {
			outside = true
		} else if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fileio.ErrFolder) {
			f.chain = append(f.chain, source.Name)
			return source, err
		}
	}
	if outside {
		return front.Source{}, ErrOutside
	}
	if len(folders) == 0 {
		return front.Source{}, errors.New("<FILE> is looked for only in the include folders, and none is given")
	}
	return front.Source{}, fmt.Errorf("no such file in %s", strings.Join(folders, ", "))
}

// depthOf returns how many of the files that led to one are searched beside.
func (f *files) depthOf(name string) int {
	if !f.options.SearchIncluders {
		return 0
	}
	return max(slices.Index(f.chain, name), 0)
}

func (f *files) open(r request) (front.Source, error) {
	if index, ok := f.found[r]; ok {
		return f.read[index], nil
	}
	path, err := f.options.Files.Join(r.folder, r.name)
	if err != nil {
		return front.Source{}, err
	}
	text, err := f.readFile(path)
	if err == nil {
		err = fileio.CheckText(text)
	}
	if err != nil {
		f.missed = append(f.missed, path)
		return front.Source{}, err
	}
	if f.found == nil {
		f.found = map[request]int{}
	}
	index := f.remember(front.Source{Name: path, Text: text})
	f.found[r] = index
	return f.read[index], nil
}

// remember lists a file, and returns the index of the first name that it was reached by, which
// #pragma once depends on. Its other names are listed too: a link may be given another target.
func (f *files) remember(source front.Source) int {
	if at := slices.IndexFunc(f.read, func(s front.Source) bool { return s.Name == source.Name }); at >= 0 {
		source.Text = f.read[at].Text
	} else {
		f.read = append(f.read, source)
	}
	return slices.IndexFunc(f.read, func(s front.Source) bool {
		return s.Name == source.Name || bytes.Equal(s.Text, source.Text) && f.options.Files.Same(s.Name, source.Name)
	})
}

// Record implements front.Files.
func (f *files) Record(path string) { f.read = append(f.read, front.Source{Name: path}) }

// filesRead lists what the units and their libraries were made from, each path once.
func filesRead(units []*unit) (paths []string) {
	if u := units[0]; len(units) == 1 && len(u.files.read) == 1 && len(u.options.Libraries) == 0 {
		return []string{u.files.read[0].Name}
	}
	seen := map[string]bool{}
	list := func(path string) {
		if !seen[path] {
			seen[path], paths = true, append(paths, path)
		}
	}
	for _, u := range units {
		for _, source := range u.files.read {
			list(source.Name)
		}
	}
	for _, library := range units[0].options.Libraries {
		for _, path := range library.Read {
			list(path)
		}
	}
	return paths
}
