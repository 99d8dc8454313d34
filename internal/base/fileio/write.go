package fileio

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Writer replaces files, but never one that it has been told to protect, under whatever name.
// It is safe for concurrent use, and the zero value is ready.
type Writer struct {
	mutex  sync.Mutex
	byPath map[string]fs.FileInfo
	bySize map[int64][]protectedFile // so that an output is compared with few of them

	replacing sync.RWMutex // shared by the writes that have a temporary file
}

type protectedFile struct {
	name string
	info fs.FileInfo
}

// Protect makes it an error to write the file at path. It returns what os.Stat
// said of the file when it was first protected, or nil if that failed.
func (w *Writer) Protect(path string) fs.FileInfo {
	w.mutex.Lock()
	info, known := w.byPath[path]
	w.mutex.Unlock()
	if known {
		return info
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil
	}
	w.ProtectKnown(path, info)
	return info
}

// ProtectKnown is Protect for a file whose information the caller has. The name is for messages.
func (w *Writer) ProtectKnown(name string, info fs.FileInfo) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.byPath == nil {
		w.byPath, w.bySize = map[string]fs.FileInfo{}, map[int64][]protectedFile{}
	}
	if w.byPath[name] = info; info.Mode().IsRegular() {
		w.bySize[info.Size()] = append(w.bySize[info.Size()], protectedFile{name, info})
	}
}

// Release undoes Protect, for every name of the file.
func (w *Writer) Release(path string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if info := w.byPath[path]; info != nil {
		w.bySize[info.Size()] = slices.DeleteFunc(w.bySize[info.Size()], func(p protectedFile) bool { return os.SameFile(p.info, info) })
	}
}

// ReleaseAll forgets every file, for a run that starts over.
func (w *Writer) ReleaseAll() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	clear(w.byPath)
	clear(w.bySize)
}

// Check returns the error that writing a protected file would, or nil for any other.
func (w *Writer) Check(path string) error {
	if info, err := os.Stat(path); err == nil {
		return w.check(info)
	}
	return nil
}

func (w *Writer) check(info fs.FileInfo) error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for _, p := range w.bySize[info.Size()] {
		if os.SameFile(p.info, info) {
			return fmt.Errorf("the output would replace the input %s", p.name)
		}
	}
	return nil
}

// Stop waits for the replacements in progress, and makes later ones wait for ever. A
// process that then ends leaves no temporary file.
func (w *Writer) Stop() { w.replacing.Lock() }

// Write gives a file new contents in one step: if the process fails or is killed, the file is
// as it was. It keeps its permissions. A link is followed, and a pipe or device is written in place.
func (w *Writer) Write(path string, data []byte) error {
	return w.WritePieces(path, func(yield func([]byte) bool) { yield(data) })
}

// WritePieces is Write for contents that need not be in memory all at once.
func (w *Writer) WritePieces(path string, data iter.Seq[[]byte]) error {
	path, info, err := followLinks(path)
	switch {
	case err != nil:
		return err
	case info == nil:
		return w.replace(path, data, nil)
	case isOrdinary(path, info):
		if err := w.check(info); err != nil {
			return err
		}
		return w.replace(path, data, info)
	}
	if err := w.Check(path); err != nil {
		return err
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	return cmp.Or(writePieces(f, data), f.Close())
}

// IsReplaced reports whether Write would replace the file, or make it, and not write in place.
func IsReplaced(path string) bool {
	path, info, err := followLinks(path)
	return err == nil && (info == nil || isOrdinary(path, info))
}

func isOrdinary(path string, info fs.FileInfo) bool {
	return info.Mode().IsRegular() && !namesStream(path)
}

// followLinks follows a path to a file, to a name for an open stream, or to where there is nothing; the information is then nil.
func followLinks(path string) (string, fs.FileInfo, error) {
	for range MaxLinks {
		info, err := os.Lstat(path)
		switch {
		case err != nil:
			return path, nil, nil // creating the file will say what is wrong, if anything
		case info.Mode()&fs.ModeSymlink == 0 || namesStream(path):
			return path, info, nil
		}
		target, err := os.Readlink(path)
		if err != nil {
			return "", nil, err
		}
		if folder, _ := filepath.Split(path); !filepath.IsAbs(target) {
			target = folder + target // not Join, which would take ".." back through a link
		}
		path = target
	}
	return "", nil, errors.New("too many levels of symbolic links")
}

// MaxLinks is how many symbolic links are followed from one path.
const MaxLinks = 40

// namesStream reports whether a path such as /dev/stdout stands for a file that is already
// open. Whoever holds it would not see a replacement, and may have written to it.
func namesStream(path string) bool {
	folder := filepath.Dir(path)
	return folder == "/dev" || folder == "/dev/fd" || strings.HasPrefix(folder, "/proc/") && filepath.Base(folder) == "fd"
}

// replace writes a new file and renames it to path. old is the file that is there, or nil.
func (w *Writer) replace(path string, data iter.Seq[[]byte], old fs.FileInfo) (err error) {
	w.replacing.RLock()
	defer w.replacing.RUnlock()
	folder, _ := filepath.Split(path)
	temporary := folder + ".goshade-" + strconv.FormatUint(rand.Uint64(), 36)
	permissions := fs.FileMode(0o666)
	if old != nil {
		permissions = old.Mode().Perm()
	}
	f, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL|regularFile, permissions)
	if err != nil {
		return err
	}
	renamed := false
	defer func() { // even if making the data panics
		if !renamed {
			f.Close()
			os.Remove(temporary)
		}
	}()
	if old != nil {
		// The umask may have taken bits away. A file system that has no permissions may refuse, and loses none.
		_ = f.Chmod(permissions)
	}
	if err := cmp.Or(writePieces(f, data), f.Close()); err != nil {
		return err
	}
	err = os.Rename(temporary, path)
	renamed = err == nil
	return err
}

func writePieces(out io.Writer, data iter.Seq[[]byte]) error {
	for piece := range data {
		if _, err := out.Write(piece); err != nil {
			return err
		}
	}
	return nil
}
