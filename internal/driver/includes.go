package driver

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"strings"
)

// FileSystem is where includes come from.
type FileSystem interface {
	// Folder returns the folder that holds a file.
	Folder(path string) string
	// Read reads the file that a name means in a folder. It returns the path even with an
	// error, which is fs.ErrNotExist or ErrOutside if the search should go on.
	Read(folder, name string) (path string, text []byte, err error)
	// Same reports whether two paths lead to one file.
	Same(a, b string) bool
}

// ErrOutside is a FileSystem's refusal to leave its root.
var ErrOutside = errors.New("the path leads outside the files that were given")

// includes searches as glslc does: "name" beside the file that names it and then in the
// include folders, and <name> only in those.
type includes struct {
	options *Options
	read    []Source // the input first
	missing []string
	found   map[request]int // index in read
}

type request struct{ folder, name string }

func (in *includes) reset(input Source, options *Options) {
	clear(in.read)
	clear(in.found)
	in.options, in.read, in.missing = options, append(in.read[:0], input), in.missing[:0]
}

// Include implements preprocess.Includer.
func (in *includes) Include(name string, quoted bool, from string) (Source, error) {
	folders := in.options.IncludeFolders
	name = strings.ReplaceAll(name, `\`, "/")
	if quoted || strings.HasPrefix(name, "/") {
		folders = append([]string{in.options.Files.Folder(from)}, folders...)
	}
	outside := false
	for _, folder := range folders {
		source, err := in.open(request{folder, name})
		if errors.Is(err, ErrOutside) {
			outside = true
		} else if !errors.Is(err, fs.ErrNotExist) {
			return source, err
		}
	}
	if outside {
		return Source{}, ErrOutside
	}
	if len(folders) == 0 {
		return Source{}, errors.New("<FILE> is looked for only in the include folders, and none is given")
	}
	return Source{}, fmt.Errorf("no such file in %s", strings.Join(folders, ", "))
}

func (in *includes) open(r request) (Source, error) {
	if index, ok := in.found[r]; ok {
		return in.read[index], nil
	}
	path, text, err := in.options.Files.Read(r.folder, r.name)
	if err != nil {
		in.missing = append(in.missing, path)
		return Source{}, err
	}
	if in.found == nil {
		in.found = map[request]int{}
	}
	index := in.remember(Source{Name: path, Text: text})
	in.found[r] = index
	return in.read[index], nil
}

// remember keeps the first name that a file was reached by, which #pragma once depends on.
func (in *includes) remember(source Source) int {
	for i, earlier := range in.read {
		if earlier.Name == source.Name || bytes.Equal(earlier.Text, source.Text) && in.options.Files.Same(earlier.Name, source.Name) {
			return i
		}
	}
	in.read = append(in.read, source)
	return len(in.read) - 1
}

// FilesRead returns the input's name and the paths of what it includes, each once.
func (c *Compiler) FilesRead() []string {
	if c.translation.Read != nil {
		return c.translation.Read
	}
	paths := make([]string, len(c.includes.read))
	for i, source := range c.includes.read {
		paths[i] = source.Name
	}
	return paths
}

// FilesMissed returns the paths at which an include was looked for in vain.
func (c *Compiler) FilesMissed() []string { return c.includes.missing }
