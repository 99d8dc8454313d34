package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/goshade/goshade/internal/fileio"
)

// disk reads includes from the machine's files.
type disk struct{}

// readBuffers spares each small include a large buffer of its own.
var readBuffers = sync.Pool{New: func() any { return new([]byte) }}

func (disk) Folder(path string) string {
	if folder, _ := filepath.Split(path); folder != "" {
		return folder
	}
	return "."
}

func (d disk) Read(folder, name string) (path string, text []byte, err error) {
	if path = filepath.FromSlash(name); !filepath.IsAbs(path) && folder != "" {
		path = folder + string(filepath.Separator) + path
	}
	// After a link to a folder, ".." does not lead back.
	if clean := filepath.Clean(path); !strings.Contains(path, "..") || d.Same(clean, path) {
		path = clean
	}
	buffer := readBuffers.Get().(*[]byte)
	defer readBuffers.Put(buffer)
	if *buffer, err = fileio.Read(*buffer, path); errors.Is(err, syscall.ENOTDIR) || errors.Is(err, syscall.EISDIR) {
		err = fs.ErrNotExist
	}
	return path, slices.Clone(*buffer), err
}

func (disk) Same(a, b string) bool {
	first, err := os.Stat(a)
	if err != nil {
		return false
	}
	second, err := os.Stat(b)
	return err == nil && os.SameFile(first, second)
}
