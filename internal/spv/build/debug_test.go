package build_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/dev/testenv"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/features"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

func TestDebugDerivesTypesAndPlacesItsMarks(t *testing.T) {
	const text = "func f(p Pair) {\n\tif true {\n\t\tn := 7\n\t}\n}"
	var (
		files diag.Files
		b     ir.Builder
		flow  build.Flow
	)
	base := files.Add("f.go", []byte(text), 0).Base
	at := func(word string) diag.Pos { return base + diag.Pos(strings.Index(text, word)) }
	b.Attach(ir.New(grammar.V1_3))
	flow.Reset(&b)
	debug := build.NewDebug(&b, &files, "f.go", grammar.SourceLanguageUnknown, true)
	pair := b.Add(grammar.OpTypeStruct, 0, b.Float(32), b.Vector(b.Int(32, false), 2))
	b.Name(pair, "Pair")
	b.MemberName(pair, 1, "cell")
	f := b.Reserve()
	b.Begin(f, b.Intern(grammar.OpTypeFunction, 0, b.Void()), 0)
	debug.Function(build.DebugFunction{ID: f, Name: "f", Pos: at("f(")})
	b.Start(b.NewLabel())
	debug.Local(build.DebugVariable{ID: b.Local(pair), Name: "p", Pos: at("p "), Parameter: 1})
	b.At = at("if")
	flow.If(b.Const(b.Bool(), 1), 0)
	debug.OpenScope(at("{\n\t\t"))
	debug.Local(build.DebugVariable{ID: b.ConstInt(7), Name: "n", Pos: at("n :=")})
	debug.CloseScope()
	flow.End()
	b.Emit(grammar.OpReturn, 0)
	b.End()
	b.Add(grammar.OpEntryPoint, 0, ir.AppendText([]ir.Word{ir.Word(grammar.ExecutionModelVertex), f}, "main")...)
	debug.Finish()
	features.Declare(b.Module)

	var marks, names []string
	for id := range b.All() {
		if b.Op(id) == grammar.OpString {
			names = append(names, b.Text(id, 0))
		}
	}
	for _, block := range b.Functions[0].Blocks {
		for _, id := range block.Insts {
			if b.Op(id) == grammar.OpExtInst {
				marks = append(marks, strings.TrimPrefix(b.ExtSet(b.Arg(id, 0)).Instruction(grammar.ExtOp(b.Arg(id, 1))).Name, "Debug"))
			}
		}
	}
	if got, want := strings.Join(marks, " "), "Scope Line FunctionDefinition Line Declare Line Scope Line Value Scope Line Scope Line"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for _, want := range []string{text, "Pair", "cell", "float32", "uint32", "int32"} {
		if !slices.Contains(names, want) {
			t.Errorf("%q is not among %q", want, names)
		}
	}
	binary, err := b.Encode()
	if err != nil {
		t.Fatal(err)
	}
	testenv.RunPeer(t, binary, "spirv-val", "--target-env", "vulkan1.1", "-")
}

func TestSplitSourceKeepsCharactersWhole(t *testing.T) {
	text := strings.Repeat("é", 200_000)
	pieces := build.SplitSource([]byte(text))
	if len(pieces) != 2 || !utf8.ValidString(pieces[0]) || strings.Join(pieces, "") != text {
		t.Errorf("got %d pieces", len(pieces))
	}
}
