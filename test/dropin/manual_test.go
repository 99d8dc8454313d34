package dropin

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade/internal/dev/testenv"
)

// block is a fenced piece of a page.
type block struct{ language, text string }

var (
	fence    = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")
	fileName = regexp.MustCompile(`^// ([\w-]+\.\w+)\n`)
	inlineGo = regexp.MustCompile("`(go (?:test|run|generate) [^`]+)`")
)

// blocksOf returns a page's fenced blocks, and then the go commands in its prose.
func blocksOf(t *testing.T, page string) (blocks []block) {
	text := strings.ReplaceAll(testenv.Contents(t, page), "\r", "")
	for _, match := range fence.FindAllStringSubmatch(text, -1) {
		blocks = append(blocks, block{match[1], match[2]})
	}
	prose := fence.ReplaceAllString(text, "")
	for _, match := range inlineGo.FindAllStringSubmatch(prose, -1) {
		blocks = append(blocks, block{"sh", match[1]})
	}
	if strings.Contains(prose, "\n\n    ") || strings.Contains(prose, "```") {
		t.Errorf("%s has indented code, which this test cannot run", page)
	}
	return blocks
}

// TestTheManualWorks follows each page from top to bottom, in a folder with a copy of the examples.
// A block that starts with a comment such as "// lit.frag" is saved as that file. Commands must
// succeed. Go is either a whole file, which must build, or a quotation from the project.
func TestTheManualWorks(t *testing.T) {
	root := testenv.Root(t)
	testenv.Tool(t, "sh")
	pages, _ := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	r := reader{root, projectCode(t, root)}
	for _, page := range append(pages, filepath.Join(root, "README.md")) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			blocks := blocksOf(t, page)
			if len(blocks) > 0 {
				r.enterProject(t)
			}
			for _, b := range blocks {
				r.follow(t, b)
			}
		})
	}
}

// reader does what a page tells its reader to.
type reader struct {
	root string
	code string // all the project's Go and example shaders, squeezed
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }

func projectCode(t *testing.T, root string) string {
	var code strings.Builder
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && (filepath.Ext(path) == ".go" || strings.HasPrefix(path, filepath.Join(root, "examples"))) {
			code.WriteString(squeeze(testenv.Contents(t, path)))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return code.String()
}

// enterProject moves the test to a Go module with the files that pages take the reader to have.
func (r reader) enterProject(t *testing.T) {
	inProject(t)
	for to, from := range map[string]string{"examples": "examples", ".": filepath.Join("test", "dropin", "testdata")} {
		if err := os.CopyFS(to, os.DirFS(filepath.Join(r.root, from))); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.CopyFS(".", os.DirFS("shaders")); err != nil {
		t.Fatal(err)
	}
	putFile(t, "go.mod", "module reader\n\ngo 1.26.0\n")
	putFile(t, "go.work", fmt.Sprintf("go 1.26.0\n\nuse .\nuse %q\n", r.root))
	runTool(t, "sh", "-ec", "goshade compile shader.frag -o shader.spv; cp shader.spv other.spv")
}

func (r reader) follow(t *testing.T, b block) {
	name := fileName.FindStringSubmatch(b.text)
	switch {
	case b.language == "sh":
		for line := range strings.Lines(strings.ReplaceAll(b.text, "\\\n", "")) {
			r.command(t, strings.TrimSpace(line))
		}
	case b.language == "go" && strings.HasPrefix(b.text, "//go:generate "):
		r.goFile(t, "package shaders\n\n"+b.text)
	case b.language == "go" && strings.HasPrefix(b.text, "package "):
		r.goFile(t, b.text)
	case name != nil:
		putFile(t, name[1], b.text)
	case b.language == "go" || b.language == "glsl":
		if !strings.Contains(r.code, squeeze(b.text)) {
			t.Errorf("this is neither a whole file nor a quotation from the project:\n%s", b.text)
		}
	case slices.Contains([]string{"text", "json"}, b.language): // output
	case slices.Contains([]string{"cmake", "meson", "make", "spvasm", "lua", "toml"}, b.language): // each has a test of its own
	default:
		t.Errorf("no test follows a block in the language %q:\n%s", b.language, b.text)
	}
}

func (r reader) goFile(t *testing.T, text string) {
	putFile(t, "snippet.go", text)
	defer os.Remove("snippet.go")
	switch {
	case strings.Contains(text, "\n//gpu:"):
		runTool(t, "goshade", "compile", "--target-env=vulkan1.1", "snippet.go")
	case strings.HasPrefix(text, "package main\n"):
		runTool(t, "go", "run", "snippet.go")
	default:
		runTool(t, "go", "generate")
		runTool(t, "go", "build")
	}
}

// command runs a line. What would take long, never end or need the network is only tried in part.
func (r reader) command(t *testing.T, line string) {
	line, _, _ = strings.Cut(line, " # ")
	line = strings.Replace(line, "go run ./cmd/goshade ", "goshade ", 1)
	words := strings.Fields(strings.TrimPrefix(line, "CGO_ENABLED=0 "))
	switch {
	case len(words) == 0:
	case words[0] == ".ci/run":
		runTool(t, "bash", "-n", filepath.Join(r.root, words[0]))
	case words[0] == "go" && words[1] == "test" && words[2] != "./..." && os.Getenv("CI") == "true": // for its flags
		words = slices.DeleteFunc(words, func(word string) bool { return word == "-race" }) // it needs a C compiler
		runTool(t, "go", slices.Concat([]string{"-C", r.root}, words[1:], []string{"-run", "^$", "-bench", "^$", "-fuzz", ""})...)
	case words[0] == "go":
		r.findPackages(t, words[2:])
	default:
		if strings.Contains(line, "goshade graph") {
			testenv.Tool(t, "dot")
		}
		runTool(t, "sh", "-ec", line+smallPicture(line))
	}
}

// smallPicture returns a flag that overrides the size of the picture that a command renders, if any.
func smallPicture(line string) string {
	if strings.HasPrefix(line, "goshade run ") && strings.HasSuffix(line, ".png") {
		return " --size 16x9"
	}
	return ""
}

// findPackages checks that the packages among a go command's arguments exist.
func (r reader) findPackages(t *testing.T, args []string) {
	list := []string{"-C", r.root, "list"}
	for _, arg := range args {
		if strings.HasPrefix(arg, "./") || strings.HasPrefix(arg, "github.com/") {
			list = append(list, strings.TrimSuffix(arg, "@latest"))
		}
	}
	runTool(t, "go", list...)
}
