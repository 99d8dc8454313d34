package ir_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade/internal/spv/asm"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// sample has sparse ids, wide literals, a mask with parameters, and lines outside blocks.
const sample = `
	OpCapability Shader  OpCapability Int64  %9000 = OpExtInstImport "GLSL.std.450"  OpMemoryModel Logical GLSL450
	OpEntryPoint GLCompute %main "main"  %file = OpString "a.comp"  OpName %main "entrée"
	%void = OpTypeVoid  %fn = OpTypeFunction %void  %long = OpTypeInt 64 1  %big = OpConstant %long -5000000000
	%p = OpTypePointer Function %long
	%main = OpFunction %void None %fn  OpLine %file 3 1  %entry = OpLabel  %v = OpVariable %p Function
	%x = OpLoad %long %v Volatile|Aligned 8  %y = OpExtInst %long %9000 SAbs %x
	OpSelectionMerge %end None  OpSwitch %y %end 4294967296 %case
	%case = OpLabel  OpBranch %end
	%end = OpLabel  OpReturn  OpFunctionEnd  OpNoLine`

func assemble(t testing.TB, text string) []byte {
	t.Helper()
	data, err := asm.Assemble([]byte(text), asm.Options{PreserveIDs: true})
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func swapped(data []byte) []byte {
	data = slices.Clone(data)
	for word := range slices.Chunk(data, 4) {
		slices.Reverse(word)
	}
	return data
}

func withWords(data []byte, words ...uint32) []byte {
	data = slices.Clone(data)
	for _, word := range words {
		data = binary.LittleEndian.AppendUint32(data, word)
	}
	return data
}

func TestDecodingThenEncodingGivesTheSameBytes(t *testing.T) {
	for name, data := range map[string][]byte{
		"little-endian": assemble(t, sample),
		"big-endian":    swapped(assemble(t, sample)),
		"out of order":  assemble(t, `%t = OpTypeVoid  OpCapability Shader  %f = OpFunction %t None %none  OpName %t "t"  %l = OpLabel  OpReturn  OpNop`),
		"repeated id":   withWords(assemble(t, "%1 = OpTypeVoid"), 2<<16|uint32(grammar.OpTypeBool), 1),
	} {
		m, err := ir.Decode(data)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for _, m := range []*ir.Module{m, m.Clone()} {
			if again, _ := m.Encode(); !bytes.Equal(again, data) {
				t.Errorf("%s: the bytes changed", name)
			}
		}
	}
}

func TestDecodingFindsFunctionsBlocksAndLines(t *testing.T) {
	m, _ := ir.Decode(swapped(assemble(t, sample)))
	if name := ir.NewIndex(m).Name(m.Functions[0].ID); name != "entrée" {
		t.Errorf("the function's name is %q", name)
	}
	blocks := m.Functions[0].Blocks
	if got, want := m.AppendTargets(nil, blocks[0].Terminator()), []ir.ID{blocks[2].Label, blocks[1].Label}; !slices.Equal(got, want) {
		t.Errorf("the switch goes to %v, want %v", got, want)
	}
	if at := m.Location(blocks[0].Insts[1]); at.File != "a.comp" || at.Line != 3 {
		t.Errorf("the load is at %v", at)
	}
	if at := m.Location(blocks[1].Insts[0]); at.Line != 0 {
		t.Errorf("a line outlived its block: %v", at)
	}
}

func TestDamageIsReportedWithItsOffset(t *testing.T) {
	good := assemble(t, "OpCapability Shader")
	for reason, test := range map[string]struct {
		data []byte
		word int
	}{
		"magic number":        {[]byte("#version 450\n"), 0},
		"header is cut short": {good[:12], 3},
		"only 1 of its 4":     {append(slices.Clone(good), 0), 7},
		"unknown opcode":      {withWords(good, 1<<16|0xfff0), 7},
		"word count of 0":     {withWords(good, 0), 7},
		"only 1 are left":     {withWords(good, 9<<16|uint32(grammar.OpName)), 7},
		"result id 0":         {withWords(good, 2<<16|uint32(grammar.OpTypeVoid), 0), 7},
		"unknown Capability":  {withWords(good, 2<<16|uint32(grammar.OpCapability), 99999), 7},
		"no terminating zero": {withWords(good, 2<<16|uint32(grammar.OpExtension), 0x61616161), 7},
		"too many":            {withWords(good, 2<<16|uint32(grammar.OpReturn), 1), 7},
	} {
		m, err := ir.Decode(test.data)
		damage, _ := errors.AsType[*ir.DecodeError](err)
		if damage == nil || damage.Word != test.word || !strings.Contains(damage.Reason, reason) {
			t.Errorf("got %v, want %q at word %d", err, reason, test.word)
		}
		if test.word > ir.HeaderWords && len(m.Sections[ir.Capabilities]) != 1 {
			t.Errorf("%s: what precedes the damage was lost", reason)
		}
	}
}

func TestMemoryFollowsTheFileAndNotItsBound(t *testing.T) {
	data := assemble(t, "%4000000000 = OpTypeVoid")
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	m, err := ir.Decode(data)
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; err != nil || m.Decoded(1) != 4000000000 || used > 1<<16 {
		t.Errorf("%v, with %d bytes allocated", err, used)
	}
}

func TestBuiltModulesInternAndNumberDensely(t *testing.T) {
	m := ir.New(grammar.V1_0)
	m.Reserve() // never defined, so it takes no number
	one := m.ConstInt(-1)
	if m.Const(m.Int(32, true), 1<<64-1) != one || m.ConstUint(1<<32-1) == one {
		t.Error("constants are equal exactly when their types and bits are")
	}
	data, _ := m.Encode()
	want := assemble(t, "%1 = OpTypeInt 32 1  %2 = OpConstant %1 -1  %3 = OpTypeInt 32 0  %4 = OpConstant %3 4294967295")
	if !bytes.Equal(data[12:], want[12:]) {
		t.Errorf("got %x, want %x", data[12:], want[12:])
	}
}

func TestMalformedInstructionsAreRemembered(t *testing.T) {
	m := ir.New(grammar.V1_0)
	if m.Int(32, true); !m.AllWellFormed() {
		t.Error("a good instruction counts as malformed")
	}
	bad := m.Add(grammar.OpTypeInt, 0, 32)
	other := ir.New(grammar.V1_0)
	if other.Copy(m, bad); m.AllWellFormed() || other.AllWellFormed() || m.Malformed(bad) == nil {
		t.Error("an instruction that lacks an operand went unnoticed")
	}
}

func TestOversizedInstructionsDoNotEncode(t *testing.T) {
	m := ir.New(grammar.V1_0)
	m.Add(grammar.OpTypeStruct, 0, slices.Repeat([]ir.Word{m.Bool()}, ir.MaxOperands+1)...)
	if _, err := m.Encode(); err == nil {
		t.Error("no error")
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(assemble(f, sample))
	f.Add(swapped(assemble(f, sample)))
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := ir.Decode(data)
		if m == nil {
			return
		}
		ir.NewIndex(m)
		if again, _ := m.Encode(); err == nil && !bytes.Equal(again, data) {
			t.Errorf("encoded as %x", again)
		}
	})
}

func TestALongModuleComesInPiecesInEitherByteOrder(t *testing.T) {
	longest := `%s = OpString "` + strings.Repeat("a", 4*ir.MaxOperands-1) + `"`
	little := assemble(t, strings.Repeat(`OpSourceExtension "many of these pass the end of a piece" `, 4000)+longest+sample)
	for _, data := range [][]byte{little, swapped(little)} {
		m, err := ir.Decode(data)
		var encoder ir.Encoder
		if err != nil || encoder.Begin(m) != nil {
			t.Fatal(err)
		}
		var pieces [][]byte
		for piece := range encoder.Pieces {
			pieces = append(pieces, slices.Clone(piece))
		}
		if len(pieces) < 3 || !bytes.Equal(slices.Concat(pieces...), data) {
			t.Errorf("the %d pieces do not make up the module", len(pieces))
		}
	}
}
