package preprocess

import (
	"strconv"
	"strings"
	"testing"

	"github.com/goshade/goshade/internal/base/diag"
)

func runWith(t *testing.T, p *Preprocessor, files folder, source string) (*Result, *diag.List) {
	list := new(diag.List)
	return p.Run(t.Context(), Source{Name: "s", Text: []byte("#version 450\n" + source)}, &Options{Includer: files}, new(diag.Files), list), list
}

func TestAHeaderIsReadAgainOnlyIfAMacroThatItReadsDiffers(t *testing.T) {
	var p Preprocessor
	files := folder{"h": "#define B(x) x A\nB(1) c\n"}
	runWith(t, &p, files, "")
	for _, step := range []struct {
		before, want string
		read         bool
	}{
		{"#define A 2", "1 2 c", true},
		{"#define Z\n\n#define A 2", "1 2 c", false},
		{"#define A 3", "1 3 c", true},
		{"#define A 2\n#define c d", "1 2 d", true},
		{"#define A 2", "1 2 c", false},
	} {
		bytes := p.cache.bytes
		result, _ := runWith(t, &p, files, step.before+"\n#include \"h\"")
		if got, read := spelt(result), p.cache.bytes > bytes; got != step.want || read != step.read {
			t.Errorf("after %q: got %q, read %v; want %q, read %v", step.before, got, read, step.want, step.read)
		}
	}
}

func TestOnlyThePartThatAConditionalChangesIsReadAgain(t *testing.T) {
	var p Preprocessor
	long := strings.Repeat("a ", 1000)
	files := folder{"h": long + "\n#if 1\n#endif\n#ifdef X\nx\n#else\ny\n#endif\n" + long}
	runWith(t, &p, files, "")
	runWith(t, &p, files, `#include "h"`)
	first := p.cache.bytes
	result, _ := runWith(t, &p, files, "#define X\n#include \"h\"")
	if got, added := spelt(result), p.cache.bytes-first; got != long+"x "+strings.TrimSpace(long) || added > first/8 {
		t.Errorf("the cache grew from %d by %d bytes, and gave %q", first, added, got)
	}
}

func TestTheCacheIsBounded(t *testing.T) {
	var p Preprocessor
	for n := range 60 {
		runWith(t, &p, folder{"h": "//" + strconv.Itoa(n) + "\n" + strings.Repeat("a ", 40_000)}, `#include "h"`)
		if p.cache.bytes > cacheBytes+cacheBytes/8 {
			t.Fatalf("the cache has %d bytes", p.cache.bytes)
		}
	}
	if len(p.cache.headers) == 0 || len(p.cache.headers) > 30 {
		t.Errorf("the cache has %d headers", len(p.cache.headers))
	}
}

func TestLimitsHoldInACachedHeader(t *testing.T) {
	var p Preprocessor
	files := folder{"h": "#if 1\n#if 1\n#endif\n#endif\n"}
	for range 3 {
		runWith(t, &p, files, `#include "h"`)
	}
	_, list := runWith(t, &p, files, strings.Repeat("#if 1\n", MaxNesting-1)+`#include "h"`)
	if list.Errors != 1 || !strings.Contains(list.Messages[0].Text, "nested deeper") {
		t.Errorf("got %v", list.Messages)
	}
}
