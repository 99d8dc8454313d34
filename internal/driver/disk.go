package driver

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/goshade/goshade/internal/base/fileio"
)

// Disk is the machine's files. To read unsaved buffers, embed it in a type that has its own ReadFile.
type Disk struct{}

// Folder implements FileSystem.
func (Disk) Folder(path string) string {
	if folder, _ := filepath.Split(path); folder != "" {
		return folder
	}
	return "."
}

// Join implements FileSystem.
func (d Disk) Join(folder, name string) (string, error) {
	path := filepath.FromSlash(name)
	if !filepath.IsAbs(path) && folder != "" {
		path = folder + string(filepath.Separator) + path
	}
	// After a link to a folder, ".." does not lead back.
	if clean := filepath.Clean(path); !strings.Contains(path, "..") || d.Same(clean, path) {
		return clean, nil
	}
	return path, nil
}

// ReadFile implements FileSystem.
func (Disk) ReadFile(path string) ([]byte, error) {
	text, err := fileio.Read(nil, path)
	if errors.Is(err, syscall.ENOTDIR) {
		err = fs.ErrNotExist
	}
	return text, err
}

// Same implements FileSystem.
func (Disk) Same(a, b string) bool {
	first, err := os.Stat(a)
	if err != nil {
		return false
	}
	second, err := os.Stat(b)
	return err == nil && os.SameFile(first, second)
}

// Snapshot is Disk for one build of many shaders: a header that they share is read once.
// It is safe for concurrent use.
type Snapshot struct {
	Disk
	texts sync.Map // by path
	bytes atomic.Int64
}

// ReadFile implements FileSystem.
func (s *Snapshot) ReadFile(path string) ([]byte, error) {
	const keptBytes = 32 << 20
	if text, found := s.texts.Load(path); found {
		return text.([]byte), nil
	}
	text, err := s.Disk.ReadFile(path)
	if err == nil && s.bytes.Add(int64(cap(text))) <= keptBytes {
		s.texts.Store(path, text)
	}
	return text, err
}

// FS is the files of an fs.FS. No path leads out of it.
type FS struct{ fs.FS }

// Folder implements FileSystem.
func (FS) Folder(name string) string { return path.Dir(name) }

// Join implements FileSystem.
func (FS) Join(folder, name string) (string, error) {
	joined := path.Join(folder, name)
	if strings.HasPrefix(name, "/") || !fs.ValidPath(joined) {
		return joined, ErrOutside
	}
	return joined, nil
}

// ReadFile implements FileSystem.
func (f FS) ReadFile(name string) ([]byte, error) { return fs.ReadFile(f.FS, name) }

// Same implements FileSystem.
func (FS) Same(a, b string) bool { return path.Clean(a) == path.Clean(b) }
