// Package asm converts between modules and the text form that Khronos's tools use.
package asm

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"math"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/spv/target"
)

// Options controls Assemble.
type Options struct {
	// Version goes in the header. Zero means the one in a leading "; Version: 1.3"
	// comment, or else the latest.
	Version grammar.Version
	// DefaultVersion takes the place of the latest, for a text that names none.
	DefaultVersion grammar.Version
	// PreserveIDs makes %7 the id 7. Other names fill the gaps.
	PreserveIDs bool
}

// Assemble returns the binary for a text. It checks only that operands fit the grammar, so
// it can make invalid modules. An error is an *Error.
func Assemble(text []byte, options Options) ([]byte, error) {
	if ir.IsBinary(text) {
		return nil, &Error{1, 1, "this is a binary module, not assembly text"}
	}
	a := &assembler{symbols: newSymbols(len(text), options.PreserveIDs)}
	a.out = make([]byte, 4*ir.HeaderWords, 4*ir.HeaderWords+len(text)/2)
	a.opcodes.fill()
	a.start(text)
	version := cmp.Or(options.Version, commentedVersion(a.text[:a.at]), options.DefaultVersion, grammar.Latest)
	for len(a.token) > 0 {
		a.instruction()
	}
	if a.err != nil {
		return nil, a.err
	}
	if len(a.unnumbered) > 0 {
		a.fillGaps()
	}
	for _, at := range a.unnumbered {
		a.set(at, a.list[binary.LittleEndian.Uint32(a.out[at:])].id)
	}
	for i, word := range [...]uint32{ir.Magic, uint32(version), ir.Generator, a.bound} {
		a.set(4*i, word)
	}
	return a.out, nil
}

// MustParse assembles and decodes a text that is known to be right, such as a test's.
func MustParse(text string) *ir.Module {
	data, err := Assemble([]byte(text), Options{})
	if err != nil {
		panic(err)
	}
	m, err := ir.Decode(data)
	if err != nil {
		panic(err)
	}
	return m
}

func commentedVersion(comments []byte) grammar.Version {
	_, rest, _ := bytes.Cut(comments, []byte("; Version: "))
	if version, ok := target.ParseSPIRV("spv" + string(rest[:min(len(rest), 3)])); ok {
		return version
	}
	return 0
}

type assembler struct {
	scanner
	symbols
	opcodes    opcodeTable
	out        []byte
	unnumbered []int // offsets of words that hold a symbolRef until its id is known
	current
}

// current is the state of the instruction being assembled.
type current struct {
	info        *grammar.Instruction
	begin       int       // in the text
	first, last symbolRef // of its id operands; the first is the result type, if it has one
	raw         bool      // a !number has been seen, so the grammar no longer applies
	nested      bool      // the operands of an extended or specialization instruction have been read
}

func (a *assembler) emit(word uint32)        { a.out = binary.LittleEndian.AppendUint32(a.out, word) }
func (a *assembler) set(at int, word uint32) { binary.LittleEndian.PutUint32(a.out[at:], word) }

func (a *assembler) instruction() {
	a.current = current{begin: a.at}
	if a.token[0] == '!' && !a.atResult() || string(a.token) == "OpUnknown" {
		a.unknownInstruction()
		return
	}
	numeric := a.numeric
	result := a.head()
	if a.info == nil {
		return
	}
	first := len(a.out)
	a.emit(0)
	if a.info.HasType {
		a.idOperand(grammar.KindIdResultType)
	}
	var defined symbolRef
	if a.info.HasResult {
		defined = a.reference(result, numeric, a.begin)
	}
	args := len(a.out)
	a.operands(a.info.Operands)
	if a.raw {
		a.rawOperands()
	}
	size := (len(a.out) - first) / 4
	switch {
	case size > math.MaxUint16:
		a.failAt(a.begin, "%v has %d words, but an instruction can hold only %d", a.info.Op, size, math.MaxUint16)
	case a.atOperand() && a.token[0] != '!':
		a.failf("%v takes no more operands, but %s follows", a.info.Op, a.found())
	case defined != 0 && a.err == nil:
		a.define(&a.list[defined], a.out[args:])
	}
	a.set(first, uint32(size)<<16|uint32(a.info.Op))
}

// head reads up to the opcode and returns the result's token. It sets a.info if all is well.
func (a *assembler) head() (result []byte) {
	if a.atResult() {
		result = a.token
		a.advance()
		a.advance()
	}
	if bytes.HasPrefix(a.token, []byte{'\x1b'}) {
		a.failf("the text has a terminal's colour codes; disassemble with --no-color")
	}
	if !a.atOpcode() {
		a.failf("expected an opcode, found %s", a.found())
		return nil
	}
	switch info := a.opcodes.find(a.token[2:]); {
	case info == nil:
		a.failf("unknown opcode %s", a.found())
	case info.HasResult && result == nil:
		a.failf("%v has a result: write %%name = %[1]v", info.Op)
	case !info.HasResult && result != nil:
		a.failAt(a.begin, "%v has no result to name", info.Op)
	default:
		a.info = info
		a.advance()
	}
	return result
}

// unknownInstruction reads "!word operands" or "OpUnknown(opcode, words) operands".
func (a *assembler) unknownInstruction() {
	if a.token[0] != '!' {
		half := numberType{width: 16}
		a.advance()
		a.expect('(')
		opcode := a.number(a.token, half)
		a.expect(',')
		size := a.number(a.token, half)
		a.expect(')')
		a.emit(uint32(size<<16 | opcode))
	}
	a.rawOperands()
}

// define records what later instructions need to know about a result.
func (a *assembler) define(s *symbol, args []byte) {
	switch op := a.info.Op; {
	case a.info.HasType:
		if !s.isType {
			s.number = a.list[a.first].number
		}
	case op == grammar.OpExtInstImport:
		name, _, _ := bytes.Cut(args, []byte{0})
		a.defineImport(s, string(name))
	case !ir.IsType(op):
	case s.isType:
		a.failAt(a.begin, "this name already stands for a type")
	default:
		words := make([]ir.Word, 0, 2)
		for ; len(args) > 0 && len(words) < cap(words); args = args[4:] {
			words = append(words, ir.Word(binary.LittleEndian.Uint32(args)))
		}
		s.isType = true
		s.number, _ = declaredNumber(op, words)
	}
}

func (a *assembler) defineImport(s *symbol, name string) {
	s.set = unknownSet
	known := grammar.FindExtSet(name)
	for i := range grammar.ExtSets() {
		if known == &grammar.ExtSets()[i] {
			s.set = uint8(i + 1)
		}
	}
}
