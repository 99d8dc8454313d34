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
	ImportPath, Dir                   string
	GoFiles, CgoFiles, InvalidGoFiles []string
	Module                            *struct {
		GoMod string
		Main  bool
	}
	ImportMap map[string]string
	Standard  bool
	Error     *struct{ Err string }
}

// goList runs "go list" in a folder.
func goList(ctx context.Context, folder string, args ...string) ([]*listedPackage, error) {
	var stderr bytes.Buffer
	command := exec.CommandContext(ctx, "go", append([]string{"list", "-e", "-json=ImportPath,Dir,GoFiles,CgoFiles,InvalidGoFiles,Module,ImportMap,Standard,Error"}, args...)...)
	command.Dir, command.Stderr = folder, &stderr
	if os.Getenv("GO111MODULE") == "" {
		command.Env = append(command.Environ(), "GO111MODULE=auto") // so that a folder outside any module can be listed
	}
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
		p.messages.Errorf(diag.Pos(first.Path.Pos()), "cannot find package %s: %v; only gpu, math, math/bits and iter come with goshade", first.Path.Value, err)
	}
	p.listed = map[string]*listedPackage{}
	for _, listed := range packages {
		p.listed[listed.ImportPath] = listed
		if module := listed.Module; module != nil && module.Main && !slices.Contains(p.read, module.GoMod) {
			p.read = append(p.read, module.GoMod)
		}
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
	if kept := slices.DeleteFunc(files, func(f File) bool { return constraintOf(f) == "ignore" }); err != nil {
		return nil, err
	} else if len(kept) > 0 && !slices.ContainsFunc(kept, isConstrained) {
		return kept, nil
	}
	listed, err := goList(ctx, folder, ".")
	if err != nil {
		return nil, fmt.Errorf("only the go command can tell which files the build constraints in %s leave: %w", folder, err)
	}
	if len(listed) != 1 {
		return nil, fmt.Errorf("go list found %d packages in %s", len(listed), folder)
	}
	if listed[0].Dir = folder; len(listed[0].GoFiles) > 0 && len(listed[0].InvalidGoFiles) == 0 {
		listed[0].Error = nil // which is about an import, and is reported there
	}
	return listed[0].read()
}

// constraintOf returns what follows //go:build before a file's package clause, or "".
func constraintOf(file File) string {
	for line := range bytes.Lines(bytes.TrimPrefix(file.Text, []byte("\uFEFF"))) {
		if rest, found := bytes.CutPrefix(bytes.TrimSpace(line), []byte("//go:build")); found {
			return string(bytes.TrimSpace(rest))
		}
		if bytes.HasPrefix(line, []byte("package ")) {
			break
		}
	}
	return ""
}

// platforms has the words that, after an underscore at the end of a file's name, are a build constraint.
const platforms = " aix android darwin dragonfly freebsd hurd illumos ios js linux nacl netbsd openbsd plan9 solaris wasip1 windows zos" +
	" 386 amd64 amd64p32 arm armbe arm64 arm64be loong64 mips mipsle mips64 mips64le mips64p32 mips64p32le" +
	" ppc ppc64 ppc64le riscv riscv64 s390 s390x sparc sparc64 wasm "

func isConstrained(file File) bool {
	name, _, _ := strings.Cut(filepath.Base(file.Name), ".")
	last := strings.LastIndexByte(name, '_')
	return last >= 0 && strings.Contains(platforms, " "+name[last+1:]+" ") || constraintOf(file) != ""
}
