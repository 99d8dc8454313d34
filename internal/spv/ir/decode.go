package ir

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/goshade/goshade/internal/base/arena"
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// DecodeError says where and why a binary cannot be read.
type DecodeError struct {
	Word   int // offset from the start of the binary
	Reason string
}

func (e *DecodeError) Error() string { return fmt.Sprintf("word %d: %s", e.Word, e.Reason) }

func damaged(word int, format string, args ...any) error {
	return &DecodeError{word, fmt.Sprintf(format, args...)}
}

// IsBinary reports whether data starts as a module does, in either byte order.
func IsBinary(data []byte) bool {
	return len(data) >= 4 && (binary.LittleEndian.Uint32(data) == Magic || binary.BigEndian.Uint32(data) == Magic)
}

// Decode reads a module. It checks only that each instruction fits the grammar, and keeps
// ids, order and duplicates, so that the module encodes to the same bytes and the validator
// sees its faults. In a decoded module:
//
//   - IDs ascend in the order of the binary;
//   - an id that is used but never defined is an OpPending that stands nowhere;
//   - of two instructions with one id, operands name the first;
//   - an instruction out of order stays where it was, in a section not its own.
//
// With an error comes the part of the module before the damage, or nil if there is none.
func Decode(data []byte) (*Module, error) {
	if !IsBinary(data) {
		return nil, damaged(0, "not a SPIR-V module: it does not start with the magic number %#08x", Magic)
	}
	if len(data) < 4*HeaderWords {
		return nil, damaged(len(data)/4, "the header is cut short")
	}
	m := &Module{BigEndian: binary.BigEndian.Uint32(data) == Magic}
	m.words = readWords(data)
	m.Version, m.Generator, m.bound, m.Schema = grammar.Version(m.words[1]), uint32(m.words[2]), uint32(m.words[3]), uint32(m.words[4])
	m.kinds = arena.Dense[grammar.Kind](len(m.words), withRoom(len(m.words)))

	d := decoder{Module: m, dense: Zeroed[ID](nil, min(len(m.words), int(m.bound&(1<<31-1))))}
	err := d.split()
	count := ID(m.Len())
	for id := ID(1); id < count; id++ {
		if failure := d.link(id); failure != nil {
			count, err = id, failure
			d.forgetFrom(id)
		}
	}
	d.arrange(count)
	if err == nil && len(data)%4 != 0 {
		err = damaged(len(m.words), "the last word has only %d of its 4 bytes", len(data)%4)
	}
	return m, err
}

// withRoom is the capacity for a list that passes will add to. Until they do, the room costs nothing.
func withRoom(length int) int { return length + length/4 + grammar.FormWords }

func readWords(data []byte) []Word {
	words := arena.Dense[Word](len(data)/4, len(data)/4)
	copy(unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), 4*len(words)), data)
	if words[0] != Magic { // the binary's byte order is not this machine's
		for i, word := range words {
			words[i] = Word(bits.ReverseBytes32(uint32(word)))
		}
	}
	return words
}

// decoder leaves operands where the binary had them, and turns their ids into IDs in place.
type decoder struct {
	*Module
	dense  []ID // by id in the binary; no longer than the binary, whatever its bound claims
	sparse map[uint32]ID
}

func (d *decoder) find(number uint32) ID {
	if uint64(number) < uint64(len(d.dense)) {
		return d.dense[number]
	}
	return d.sparse[number]
}

func (d *decoder) bind(number uint32, id ID) {
	switch {
	case uint64(number) < uint64(len(d.dense)):
		d.dense[number] = id
	case d.sparse == nil:
		d.sparse = map[uint32]ID{number: id}
	default:
		d.sparse[number] = id
	}
}

// split finds the instructions and their results.
func (d *decoder) split() error {
	words, count := d.words, 1
	for at := HeaderWords; at < len(words) && words[at]>>16 != 0; at += int(words[at] >> 16) {
		count++
	}
	insts, numbers := arena.Dense[instruction](count, withRoom(count)), Zeroed[uint32](nil, count)
	insts[0].op = OpPending
	id := 1
	defer func() { d.insts, d.numbers = insts[:id], numbers[:id] }()
	for at := HeaderWords; at < len(words); id++ {
		op, size := grammar.Op(words[at]), int(words[at]>>16)
		info := op.Info()
		first := at + headWords(info)
		switch {
		case info.Name == "":
			return damaged(at, "unknown opcode %d", op)
		case at+size > len(words):
			return damaged(at, "%v has %d words, but only %d are left", op, size, len(words)-at)
		case at+size < first:
			return damaged(at, "%v has a word count of %d, but needs at least %d", op, size, first-at)
		}
		in := &insts[id]
		in.op, in.first, in.count = op, uint32(first), uint16(at+size-first)
		if info.HasType {
			in.typ = words[at+1]
		}
		if info.HasResult {
			number := uint32(words[first-1])
			if number == 0 {
				return damaged(at, "%v has the result id 0", op)
			}
			if numbers[id] = number; d.find(number) == 0 {
				d.bind(number, ID(id))
			}
		}
		at += size
	}
	return nil
}

// headWords counts the words before an instruction's operands.
func headWords(info *grammar.Instruction) int {
	switch {
	case info.HasType:
		return 3
	case info.HasResult:
		return 2
	}
	return 1
}

// defined is the quick part of referSparsely. It returns zero where that is needed.
func (d *decoder) defined(number Word) ID {
	if uint(number) < uint(len(d.dense)) {
		return d.dense[number]
	}
	return 0
}

