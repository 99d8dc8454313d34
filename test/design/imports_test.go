// Package design tests the shape of the project: the API that it promises, and the direction of its imports.
package design

import (
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade/internal/dev/testenv"
)

const module = "github.com/goshade/goshade"

// layers holds the project's folders, from the top down. A package may import those in later rows,
// and those under the same name in its own row. A name that ends in "/..." stands for all that is
// below it, and the first name that matches a package is its place.
var layers = [][]string{
	{"cmd/...", "bench/...", "examples/...", "test/..."},
	{"internal/front/golang/gen", "internal/spv/grammar/gen", "internal/spv/features/gen"},
	{"internal/dev/..."},

	// The public packages, and their clients.
	{"internal/lsp/...", "internal/studio/..."},
	{"internal/shadertoy"},
	{"run/vulkan/..."},
	{"run", "gosource", "translate"},
	{"."},
	{"spirv"},
	{"gpu/..."},

	{"internal/driver/..."},
	{"internal/front/glsl/...", "internal/front/golang/...", "internal/front/wgsl/..."},
	{"internal/front"},
	{"internal/front/index"},
	{"internal/back"},
	{"internal/back/glsl/...", "internal/back/hlsl/...", "internal/back/msl/...", "internal/back/wgsl/..."},
	{"internal/back/..."},
	{"internal/exec/..."},
	{"internal/inspect/..."},
	{"translate/host"},
	{"internal/pass/..."},
	{"internal/spv/..."},
	{"internal/base/..."},
}

// unreachable lists what a package must not link, however indirectly.
var unreachable = []struct{ from, to, why string }{
	{".", "go/types", "programs that compile only GLSL would grow and start later"},
	{".", "os/exec", "the library starts no program"},
	{"run", "go/types", "programs that run only modules would grow and start later"},
	{"cmd/goshade", "github.com/ebitengine/purego", "the command would need a dynamic loader"},
	{"cmd/goshade", "net", "it slows the start of every compile"},
	{"cmd/goshade", "go.lsp.dev/protocol", "it is large, and goshade-lsp has it"},
	{"cmd/goshade", "testing", "it is for tests"},
}

// placeOf returns a package's row in layers, or -1, and the name that matches it there.
func placeOf(name string) (row int, pattern string) {
	for row, patterns := range layers {
		for _, pattern := range patterns {
			if folder, all := strings.CutSuffix(pattern, "..."); name == pattern || all && strings.HasPrefix(name+"/", folder) {
				return row, pattern
			}
		}
	}
	return -1, ""
}

func mayImport(importer, imported string) bool {
	row, pattern := placeOf(importer)
	otherRow, otherPattern := placeOf(imported)
	return otherRow > row || otherPattern == pattern
}

// readImports maps each package's folder to what it imports outside tests, on any platform.
// The project's own packages are named by their folders.
func readImports(t *testing.T) map[string][]string {
	project, imports := os.DirFS(testenv.Root(t)), map[string][]string{}
	err := fs.WalkDir(project, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && (entry.Name() == "testdata" || entry.Name() == "node_modules" || strings.ContainsAny(entry.Name()[:1], "._")): // as the go command does
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		text, err := fs.ReadFile(project, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ImportsOnly)
		list := imports[path.Dir(name)]
		for _, spec := range file.Imports {
			list = append(list, folderOf(strings.Trim(spec.Path.Value, `"`)))
		}
		slices.Sort(list)
		imports[path.Dir(name)] = slices.Compact(list)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return imports
}

func folderOf(importPath string) string {
	if importPath == module {
		return "."
	}
	return strings.TrimPrefix(importPath, module+"/")
}

func TestImportsPointDown(t *testing.T) {
	imports := readImports(t)
	for _, name := range slices.Sorted(maps.Keys(imports)) {
		if row, _ := placeOf(name); row < 0 {
			t.Errorf("%s is new: give it a place in the table of layers", name)
			continue
		}
		for _, imported := range imports[name] {
			if _, own := imports[imported]; own && !mayImport(name, imported) {
				t.Errorf("%s imports %s, which is not in a lower layer", name, imported)
			}
		}
	}
}

func TestOnlyTheVulkanDeviceImportsPurego(t *testing.T) {
	for name, list := range readImports(t) {
		for _, imported := range list {
			if strings.Contains(imported, "/purego") && !strings.HasPrefix(name, "run/vulkan") {
				t.Errorf("%s imports %s", name, imported)
			}
		}
	}
}

// The search stops at other modules' packages.
func TestHeavyPackagesStayOut(t *testing.T) {
	imports := readImports(t)
	for _, rule := range unreachable {
		chains := map[string]string{rule.from: rule.from}
		for queue := []string{rule.from}; len(queue) > 0; queue = queue[1:] {
			for _, imported := range imports[queue[0]] {
				if chains[imported] == "" {
					chains[imported] = chains[queue[0]] + " -> " + imported
					queue = append(queue, imported)
				}
			}
		}
		if len(chains) == 1 {
			t.Errorf("there is no package %s", rule.from)
		}
		if chain := chains[rule.to]; chain != "" {
			t.Errorf("%s is forbidden: %s", chain, rule.why)
		}
	}
}
