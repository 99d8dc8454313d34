package lsp

import (
	"bytes"
	"errors"
	"flag"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/goshade/goshade/internal/dev/testenv"
	"github.com/goshade/goshade/internal/driver"
	"github.com/goshade/goshade/internal/lsp/text"
	"github.com/goshade/goshade/internal/spv/target"
)

var (
	rounds = flag.Int("rounds", 150, "how many shaders to rename in, and to cut off")
	seed   = flag.Uint64("seed", 1, "where the random numbers start")
)

// eachSample calls do with random shaders, from the examples, or from the corpus.
func eachSample(t *testing.T, do func(s *session, random *rand.Rand, name, source string)) {
	run := func(t *testing.T, rounds int, sets ...[]string) {
		s, random := start(t, nil, capable), rand.New(rand.NewPCG(*seed, 0))
		s.save("compile_flags.txt", "--target-env=vulkan1.3\n-fauto-bind-uniforms\n-fauto-map-locations\n")
		for round := range rounds {
			set := sets[round%len(sets)]
			path := set[random.IntN(len(set))]
			do(s, random, filepath.Base(path), testenv.Contents(t, path))
			s.Notify(protocol.MethodTextDocumentDidClose, s.at(filepath.Base(path), 0))
		}
	}
	t.Run("examples", func(t *testing.T) {
		glsl, _ := filepath.Glob(filepath.Join(testenv.Root(t), "examples", "glsl", "*"))
		wgsl, _ := filepath.Glob(filepath.Join(testenv.Root(t), "examples", "wgsl", "*"))
		run(t, *rounds/5, glsl, wgsl)
	})
	t.Run("corpus", func(t *testing.T) {
		run(t, *rounds, manifest(t, "core.tsv"), manifest(t, "full.tsv"), manifest(t, "wgsl.tsv"))
	})
}

func manifest(t *testing.T, name string) (paths []string) {
	list := testenv.Shared(t, "corpus/"+name)
	for _, line := range strings.Split(strings.TrimSpace(testenv.Contents(t, list)), "\n")[1:] {
		path, _, _ := strings.Cut(line, "\t")
		paths = append(paths, filepath.Join(filepath.Dir(list), path))
	}
	return paths
}

// stripped returns a shader's module without its names, or nil if it does not compile.
func stripped(t testing.TB, name, source string) []byte {
	var o driver.Options
	o.Target, _ = target.Parse("vulkan1.3")
	o.GLSL.AutoBindings, o.GLSL.AutoLocations, o.Optimize.Strip = true, true, true
	if err := o.Complete(); err != nil {
		t.Fatal(err)
	}
	result, err := new(driver.Compiler).Compile(t.Context(), &o, driver.Text(name, []byte(source)))
	if err != nil {
		return nil
	}
	binary, err := result.Modules[0].Encode()
	if err != nil {
		t.Fatal(err)
	}
	return binary
}

func TestRenamingLeavesTheStrippedModuleAsItWas(t *testing.T) {
	tried, refused := 0, 0
	eachSample(t, func(s *session, random *rand.Rand, name, source string) {
		before := stripped(s.t, name, source)
		if before == nil {
			return
		}
		s.open(name, source)
		f := s.file(name)
		for range 20 {
			word := f.Token(random.IntN(len(f.Tokens())))
			at := s.at(name, word.Start)
			// The name of a WGSL entry point is part of the module.
			if word.Kind != text.Word || bytes.Contains(before, []byte(f.Text(word)+"\x00")) || s.Call(protocol.MethodTextDocumentPrepareRename, at, nil) != nil {
				continue
			}
			changed, err := s.rename(at, "renamed_9")
			if tried++; err != nil {
				s.t.Logf("%s: %s: %v", name, f.Text(word), err)
				refused++
			} else if changed[name] == "" || !bytes.Equal(stripped(s.t, name, changed[name]), before) {
				s.t.Errorf("%s: renaming %s at byte %d changes the module", name, f.Text(word), word.Start)
			}
		}
	})
	if t.Logf("%d renames, of which %d were refused", tried, refused); tried == 0 || refused > tried/100 {
		t.Fail()
	}
}

// askEverything makes each request that is about a place. Only a rename may be refused.
func (s *session) askEverything(name string, offset int) {
	params := s.at(name, offset)
	params["newName"], params["query"], params["range"] = "renamed_9", "", lines(0, 1<<20)
	for method := range methods {
		if !strings.HasPrefix(method, "textDocument/") && method != protocol.MethodWorkspaceSymbol || strings.Contains(method, "/did") {
			continue
		}
		err := s.Call(method, params, nil)
		if e, ok := errors.AsType[*jsonrpc2.Error](err); err != nil && (!ok || e.Code != jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed)) {
			s.t.Errorf("%s at byte %d: %v, in %s:\n%s", method, offset, err, name, s.texts[name][max(offset-300, 0):])
		}
	}
	if strings.Contains(s.published(name), "internal error") {
		s.t.Errorf("%s, in:\n%s", s.published(name), s.texts[name])
	}
}

func TestEveryFeatureAnswersInAShaderThatIsCutOff(t *testing.T) {
	eachSample(t, func(s *session, random *rand.Rand, name, source string) {
		cut := random.IntN(len(source) + 1)
		resume := []int{len(source), min(cut+random.IntN(40), len(source))}[random.IntN(2)] // or only a piece is missing
		head := strings.ToValidUTF8(source[:cut], "")
		s.open(name, head+strings.ToValidUTF8(source[resume:], ""))
		s.askEverything(name, len(head))
		s.askEverything(name, random.IntN(len(head)+1))
	})
}

func FuzzFeatures(f *testing.F) {
	for _, source := range []string{outlined, lights + "void main() { first().color.x; }", wgslLights + "fn f() { _ = min(lights[0].power, 1); }"} {
		name, whole := example(source)
		f.Add(whole, uint16(len(whole)-5), name == "a.wgsl")
	}
	f.Fuzz(func(t *testing.T, source string, offset uint16, isWGSL bool) {
		s, name := start(t, nil, capable), map[bool]string{false: "a.glsl", true: "a.wgsl"}[isWGSL]
		if strings.Contains(source, "include") { // which could name any file of the machine
			t.Skip()
		}
		s.open(name, strings.ToValidUTF8(source, ""))
		s.askEverything(name, min(int(offset), len(s.texts[name])))
	})
}

func FuzzMessages(f *testing.F) {
	f.Add(frame(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{}}`) + frame(`{"jsonrpc":"2.0","id":2,"method":"textDocument/hover","params":{}}`))
	f.Fuzz(func(t *testing.T, input string) {
		var output strings.Builder
		if err := Serve(t.Context(), strings.NewReader(input), &output); err != nil && !errors.Is(err, ErrNoShutdown) || strings.Contains(output.String(), "internal error") {
			t.Fatal(err, output.String())
		}
	})
}
