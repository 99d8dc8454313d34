package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/goshade/goshade/internal/dev/editor"
)

// reportEditor times the way from a keystroke to its diagnostics, through the pipes of the real server, beside one run of glslc.
func (r *race) reportEditor(out io.Writer, path string, flags []string) {
	path, r.err = filepath.Abs(path)
	const few, many = 1_000, 10_000
	short, long := r.edit(path, flags, few), r.edit(path, flags, many)
	peer := fastestPeer(r.against("compile", "glslc", append(flags, path, "-o", "out.spv")...)).time
	row := func(name string, ours time.Duration) {
		fmt.Fprintf(out, "%s\t%s\t%s\t%s\n", name, milliseconds(ours), milliseconds(peer), ratio(float64(peer), float64(ours)))
	}
	fmt.Fprintf(out, "the language server, on %s\tmedian\tone run of glslc\tratio\n", filepath.Base(path))
	row("from an edit to its diagnostics", long.diagnostics)
	row("from there to its semantic tokens", long.tokens)
	fmt.Fprintf(out, "peak memory over 1,000 edits\t%s\n", mebibytes(short.memory))
	fmt.Fprintf(out, "peak memory over 10,000 edits\t%s\n", mebibytes(long.memory))
}

type editingCost struct {
	diagnostics, tokens time.Duration
	memory              int64
}

// edit types into main, in a new server. No two texts are alike, and every other one has an error.
func (r *race) edit(path string, flags []string, edits int) (cost editingCost) {
	source, err := os.ReadFile(path)
	server := exec.Command(r.goshade, "lsp")
	in, err1 := server.StdinPipe()
	from, err2 := server.StdoutPipe()
	if r.err = cmp.Or(r.err, err, err1, err2); r.err != nil {
		return cost
	}
	if r.err = server.Start(); r.err != nil {
		return cost
	}
	e, file := editor.New(from, in), uri.File(path)
	err = e.Call(protocol.MethodInitialize, map[string]any{"initializationOptions": map[string]any{"flags": flags}}, nil)
	end := max(strings.LastIndexByte(string(source), '}'), 0)
	e.Open(file, string(source[:end])+"\n\n"+string(source[end:]))
	line := uint32(strings.Count(string(source[:end]), "\n") + 1)
	wholeLine := protocol.Range{Start: protocol.Position{Line: line}, End: protocol.Position{Line: line + 1}}
	var diagnostics, tokens []time.Duration
	for i := 0; i < edits && err == nil; i++ {
		start := time.Now()
		if found := e.Edit(file, wholeLine, fmt.Sprintf("int typed%d = %s;\n", i, [...]string{"1", "1.5"}[i%2])); len(found) != i%2 {
			err = fmt.Errorf("edit %d of %s has the diagnostics %v", i, path, found)
		}
		if diagnostics, start = append(diagnostics, time.Since(start)), time.Now(); i%10 == 0 { // an editor asks when typing pauses
			err = cmp.Or(err, e.Call(protocol.MethodTextDocumentSemanticTokensFull, &protocol.SemanticTokensParams{TextDocument: protocol.TextDocumentIdentifier{URI: file}}, nil))
			tokens = append(tokens, time.Since(start))
		}
	}
	err = cmp.Or(err, e.Call(protocol.MethodShutdown, nil, nil))
	if r.err = errors.Join(err, in.Close(), server.Wait()); r.err != nil {
		return cost
	}
	return editingCost{median(diagnostics), median(tokens), peakMemory(server.ProcessState)}
}

func median(times []time.Duration) time.Duration {
	slices.Sort(times)
	return times[len(times)/2]
}
