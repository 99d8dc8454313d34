package wgsl_test

import (
	"flag"
	"path/filepath"
	"strings"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/internal/dev/testenv"
)

var everyOption = flag.Bool("every-option", false, "compile each corpus shader with every setting")

// corpus returns the paths of Dawn's valid shaders.
func corpus(t testing.TB) (paths []string) {
	manifest := testenv.Shared(t, "corpus/wgsl.tsv")
	for _, line := range strings.Split(strings.TrimSpace(testenv.Contents(t, manifest)), "\n")[1:] {
		path, _, _ := strings.Cut(line, "\t")
		paths = append(paths, filepath.Join(filepath.Dir(manifest), path))
	}
	return paths
}

// Compile validates what it makes.
func TestDawnsShadersCompileToValidModules(t *testing.T) {
	settings := []goshade.Options{
		{TargetEnv: "vulkan1.1"},
		{TargetEnv: "vulkan1.3", Optimize: goshade.ForSpeed},
		{TargetEnv: "vulkan1.2", DebugInfo: goshade.DebugInfoWithSource},
		{},
	}
	for i, path := range corpus(t) {
		source := testenv.Contents(t, path)
		for j, options := range settings {
			if j > 0 && j != 1+i%3 && !*everyOption || options.TargetEnv == "" && strings.Contains(source, "subgroups") {
				continue
			}
			options.Library = !strings.Contains(source, "@compute") && !strings.Contains(source, "@fragment") && !strings.Contains(source, "@vertex")
			if _, err := goshade.Compile(t.Context(), filepath.Base(path), []byte(source), &options); err != nil {
				t.Errorf("%s with setting %d: %v", path, j, err)
			}
		}
	}
}
