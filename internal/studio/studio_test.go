package studio

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade/internal/dev/testenv"
	"github.com/goshade/goshade/run"
)

// start serves and watches a shader until the test ends, and returns the page's URL.
func start(t *testing.T, path string) string {
	t.Helper()
	s := New(t.Context(), Options{Path: path})
	url, serve, err := s.Listen(0)
	if err != nil {
		t.Fatal(err)
	}
	ended := make(chan error, 2)
	go func() { ended <- serve(t.Context()) }()
	go func() { ended <- s.Watch(t.Context()) }()
	t.Cleanup(func() {
		for range 2 {
			if err := <-ended; err != nil {
				t.Error(err)
			}
		}
	})
	return url
}

func put(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestOnlyThePagesOwnAddressIsAnswered(t *testing.T) {
	url := start(t, "")
	root := url[:strings.LastIndex(url[:len(url)-1], "/")+1]
	for _, c := range []struct {
		url, host string
		want      int
	}{
		{url, "", http.StatusOK}, {url + "main.js", "", http.StatusOK}, {url + "starter.glsl", "", http.StatusNotFound},
		{url, "other.example", http.StatusForbidden}, {root, "", http.StatusForbidden}, {root + "guess/events", "", http.StatusForbidden},
	} {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, c.url, nil)
		request.Host = c.host
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		if response.Body.Close(); response.StatusCode != c.want {
			t.Errorf("%s as %q gives %d, want %d", c.url, c.host, response.StatusCode, c.want)
		}
	}
}

func TestBadRequestsGetAReason(t *testing.T) {
	url := start(t, "")
	for _, c := range []struct{ call, body, want string }{
		{"draw", `{"width": 0}`, "from 1 to 4096"},
		{"draw", `{"width": `, "unexpected EOF"},
		{"output", `{"target": "cobol"}`, "unknown target"},
		{"texture", `{"key": "9.9"}`, "no such texture"},
		{"program", `{"probe": {"name": "nothing", "line": 1}}`, "only a number or a vector"},
		{"edit", `{"version": -1, "action": "delete"}`, "changed meanwhile"},
	} {
		response, err := http.Post(url+c.call, "application/json", strings.NewReader(c.body))
		if err != nil {
			t.Fatal(err)
		}
		text, _ := io.ReadAll(response.Body)
		if response.Body.Close(); response.StatusCode != http.StatusUnprocessableEntity || !strings.Contains(string(text), c.want) {
			t.Errorf("%s %s gives %d %s, want %q", c.call, c.body, response.StatusCode, text, c.want)
		}
	}
}

func TestEveryLanguageIsDrawnAndTraced(t *testing.T) {
	for name, text := range map[string]string{
		"a.frag":   "#version 450\nlayout(location = 0) out vec4 c;\nvoid main() {\nfloat red = gl_FragCoord.x; c = vec4(red, 1, 0, 1); }",
		"old.frag": "precision mediump float;\n\nvoid main() {\nfloat red = gl_FragCoord.x; gl_FragColor = vec4(red, 1, 0, 1); }",
		"toy.glsl": "\n\nvoid mainImage(out vec4 c, vec2 p) {\nfloat red = p.x; c = vec4(red, 1, 0, 1); }",
		"a.wgsl":   "@vertex fn v() -> @builtin(position) vec4f { return vec4f(); }\n\n@fragment fn f(@builtin(position) p: vec4f) -> @location(0) vec4f {\nlet red = p.x; return vec4f(red, 1, 0, 1); }",
		"a.go":     "package a; import \"github.com/goshade/goshade/gpu\"\n//gpu:fragment\nfunc F(f gpu.Fragment) gpu.Vec4 {\nred := f.Coord.X; return gpu.V4(red, 1, 0, 1) }",
	} {
		t.Run(name, func(t *testing.T) {
			path := put(t, name, text)
			s, one := New(t.Context(), Options{Path: path}), frame{Width: 1, Height: 1}
			if got, err := s.draw(t.Context(), one); err != nil || string(got.Data) != "\x80\xff\x00\xff" {
				t.Fatalf("the pixel is %v, %v; %v", got, err, s.attempt.messages)
			}
			traced, err := s.trace(t.Context(), traceRequest{frame: one})
			if err != nil {
				t.Fatal(err)
			}
			for _, step := range traced.Steps {
				if step.Name == "red" && step.Value == "0.5" && step.Line == 4 {
					one.Probe = &probe{Name: step.Name, File: step.File, Line: step.Line}
				}
			}
			if name == "toy.glsl" && !slices.ContainsFunc(traced.Steps, func(s run.Step) bool { return s.Name == "c" && s.Value == "vec4(0.5, 1, 0, 1)" }) {
				t.Errorf("no step shows the store to the parameter: %v", traced.Steps)
			}
			if got, err := s.draw(t.Context(), one); err != nil || string(got.Data) != "\x80\x80\x80\xff" {
				t.Errorf("red is drawn as %v, %v; the steps are %v", got, err, traced.Steps)
			}
		})
	}
}

func TestAModuleIsShownAsItsDisassembly(t *testing.T) {
	binary, err := New(t.Context(), Options{}).export(t.Context(), outputRequest{Target: spirvTarget})
	if err != nil {
		t.Fatal(err)
	}
	s := New(t.Context(), Options{Path: put(t, "a.spv", string(binary))})
	lines, err := s.output(t.Context(), outputRequest{Target: "hlsl60"})
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range lines {
		if strings.Contains(line.Text, "length(") {
			if from := strings.Split(s.attempt.sources[0].Text, "\n")[line.Line-1]; !strings.Contains(from, "OpStore") && !strings.Contains(from, "Length") {
				t.Errorf("%q is said to come from %q", line.Text, from)
			}
			return
		}
	}
	t.Errorf("no line has the call: %v", lines)
}

func TestAnEndlessTraceIsCut(t *testing.T) {
	path := put(t, "a.frag", "#version 450\nlayout(location = 0) out vec4 c;\nvoid main() {\nc = vec4(0);\nwhile (c.x < 1.0)\nc.y += 1.0; }")
	got, err := New(t.Context(), Options{Path: path}).trace(t.Context(), traceRequest{frame: frame{Width: 1, Height: 1}})
	if err != nil || !strings.Contains(got.Notice, "was cut") || len(got.Steps) == 0 {
		t.Errorf("the trace ends with %v", err)
	}
}

func TestThePage(t *testing.T) {
	folder := t.TempDir()
	for name, text := range map[string]string{"a.frag": testenv.Contents(t, "testdata/page.frag"), "shade.glsl": "const float SHADE = 0.25;\n"} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	url := start(t, filepath.Join(folder, "a.frag"))
	args := []string{folder, url}
	for _, path := range []string{"", "../../examples/glsl/sunset.glsl", "../../examples/glsl/spheres.frag", "../../examples/go/clouds", "../../examples/web/ripples"} {
		url := start(t, path)
		args = append(args, url)
	}
	t.Logf("%s", testenv.Browser(t, "testdata/page.js", args...))
}
