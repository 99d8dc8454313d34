package dropin

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/goshade/goshade/internal/dev/testenv"
)

// recipeIn returns the first block in a language from the page on builds.
func recipeIn(t *testing.T, language string) string {
	for _, b := range blocksOf(t, filepath.Join(testenv.Root(t), "docs", "builds.md")) {
		if b.language == language {
			return b.text
		}
	}
	t.Fatalf("the page has no block of %s", language)
	return ""
}

// inProject moves the test to a folder with an awkward name that holds the example shaders in "shaders".
func inProject(t *testing.T) {
	examples := os.DirFS(filepath.Join(testenv.Root(t), "examples", "glsl"))
	project := filepath.Join(t.TempDir(), "my project")
	if err := os.CopyFS(filepath.Join(project, "shaders"), examples); err != nil {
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
	recipe := recipeIn(t, "cmake")
	testenv.Tool(t, "ninja")
	testenv.Tool(t, "cc")
	if _, err := os.Stat("/usr/include/vulkan/vulkan.h"); err != nil {
		testenv.Missing(t, "the Vulkan headers")
	}
	inProject(t)
	putFile(t, "CMakeLists.txt", recipe)
	runTool(t, "cmake", "-G", "Ninja", "-B", "out put", "-DVulkan_GLSLC_EXECUTABLE="+filepath.Join(tools, "glslc"))
	checkIncremental(t, func() string { return runTool(t, "ninja", "-C", "out put") })
}

func TestTheMakeRecipeRebuildsOnlyWhatChanged(t *testing.T) {
	recipe := recipeIn(t, "make")
	inProject(t)
	putFile(t, "Makefile", recipe)
	checkIncremental(t, func() string { return runTool(t, "make") })
}

func TestTheMesonRecipeRunsEveryToolThroughTheLinks(t *testing.T) {
	recipe := recipeIn(t, "meson")
	testenv.Tool(t, "ninja")
	inProject(t)
	putFile(t, "meson.build", recipe)
	if log := runTool(t, "meson", "setup", "out"); strings.Count(log, tools) < 3 {
		t.Fatalf("it did not find the links:\n%s", log)
	}
	checkIncremental(t, func() string { return runTool(t, "ninja", "-C", "out") })
	for name, wantDebugInfo := range map[string]bool{"lit.frag.debug.spv": true, "lit.frag.spv": false} {
		path := filepath.Join("out", name)
		runTool(t, filepath.Join(tools, "spirv-val"), "--target-env", "vulkan1.0", path)
		if text := runTool(t, filepath.Join(tools, "spirv-dis"), path); strings.Contains(text, "DebugLocalVariable") != wantDebugInfo {
			t.Errorf("%s is:\n%.2000s", name, text)
		}
	}
}

func TestAnInterruptEndsAWatchInTheBackgroundOfAScript(t *testing.T) {
	inProject(t)
	runTool(t, "timeout", "60", "sh", "-c", `goshade compile --watch shaders/lit.frag -o a.spv &
		until [ -e a.spv ]; do sleep 0.01; done
		kill -INT $!
		while kill -0 $! 2>/dev/null; do sleep 0.01; done`)
}

func TestAnInterruptEndsAWaitForAPipe(t *testing.T) {
	inProject(t)
	runTool(t, "timeout", "-s", "KILL", "60", "sh", "-c", `mkfifo pipe
		goshade compile shaders/lit.frag -MD -MF a.d -o pipe &
		until [ -e a.d ]; do sleep 0.01; done
		kill $!
		wait $!
		[ $? = 143 ]`)
}

func TestAnInterruptLeavesNoTemporaryFile(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs signals")
	}
	t.Chdir(t.TempDir())
	putFile(t, "a.comp", emptyShader)
	for range 5 {
		os.Remove("a.comp.spv")
		batch := exec.Command(filepath.Join(tools, "glslc"), append([]string{"-c"}, slices.Repeat([]string{"a.comp"}, 20_000)...)...)
		if err := batch.Start(); err != nil {
			t.Fatal(err)
		}
		for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
			if _, err := os.Stat("a.comp.spv"); err == nil {
				break
			}
		}
		if err := batch.Process.Signal(os.Interrupt); err != nil {
			t.Fatal(err)
		}
		err := batch.Wait()
		if left, _ := filepath.Glob(".goshade-*"); len(left) > 0 || err == nil || err.Error() != "signal: interrupt" {
			t.Fatalf("it ended with %v, and left %v", err, left)
		}
	}
}
