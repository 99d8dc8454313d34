package lsp

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"github.com/goshade/goshade/internal/lsp/text"
)

// Each of these would take minutes if an answer took quadratic time.
func TestHugeLinesAndDeepNestingAreAnswered(t *testing.T) {
	const count = 40_000
	s := start(t, nil, capable)
	deep := s.open(example("void main() { " + strings.Repeat("vec2(", count) + mark))
	var help *protocol.SignatureHelp
	if s.call(protocol.MethodTextDocumentSignatureHelp, deep, &help); help != nil {
		t.Errorf("in constructors: got the signatures %v", help.Signatures)
	}

	inactive := s.open(example("int ‸a;\n#if 0\nint b[] = {" + strings.Repeat(`a, "é", `, count) + "};\n#endif"))
	var found []protocol.DocumentHighlight
	s.call(protocol.MethodTextDocumentDocumentHighlight, inactive, &found)
	if len(found) != count+1 || s.textOf("a.frag", found[count].Range) != "a" {
		t.Errorf("in inactive code: got %d mentions, want %d", len(found), count+1)
	}

	var constants strings.Builder
	for i := range 5 * count {
		fmt.Fprintf(&constants, "const c%d = 1;\n", i)
	}
	last := s.open(example("wgsl: " + constants.String() + "const d = ‸c7;"))
	want(t, "among many declarations", s.places(protocol.MethodTextDocumentDefinition, last), "a.wgsl:8:c7")
}

func TestChangesThatComeTogetherAreAppliedInTurn(t *testing.T) {
	random, s := rand.New(rand.NewPCG(1, 2)), new(server)
	position := func() protocol.Position {
		return protocol.Position{Line: random.Uint32N(6), Character: random.Uint32N(4)}
	}
	for range 5000 {
		first := &text.File{Bytes: []byte("ab\r\né😀\n\rcd\nefg")}
		inTurn := first
		var changes []protocol.TextDocumentContentChangeEvent
		for range 4 {
			change := &protocol.TextDocumentContentChangePartial{Text: []string{"", "x", "\n", "\r", "é\ny"}[random.IntN(5)]}
			change.Range = protocol.Range{Start: position(), End: position()}
			changes, inTurn = append(changes, change), inTurn.Apply(s.editOf(inTurn, change))
		}
		want(t, "text", string(s.applyChanges(first, changes).Bytes), string(inTurn.Bytes))
	}
}
