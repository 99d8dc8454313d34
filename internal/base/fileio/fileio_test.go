package fileio

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

func TestWhatIsWrittenIsReadBack(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "out")
	var buffer []byte
	for _, size := range []int{0, 1, leastGrowth, leastGrowth + 1, 5 * leastGrowth, 3} {
		want := bytes.Repeat([]byte{byte(size)}, size)
		err := new(Writer).Write(path, want)
		if err == nil {
			buffer, err = Read(buffer, path)
		}
		if err != nil || !bytes.Equal(buffer, want) {
			t.Errorf("%d bytes came back as %d: %v", size, len(buffer), err)
		}
	}
	if entries, _ := os.ReadDir(folder); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestAFileIsReplacedWholeAndThroughItsLink(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := new(Writer).Write("real", []byte("old")); err != nil {
		t.Fatal(err)
	}
	if os.Symlink("real", "link") != nil || os.Link("real", "earlier") != nil {
		t.Skip("needs links")
	}
	if err := new(Writer).Write("link", []byte("new")); err != nil {
		t.Fatal(err)
	}
	// Had the file been written in place, a reader or a crash could have seen half of it.
	for path, want := range map[string]string{"link": "new", "real": "new", "earlier": "old"} {
		if got, err := Read(nil, path); string(got) != want {
			t.Errorf("%s holds %q: %v", path, got, err)
		}
	}
}

func TestFailuresAreErrors(t *testing.T) {
	folder := t.TempDir()
	if _, err := Read(nil, folder); err == nil {
		t.Error("read a folder")
	}
	for _, path := range []string{folder, filepath.Join(folder, "no", "such")} {
		if new(Writer).Write(path, nil) == nil {
			t.Errorf("wrote %s", path)
		}
	}
}

func TestAReplacedFileKeepsItsPermissions(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Chmod(path, 0o666), new(Writer).Write(path, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o666 {
		t.Errorf("got %v, %v", info, err)
	}
}

func TestAnOpenStreamIsAppendedToThroughAnyLink(t *testing.T) {
	t.Chdir(t.TempDir())
	log, err := os.Create("log")
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	stream := fmt.Sprint("/dev/fd/", log.Fd())
	if _, err := os.Stat(stream); err != nil || os.Symlink(stream, "link") != nil {
		t.Skip("needs /dev/fd")
	}
	fmt.Fprint(log, "kept ")
	if err := new(Writer).Write("link", []byte("new")); err != nil {
		t.Fatal(err)
	}
	if got, _ := Read(nil, "log"); string(got) != "kept new" {
		t.Errorf("got %q", got)
	}
}
