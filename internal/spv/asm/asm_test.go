package asm

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/goshade/goshade/internal/dev/testenv"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

func sample(t testing.TB) []byte {
	t.Helper()
	text, err := os.ReadFile("testdata/every-form.spvasm")
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func assemble(t testing.TB, text string, options Options) []byte {
	t.Helper()
	data, err := Assemble([]byte(text), options)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return data
}

func words(data []byte) []uint32 {
	list := make([]uint32, len(data)/4)
	for i := range list {
		list[i] = binary.LittleEndian.Uint32(data[4*i:])
	}
	return list
}

func TestAssemblyMatchesSpirvAs(t *testing.T) {
	const afterGenerator = 12
	text := sample(t)
	for _, flags := range [][]string{nil, {"--preserve-numeric-ids"}} {
		want := testenv.RunPeer(t, text, "spirv-as", append(flags, "-", "-o", "-")...)
		got := assemble(t, string(text), Options{PreserveIDs: flags != nil})
		if !bytes.Equal(got[afterGenerator:], want[afterGenerator:]) || !bytes.Equal(got[:8], want[:8]) {
			t.Errorf("with %v:\n got %x\nwant %x", flags, words(got), words(want))
		}
	}
}

func TestDisassemblyMatchesSpirvDis(t *testing.T) {
	data := testenv.RunPeer(t, sample(t), "spirv-as", "-", "-o", "-")
	m, err := ir.Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	for _, flags := range [][]string{nil, {"--raw-id"}} {
		want := strings.Split(string(testenv.RunPeer(t, data, "spirv-dis", append(flags, "-")...)), "\n")
		got := strings.Split(Disassemble(m, Style{RawIDs: flags != nil}), "\n")
		for i := range min(len(got), len(want)) {
			if got[i] != want[i] {
				t.Errorf("with %v:\n got %s\nwant %s", flags, got[i], want[i])
			}
		}
	}
}

func TestLiterals(t *testing.T) {
	for _, test := range []struct {
		typ, literal string
		want         []uint32
	}{
		{"Int 8 1", "0xff", []uint32{0xffffffff}},
		{"Int 8 1", "-128", []uint32{0xffffff80}},
		{"Int 16 0", "010", []uint32{8}},
		{"Int 64 1", "-2", []uint32{0xfffffffe, 0xffffffff}},
		{"Float 32", "-0", []uint32{0x80000000}},
		{"Float 32", "0x1.8p+128", []uint32{0x7fc00000}},
		{"Float 32", "0x1p200", []uint32{0x7f800000}},
		{"Float 32", "1e-45", []uint32{1}},
		{"Float 64", "0.1", []uint32{0x9999999a, 0x3fb99999}},
		{"Float 16", "1.0009", []uint32{0x3c00}},
		{"Float 16 BFloat16KHR", "-2", []uint32{0xc000}},
		{"Float 8 Float8E4M3EXT", "448", []uint32{0x7e}},
	} {
		got := words(assemble(t, fmt.Sprintf("%%t = OpType%s %%c = OpConstant %%t %s", test.typ, test.literal), Options{}))
		if got = got[len(got)-len(test.want):]; !slices.Equal(got, test.want) {
			t.Errorf("%s %s: got %x, want %x", test.typ, test.literal, got, test.want)
		}
	}
}

func TestEveryFloatSurvivesText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, row := range floatTypes {
		for range 3000 {
			bits := (random.Uint64()>>random.IntN(64) ^ -random.Uint64N(2)) & row.mask()
			text := row.appendValue(nil, bits)
			if got, err := row.parse(text); got != bits || err != nil {
				t.Fatalf("%s %#x became %s, then %#x (%v)", row.name, bits, text, got, err)
			}
		}
	}
}

func TestDecimalsMatchStrconv(t *testing.T) {
	for value := uint64(0); value <= math.MaxUint32; value += 1 + value/20000 {
		if got := string(appendDecimal(nil, uint32(value))); got != strconv.FormatUint(value, 10) {
			t.Fatalf("%d became %s", value, got)
		}
	}
}

func TestPreservedIDsLeaveGapsForNames(t *testing.T) {
	got := words(assemble(t, "%a = OpLabel %1 = OpLabel %b = OpLabel %3 = OpLabel %4000000000 = OpLabel", Options{PreserveIDs: true}))
	if ids := []uint32{got[6], got[8], got[10], got[12], got[14], got[3]}; !slices.Equal(ids, []uint32{2, 1, 4, 3, 4000000000, 4000000001}) {
		t.Errorf("the ids and the bound are %v", ids)
	}
}

func TestTextMayBeSavedInAnyUsualWay(t *testing.T) {
	const text = "; Version: 1.3\n%a = OpString \"é\"\nOpName %a \"x\"\n"
	want := assemble(t, text, Options{})
	utf16 := []byte{0xff, 0xfe}
	for _, r := range text {
		utf16 = binary.LittleEndian.AppendUint16(utf16, uint16(r))
	}
	for _, variant := range []string{
		"\ufeff" + text, strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r"), strings.TrimSpace(text), string(utf16),
	} {
		if got := assemble(t, variant, Options{}); !bytes.Equal(got, want) || words(got)[1] != uint32(grammar.V1_3) {
			t.Errorf("%q gives %x", variant, words(got))
		}
	}
}

func TestErrorsNameThePlaceAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"OpNop\n  OpFoo":          `2:3: unknown opcode "OpFoo"`,
		"\x1b[90m; SPIR-V":        "1:1: the text has a terminal's colour codes",
		"!1 = OpLabel":            "1:1: expected an id",
		"hello":                   `1:1: expected an opcode, found "hello"`,
		"%a =":                    "1:5: expected an opcode, found the end of the text",
		"OpTypeVoid":              "1:1: OpTypeVoid has a result",
		"%a = OpReturn":           "1:1: OpReturn has no result",
		"OpStore %a\nOpNop":       "1:1: OpStore ends before its IdRef operand",
		"OpBranch %a %b":          `1:13: OpBranch takes no more operands, but "%b" follows`,
		"OpBranch a":              "1:10: expected an id",
		"OpBranch %a.b":           `1:10: "%a.b" is not a valid id`,
		"OpCapability Shadr":      `1:14: unknown Capability "Shadr"`,
		"OpStore %a %b Volatile|": `1:15: unknown MemoryAccess ""`,
		`OpName %a "b`:            "1:11: the string has no closing quote",
		"OpName %a b":             "1:11: expected a string in quotes",
		"OpLine %a -1 0":          `1:11: "-1" does not fit the type 32-bit unsigned integer`,
		"%c = OpConstant %t 1":    "1:20: the type of OpConstant must be",
		"%t = OpTypeInt 8 1 %c = OpConstant %t 128":                     "does not fit the type 8-bit signed integer",
		"%t = OpTypeFloat 16 %c = OpConstant %t 1e5":                    "does not fit the type 16-bit float",
		"%t = OpTypeFloat 32 %c = OpConstant %t 1.0f":                   `"1.0f" is no literal of the type 32-bit float`,
		"%t = OpTypeVoid %t = OpTypeBool":                               "1:17: this name already stands for a type",
		"OpSwitch %a %b 1 %c":                                           "1:16: the selector of OpSwitch must be an integer",
		"%a = OpExtInst %t %set Sin":                                    "1:24: the set of OpExtInst must be",
		`%s = OpExtInstImport "GLSL.std.450" %a = OpExtInst %t %s Sine`: `GLSL.std.450 has no instruction "Sine"`,
		"%a = OpSpecConstantOp %t Store":                                `1:26: "Store" is not an operation`,
		"OpUnknown(1 2)":                                                `1:13: expected ','`,
		"%s = OpTypeStruct" + strings.Repeat(" %a", 70000):              "1:1: OpTypeStruct has 70002 words",
		"\x03\x02\x23\x07\x00\x00\x01\x00":                              "1:1: this is a binary module",
	} {
		_, err := Assemble([]byte(text), Options{})
		if !errors.As(err, new(*Error)) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %s", text, err, want)
		}
	}
}

func TestFormatNamesABuiltInstruction(t *testing.T) {
	m := ir.New(grammar.V1_0)
	vec4 := m.Vector(m.Float(32), 4)
	variable := m.Add(grammar.OpVariable, m.Pointer(grammar.StorageClassPrivate, vec4), ir.Word(grammar.StorageClassPrivate))
	m.Name(variable, "12")
	for id, want := range map[ir.ID]string{
		variable: "%12_ = OpVariable %_ptr_Private_v4float Private",
		m.NewInst(grammar.OpStore, 0, variable, 9999): "OpStore %12_ %undefined_9999",
		m.Add(60000, vec4, 7):                         "OpUnknown(60000, 4) %v4float %5 7",
	} {
		if got := Format(m, id); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestColorChangesNoText(t *testing.T) {
	m := MustParse(string(sample(t)))
	colored := Disassemble(m, Style{Color: true})
	plain := strings.NewReplacer(resultColor, "", idColor, "", numberColor, "", stringColor, "", noteColor, "", plainColor, "").Replace(colored)
	if colored == plain || plain != Disassemble(m, Style{}) {
		t.Errorf("got\n%s", colored)
	}
}

// FuzzAssemble checks that whatever can be decoded comes back from its disassembly.
func FuzzAssemble(f *testing.F) {
	f.Add(sample(f))
	f.Add([]byte("OpSwitch !0 0"))
	f.Add([]byte("%t = OpTypeInt 16 0 %c = OpConstant %t !0x10000 OpSwitch %t %c !1 %c !0x10000 OpUnknown(0, 1)"))
	f.Fuzz(func(t *testing.T, text []byte) {
		data, err := Assemble(text, Options{})
		if err != nil {
			return
		}
		m, err := ir.Decode(data)
		friendly, raw := Disassemble(m, Style{}), []byte(Disassemble(m, Style{RawIDs: true}))
		again, failure := Assemble(raw, Options{PreserveIDs: true})
		if err != nil || failure != nil { // an invalid module may use a type above its declaration
			return
		}
		if m, err = ir.Decode(again); err != nil || body(Disassemble(m, Style{})) != body(friendly) {
			t.Errorf("%v: the text changed from\n%s", err, friendly)
		}
	})
}

func body(text string) string {
	_, rest, _ := strings.Cut(text, "; Schema")
	return rest
}

func largeText() []byte {
	text := []byte("%1 = OpTypeFloat 32\n%2 = OpExtInstImport \"GLSL.std.450\"\n%3 = OpFunction %1 None %1\n%4 = OpLabel\n")
	for id := 100000; id < 200000; id += 4 {
		text = fmt.Appendf(text, "    %%%d = OpLoad %%1 %%%d\n    %%%d = OpFMul %%1 %%%[1]d %%%[2]d\n", id, id-1, id+1)
		text = fmt.Appendf(text, "    %%%d = OpExtInst %%1 %%2 Normalize %%%d\n               OpStore %%%[1]d %%%[2]d\n", id+2, id+1)
	}
	return text
}

func BenchmarkAssemble(b *testing.B) {
	text := largeText()
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if _, err := Assemble(text, Options{}); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkDisassemble(b *testing.B) {
	text := largeText()
	m := MustParse(string(text))
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		for range Pieces(m, Style{}) {
		}
	}
}
