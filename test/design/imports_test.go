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

// layers holds every package, from the top down. A package may import only those in later rows.
// A name that ends in "/..." stands for all that is below it.
var layers = [][]string{
	{"cmd/...", "bench/...", "examples/...", "test/...", "internal/dev/testenv/devices"},
	{"internal/dev/buildergen", "internal/front/golang/gen", "internal/spv/grammar/gen", "internal/dev/randglsl"},

	// The public packages.
	{"run/vulkan"},
	{"run", "gosource", "run/vulkan/internal/vk"},
	{"."},
	{"spirv"},

	// The front ends, and what drives them.
	{"internal/front/golang"},
	{"internal/driver"},
	{"internal/front/glsl"},
	{"internal/front/glsl/check", "internal/front/glsl/emit", "internal/front/glsl/relax"},
	{"internal/front/glsl/syntax", "internal/front/glsl/pipeline"},
	{"internal/front/glsl/preprocess", "internal/front/glsl/program"},
	{"internal/front/glsl/token", "internal/front/glsl/builtin"},
	{"internal/front/glsl/types"},
	{"internal/front/glsl/dialect"},

	// The tools, which take anyone's modules.
	{"internal/pass/link", "internal/pass/lower", "internal/pass/opt", "internal/inspect/bindings", "internal/exec/interp", "internal/exec/marshal", "internal/exec/remote"},
	{"internal/inspect/validate", "internal/inspect/graph", "internal/inspect/reflection", "internal/exec/job", "internal/pass/opt/rules"},
	{"internal/spv/asm", "internal/spv/descriptor", "internal/spv/eval", "internal/spv/features", "internal/spv/flow"},

	// The base.
	{"internal/spv/ir", "internal/spv/target"},
	{"gpu", "internal/base/diag", "internal/base/fileio", "internal/base/startup/...", "internal/dev/gofile", "internal/spv/grammar", "internal/spv/layout", "internal/dev/testenv"},
	{"internal/base/arena"},
}

// unreachable lists what a package must not link, however indirectly.
var unreachable = []struct{ from, to, why string }{
	{".", "go/types", "programs that compile only GLSL would grow and start later"},
	{".", "os/exec", "the library starts no program"},
	{"run", "go/types", "programs that run only modules would grow and start later"},
	{"cmd/goshade", "github.com/ebitengine/purego", "the command would need a dynamic loader"},
	{"cmd/goshade", "net", "it slows the start of every compile"},
	{"cmd/goshade", "testing", "it is for tests"},
}

func layerOf(name string) int {
	return slices.IndexFunc(layers, func(row []string) bool {
		return slices.ContainsFunc(row, func(pattern string) bool {
			folder, all := strings.CutSuffix(pattern, "...")
			return name == pattern || all && strings.HasPrefix(name+"/", folder)
		})
	})
}

// readImports maps each package's folder to what it imports outside tests, on any platform.
// The project's own packages are named by their folders.
func readImports(t *testing.T) map[string][]string {
	project, imports := os.DirFS(testenv.Root(t)), map[string][]string{}
	err := fs.WalkDir(project, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && (entry.Name() == "testdata" || strings.ContainsAny(entry.Name()[:1], "._")): // as the go command does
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
		layer := layerOf(name)
		if layer < 0 {
			t.Errorf("%s is new: give it a place in the table of layers", name)
			continue
		}
		for _, imported := range imports[name] {
			_, own := imports[imported]
			amongExamples := strings.HasPrefix(name, "examples/") && strings.HasPrefix(imported, "examples/")
			if own && layerOf(imported) <= layer && !amongExamples {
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