func (d *decoder) referSparsely(number Word) ID {
	id := d.find(uint32(number))
	if id == 0 {
		id = d.Reserve()
		d.numbers = append(d.numbers, uint32(number))
		d.bind(uint32(number), id)
	}
	return id
}

// link classifies an instruction's operands and makes them refer to instructions.
func (d *decoder) link(id ID) error {
	m := d.Module
	in := &m.insts[id]
	op, typ, first, end := in.op, in.typ, int(in.first), int(in.first)+int(in.count)
	info := op.Info()
	if info.HasType {
		if typ = d.defined(typ); typ == 0 {
			typ = d.referSparsely(in.typ) // which may move the instructions
		}
		m.insts[id].typ = typ
	}
	args, kinds := m.words[first:end], m.kinds[first:end]
	form := &info.Form
	if !form.Takes(len(args)) {
		form = d.formOf(id, form, args)
	}
	if form != nil {
		*(*[grammar.FormWords]grammar.Kind)(kinds[:grammar.FormWords]) = form.Kinds // the excess is set again in its turn
	} else if err := grammar.Classify(kinds, op, args, d.contextOf(id)); err != nil {
		return damaged(first-headWords(info), "%v", err)
	}
	for i, number := range args {
		if !kinds[i].IsID() {
			continue
		}
		if args[i] = d.defined(number); args[i] == 0 {
			args[i] = d.referSparsely(number)
		}
	}
	if op == grammar.OpExtInstImport && len(d.imports) < len(grammar.ExtSets()) {
		name := d.Text(id, 0)
		d.imports = append(d.imports, importedSet{id, name, grammar.FindExtSet(name)})
	}
	return nil
}

// formOf returns the form that an instruction fits, or nil.
func (d *decoder) formOf(id ID, usual *grammar.Form, args []Word) *grammar.Form {
	if d.Op(id) == grammar.OpExtInst && len(args) > 1 {
		usual = d.contextOf(id).Set.Form(grammar.ExtOp(args[1]))
	}
	if grammar.Fits(usual, args) {
		return usual
	}
	return nil
}

// contextOf looks only at earlier instructions, because later ones are not linked yet.
func (d *decoder) contextOf(id ID) grammar.Context {
	op := d.Op(id)
	if op != grammar.OpSwitch && op != grammar.OpExtInst && op != grammar.OpExtInstWithForwardRefsKHR {
		return grammar.Context{}
	}
	subject := d.find(uint32(d.Arg(id, 0)))
	if subject >= id || d.Type(subject) >= id || op == grammar.OpSwitch && d.Op(d.Type(subject)) != grammar.OpTypeInt {
		return grammar.Context{}
	}
	return d.context(op, []Word{subject})
}

// forgetFrom turns the damaged instruction and those after it into undefined ids.
func (d *decoder) forgetFrom(id ID) {
	for i := range d.insts[id:] {
		d.insts[int(id)+i] = blank(OpPending)
	}
}

// arrange deals the instructions below end out to sections, functions and blocks.
func (d *decoder) arrange(end ID) {
	order := Zeroed[ID](nil, int(end))
	var line diag.Pos
	for id, insts := 1, d.insts[:len(order)]; id < len(order); id++ {
		in := &insts[id]
		if order[id] = ID(id); in.op == grammar.OpLine {
			line = diag.Pos(id)
		}
		if line == 0 {
			continue
		}
		if in.pos = line; in.op == grammar.OpNoLine || IsTerminator(in.op) {
			line = 0
		}
	}
	rest := order[1:]
	for section := range NumSections {
		n := 0
		for n < len(rest) && d.Op(rest[n]) != grammar.OpFunction && SectionOf(d.Op(rest[n])) <= section {
			n++
		}
		d.Sections[section], rest = slices.Clip(rest[:n]), rest[n:]
	}
	d.arrangeFunctions(rest)
}

func (d *decoder) arrangeFunctions(rest []ID) {
	var (
		open   *Function
		blocks []Block
		strays []ID
	)
	closeFunction := func() {
		if open != nil {
			open.Blocks, open, blocks = slices.Clone(blocks), nil, blocks[:0]
		}
	}
	for len(rest) > 0 {
		id := rest[0]
		rest = rest[1:]
		switch op := d.Op(id); {
		case op == grammar.OpFunction:
			closeFunction()
			open = &Function{ID: id}
			d.Functions = append(d.Functions, open)
		case open != nil && op == grammar.OpFunctionParameter && len(blocks) == 0:
			open.Params = append(open.Params, id)
		case open != nil && op == grammar.OpLabel:
			n := d.blockLength(rest)
			blocks, rest = append(blocks, Block{id, slices.Clip(rest[:n])}), rest[n:]
		case open != nil && op == grammar.OpFunctionEnd:
			open.End = id
			closeFunction()
		default:
			strays = append(strays, id)
			continue
		}
		d.keepStrays(id, strays)
		strays = nil
	}
	closeFunction()
	d.keepStrays(0, strays)
}

func (d *decoder) blockLength(rest []ID) int {
	insts := d.insts
	for n, id := range rest {
		switch op := insts[id].op; {
		case op > grammar.OpFunctionEnd && op < grammar.OpLabel: // as most are
		case op == grammar.OpLabel || op == grammar.OpFunction || op == grammar.OpFunctionEnd:
			return n
		case IsTerminator(op):
			return n + 1
		}
	}
	return len(rest)
}

func (d *decoder) keepStrays(before ID, strays []ID) {
	if len(strays) == 0 {
		return
	}
	if d.Strays == nil {
		d.Strays = map[ID][]ID{}
	}
	d.Strays[before] = strays
}
