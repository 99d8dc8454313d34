package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/goshade/goshade/internal/base/fileio"
)

// disk reads includes from the machine's files.
type disk struct{}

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
	if text, err = fileio.Read(nil, path); errors.Is(err, syscall.ENOTDIR) || errors.Is(err, syscall.EISDIR) {
		err = fs.ErrNotExist
	}
	return path, text, err
}

func (disk) Same(a, b string) bool {
	first, err := os.Stat(a)
	if err != nil {
		return false
	}
	second, err := os.Stat(b)
	return err == nil && os.SameFile(first, second)
}
