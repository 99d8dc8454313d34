package dropin

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/goshade/goshade/internal/testenv"
)

// snippets returns the code blocks in one language of a page in docs.
func snippets(t *testing.T, page, language string) []string {
	var blocks []string
	for _, rest := range strings.Split(contents(t, filepath.Join(testenv.Root(t), "docs", page)), "```"+language+"\n")[1:] {
		block, _, _ := strings.Cut(rest, "```")
		blocks = append(blocks, block)
	}
	if len(blocks) == 0 {
		t.Fatalf("%s has no block of %s", page, language)
	}
	return blocks
}

// inProject moves the test to a folder with an awkward name that holds the example shaders under the given path.
func inProject(t *testing.T, shaders string) {
	examples := os.DirFS(filepath.Join(testenv.Root(t), "examples", "glsl"))
	project := filepath.Join(t.TempDir(), "my project")
	if err := os.CopyFS(filepath.Join(project, shaders), examples); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", tools+string(filepath.ListSeparator)+os.Getenv("PATH"))
	t.Chdir(project)
}

func runTool(t *testing.T, name string, args ...string) string {
	t.Helper()
	output, err := exec.Command(testenv.Tool(t, name), args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", name, args, err, output)
	}
	return string(output)
}

// checkIncremental builds three times: from nothing, with nothing to do, and after an include has changed.
func checkIncremental(t *testing.T, build func() string) {
	t.Helper()
	expect := func(when string, vertex, fragment bool) {
		t.Helper()
		if log := build(); strings.Contains(log, "lit.vert") != vertex || strings.Contains(log, "lit.frag") != fragment {
			t.Errorf("%s:\n%s", when, log)
		}
	}
	expect("the first build", true, true)
	expect("the second build", false, false)
	later := time.Now().Add(time.Second)
	if err := os.Chtimes(filepath.Join("shaders", "lighting.glsl"), later, later); err != nil {
		t.Fatal(err)
	}
	expect("after a change", false, true)
}

func TestTheCMakeRecipeRebuildsOnlyWhatChanged(t *testing.T) {
	recipe := snippets(t, "builds.md", "cmake")[0]
	testenv.Tool(t, "ninja")
	testenv.Tool(t, "cc")
	if _, err := os.Stat("/usr/include/vulkan/vulkan.h"); err != nil {
		testenv.Missing(t, "the Vulkan headers")
	}
	inProject(t, "shaders")
	putFile(t, "CMakeLists.txt", recipe)
	runTool(t, "cmake", "-G", "Ninja", "-B", "out put", "-DVulkan_GLSLC_EXECUTABLE="+filepath.Join(tools, "glslc"))
	checkIncremental(t, func() string { return runTool(t, "ninja", "-C", "out put") })
}

func TestTheMakeRecipeRebuildsOnlyWhatChanged(t *testing.T) {
	recipe := snippets(t, "builds.md", "make")[0]
	inProject(t, "shaders")
	putFile(t, "Makefile", recipe)
	checkIncremental(t, func() string { return runTool(t, "make") })
}

func TestTheGoGenerateRecipeBuilds(t *testing.T) {
	recipe := snippets(t, "builds.md", "go")[0]
	inProject(t, "shaders")
	putFile(t, "go.mod", "module shaders\n\ngo 1.26\n")
	putFile(t, "shaders.go", recipe)
	runTool(t, "go", "generate")
	runTool(t, "go", "build")
}

func TestTheCommandsInTheManualRun(t *testing.T) {
	scripts := append(snippets(t, "compile.md", "sh"), snippets(t, "glslc.md", "sh")...)
	inProject(t, filepath.Join("examples", "glsl"))
	for _, script := range scripts {
		if output := runTool(t, "sh", "-ec", script); output != "" {
			t.Errorf("%s\nprinted\n%s", script, output)
		}
	}
}
