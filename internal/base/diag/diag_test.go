package diag

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"unicode"
)

func TestClosestProposesOnlyWhatIsNear(t *testing.T) {
	names := []string{"normalize", "position", "Position2", "texture", "uv", "x", "color1", "color0"}
	for typed, want := range map[string]string{
		"normalise": "normalize", "postiion": "position", "Texture": "texture", "UV": "", "X": "x",
		"y": "", "color": "color0", "velocity": "", "texture": "",
	} {
		if got := Closest(typed, slices.Values(names)); got != want {
			t.Errorf("for %q got %q, want %q", typed, got, want)
		}
	}
}

func wordLength(text []byte) int { return len(text) - len(bytes.TrimLeftFunc(text, unicode.IsLetter)) }

func rendered(files *Files, list *List) string {
	return string(Render(nil, files.Reports(list.Messages, "main"), false))
}

func TestMessagesComeInSourceOrderWithTheirNotes(t *testing.T) {
	files := Files{TokenLength: wordLength}
	var list List
	main := files.Add("main", []byte("one\r\n#include\rthree\n"), 0)
	header := files.Add("header", []byte("é = two;"), main.Base+5)
	list.Errorf(0, "whole")
	list.Warnf(main.Base+14, "last")
	list.Notef(0, "aside")
	list.Errorf(header.Base+5, "middle")
	const want = `header:1:6: error: middle
    1 | é = two;
      |     ^~~
main:2:1: note: header is included from here
main:3:1: warning: last
    3 | three
      | ^~~~~
note: aside
main: error: whole
`
	if got := rendered(&files, &list); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestHostileSourceGivesShortSafeMessages(t *testing.T) {
	files := Files{TokenLength: wordLength}
	var list List
	long := strings.Repeat("\x1b[2J", 1<<16)
	f := files.Add("main", []byte(long), 0)
	for i := range 10 * MaxErrors {
		list.Warnf(f.Base+Pos(i*100), "odd")
	}
	for i := range 10 * MaxErrors {
		list.Errorf(f.Base+Pos(i*100), "bad %s", long[:1000])
		list.Notef(f.Base, "here")
	}
	got := rendered(&files, &list)
	if strings.Count(got, "error:") != MaxErrors || strings.Count(got, "warning:") != MaxWarnings || len(got) > 128<<10 || strings.Contains(got, "\x1b") {
		t.Errorf("got %d bytes that start\n%.500q", len(got), got)
	}
}

func TestRangesAreUnderlinedAndFixesResolved(t *testing.T) {
	files := Files{TokenLength: wordLength}
	var list List
	f := files.Add("main", []byte("x = a + lxngth(b);"), 0)
	list.ErrorAt(Range{f.Base + 4, f.Base + 17}, "no such function")
	list.Notef(0, "aside")
	list.DidYouMean(Range{f.Base + 8, f.Base + 14}, "lxngth", slices.Values([]string{"length"}))
	const want = `main:1:5: error: no such function; did you mean 'length'?
    1 | x = a + lxngth(b);
      |     ^~~~~~~~~~~~~
note: aside
`
	if got := rendered(&files, &list); got != want {
		t.Errorf("got\n%s", got)
	}
	if edit := files.Reports(list.Messages, "main")[0].Edit; edit == nil || edit.Span != (Span{"main", 8, 14}) || edit.Text != "length" {
		t.Errorf("the edit is %+v", edit)
	}
}

func TestARangeThatEndsInAMacroCoversItsName(t *testing.T) {
	files := Files{TokenLength: wordLength}
	f := files.Add("main", []byte("#define ONE 1\nx + ONE;"), 0)
	shift := files.Expand(f.Base+8, f.Base+12, f.Base+18)
	if got := files.Span(Range{f.Base + 14, f.Base + 13 + shift}); got != (Span{"main", 14, 21}) {
		t.Errorf("got %+v", got)
	}
}
