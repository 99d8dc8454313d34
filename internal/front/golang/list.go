package golang

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
)

// listedPackage is what "go list" says of a package.
type listedPackage struct {
	ImportPath, Dir   string
	GoFiles, CgoFiles []string
	ImportMap         map[string]string
	Standard          bool
	Error             *struct{ Err string }
}

// goList runs "go list" in a folder.
func goList(ctx context.Context, folder string, args ...string) ([]*listedPackage, error) {
	var stderr bytes.Buffer
	command := exec.CommandContext(ctx, "go", append([]string{"list", "-e", "-json=ImportPath,Dir,GoFiles,CgoFiles,ImportMap,Standard,Error"}, args...)...)
	command.Dir, command.Stderr = folder, &stderr
	output, err := command.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return nil, errors.New("there is no go command on PATH")
	} else if err != nil {
		return nil, fmt.Errorf("go list: %w: %s", err, oneLine(stderr.String()))
	}
	var packages []*listedPackage
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		listed := new(listedPackage)
		if err := decoder.Decode(listed); err != nil {
			return nil, fmt.Errorf("go list: %w", err)
		}
		packages = append(packages, listed)
	}
	return packages, nil
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// list asks the go command where the imported packages are, if the compiler does not carry them all.
func (p *program) list(syntax []*ast.File) {
	var paths []string
	var first *ast.ImportSpec
	for _, file := range syntax {
		for _, spec := range file.Imports {
			path, _ := strconv.Unquote(spec.Path.Value) // the type checker reports a bad one
			if carriedSource(path) != "" || path == "unsafe" || path == "C" {
				continue
			}
			if paths = append(paths, path); first == nil {
				first = spec
			}
		}
	}
	if first == nil {
		return
	}
	packages, err := goList(p.ctx, p.folder, append([]string{"-deps", "--"}, paths...)...)
	if err != nil {
		p.Errorf(diag.Pos(first.Path.Pos()), "cannot find package %s: %v; only gpu, math and math/bits come with goshade", first.Path.Value, err)
	}
	p.listed = map[string]*listedPackage{}
	for _, listed := range packages {
		p.listed[listed.ImportPath] = listed
	}
}

func (l *listedPackage) read() (files []File, err error) {
	if l.Error != nil {
		return nil, errors.New(oneLine(l.Error.Err))
	}
	for _, name := range slices.Concat(l.GoFiles, l.CgoFiles) {
		file := File{Name: filepath.Join(l.Dir, name)}
		if file.Text, err = os.ReadFile(file.Name); err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

// ReadPackage reads the files that "go build" would compile in a folder. It needs the go
// command only if build constraints may leave some of them out.
func ReadPackage(ctx context.Context, folder string) ([]File, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	all := listedPackage{Dir: folder}
	for _, entry := range entries {
		name := entry.Name()
		if !entry.IsDir() && strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") && name[0] != '_' && name[0] != '.' {
			all.GoFiles = append(all.GoFiles, name)
		}
	}
	if len(all.GoFiles) == 0 {
		return nil, fmt.Errorf("%s has no Go files, other than tests", folder)
	}
	files, err := all.read()
	if err != nil || !slices.ContainsFunc(files, mayBeConstrained) {
		return files, err
	}
	listed, err := goList(ctx, folder, ".")
	if err != nil || len(listed) != 1 || len(listed[0].GoFiles) == 0 {
		// Outside a module there is no build to follow, only the convention for leaving a file out.
		return slices.DeleteFunc(files, func(f File) bool { return bytes.Contains(f.Text, []byte("//go:build ignore")) }), nil
	}
	listed[0].Dir, listed[0].Error = folder, nil
	return listed[0].read()
}

func mayBeConstrained(file File) bool {
	return strings.Contains(filepath.Base(file.Name), "_") || bytes.Contains(file.Text, []byte("//go:build"))
}
