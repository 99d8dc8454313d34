package gosource_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/goshade/goshade/gosource"
	"github.com/goshade/goshade/internal/dev/testenv"
	"github.com/goshade/goshade/run"
)

func writeTree(t *testing.T, files map[string]string) string {
	root := t.TempDir()
	for name, text := range files {
		path := filepath.Join(root, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func kernel(imports, body string) string {
	return "package k\nimport (\"github.com/goshade/goshade/gpu\"; " + imports + ")\n//gpu:compute size=1\nfunc K(c gpu.Compute) { " + body + " }\n"
}

func TestALoneFileNeedsNoToolchain(t *testing.T) {
	t.Setenv("PATH", "")
	source := "\uFEFF" + strings.ReplaceAll(kernel(`"math"; "math/bits"`, "_ = bits.Len32(math.Float32bits(1))"), "\n", "\r\n")
	if _, err := gosource.Compile(t.Context(), "k.go", []byte(source), nil); err != nil {
		t.Error(err)
	}
	_, err := gosource.Compile(t.Context(), "k.go", []byte(kernel(`"cmp"`, "cmp.Less(1, 2)")), nil)
	if err == nil || !strings.Contains(err.Error(), "k.go:2:") || !strings.Contains(err.Error(), "no go command") {
		t.Errorf("got %v", err)
	}
}

func TestImportsResolveAsGoBuildDoes(t *testing.T) {
	testenv.Tool(t, "go")
	t.Setenv("GOPROXY", "off")
	root := writeTree(t, map[string]string{
		"app/go.mod":       "module app\ngo 1.26\nrequire lib v0.0.0\nreplace lib => ../lib\n",
		"app/k.go":         kernel(`"cmp"; "slices"; "lib/deep"`, "a := [2]int{cmp.Compare(deep.Twice(c.Global.X), three)}; slices.Reverse(a[:]); _ = slices.Max(a[:])"),
		"app/host.go":      "package k\nimport (\"fmt\"; \"os\")\nconst three = 3\nfunc host() { fmt.Fprintln(os.Stdout, os.O_RDWR) }\n",
		"app/tool.go":      "//go:build ignore\n\npackage main\n",
		"app/k_plan9.go":   "package k\nconst three = 4\n",
		"app/k_test.go":    "package k\nconst three = 5\n",
		"app/bad/k.go":     kernel(`"lib/deep"`, "deep.Allocates()"),
		"app/native/k.go":  kernel(`"strconv"`, "strconv.Itoa(1)"),
		"app/missing/k.go": kernel(`"lib/absent"`, "absent.F()"),
		"lib/go.mod":       "module lib\ngo 1.26\n",
		"lib/deep/deep.go": "package deep\nfunc Twice[T ~uint32](x T) T { return x + x }\nfunc Allocates() { _ = &append([]int{}, 0)[0] }\n",
	})
	result, err := gosource.CompilePackage(t.Context(), filepath.Join(root, "app"), nil)
	if err != nil || len(result.Files) != 3 || filepath.Base(result.Files[2]) != "deep.go" {
		t.Errorf("read %v, error %v", result.Files, err)
	}
	for folder, want := range map[string]string{"bad": "K -> deep.Allocates", "native": "strconv.Itoa is not available", "missing": "could not import lib/absent"} {
		if _, err := gosource.CompilePackage(t.Context(), filepath.Join(root, "app", folder), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestPackagesAreInitializedInGosOrder(t *testing.T) {
	testenv.Tool(t, "go")
	adds := func(name, imports, number string) string {
		return "package " + name + `; import ("m/list"; ` + imports + "); func init() { list.All = append(list.All, " + number + ") }"
	}
	reads := func(imports string) string {
		return `package k; import ("github.com/goshade/goshade/gpu"; "m/list"; ` + imports + ")\ntype IO struct { Out *int32 `gpu:\"binding=0\"` }\n" +
			"//gpu:compute size=1\nfunc K(c gpu.Compute, io *IO) { *io.Out = list.All[0]*10 + list.All[1] }"
	}
	root := writeTree(t, map[string]string{
		"go.mod": "module m\ngo 1.26\n", "list/list.go": "package list; var All []int32",
		"a/a.go": adds("a", `_ "math"`, "1"), "b/b.go": adds("b", "", "2"), "c/c.go": adds("c", "", "3"),
		"known/k.go": reads(`_ "m/c"; _ "m/b"`), "unknown/k.go": reads(`_ "m/a"; _ "m/b"`),
	})
	compiled, err := gosource.CompilePackage(t.Context(), filepath.Join(root, "known"), nil)
	if err != nil {
		t.Fatal(err)
	}
	var io struct {
		Out int32 `gpu:"binding=0"`
	}
	if _, err := run.CPU().Run(t.Context(), run.Job{Module: compiled.Module, Resources: &io}); err != nil || io.Out != 23 {
		t.Errorf("got %d, want 23; error %v", io.Out, err)
	}
	_, err = gosource.CompilePackage(t.Context(), filepath.Join(root, "unknown"), nil)
	if err == nil || !strings.Contains(err.Error(), "before or after the initialization of m/b") {
		t.Errorf("got %v", err)
	}
}

func TestEntryPointsKeepTheirNamesUnlessAlone(t *testing.T) {
	for entry, want := range map[string]string{"": "Vert Frag", "Frag": "main"} {
		result, err := gosource.CompilePackage(t.Context(), "../examples/go/lit", &gosource.Options{Entry: entry})
		if err != nil {
			t.Fatal(err)
		}
		binary, _ := result.Module.Encode()
		again, _ := gosource.CompilePackage(t.Context(), "../examples/go/lit", &gosource.Options{Entry: entry})
		if second, _ := again.Module.Encode(); !bytes.Equal(binary, second) {
			t.Error("two compilations differ")
		}
		described, err := result.Module.Reflect(nil)
		var names []string
		for _, each := range described.EntryPoints {
			names = append(names, each.Name)
		}
		if got := strings.Join(names, " "); err != nil || got != want {
			t.Errorf("got %q, want %q; error %v", got, want, err)
		}
	}
}

func TestCancellationStopsACompilation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := gosource.CompilePackage(ctx, "../examples/go/clouds", nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
