package asm

import (
	"math"
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
)

// symbol is what the assembler knows about one %name.
type symbol struct {
	id     uint32     // zero until it has one
	number numberType // the type that it declares, or else the type of its value
	isType bool
	set    uint8 // for an import: an index into grammar.ExtSets plus one, or unknownSet
}

const unknownSet = math.MaxUint8

func (s *symbol) extSet() *grammar.ExtSet {
	if s.set == unknownSet {
		return nil
	}
	return &grammar.ExtSets()[s.set-1]
}

// symbolRef is an index into symbols.list.
type symbolRef uint32

// symbols numbers names in the order of their first use.
type symbols struct {
	preserve bool // numeric names are their own ids, and the others get theirs at the end
	bound    uint32
	list     []symbol
	byValue  []symbolRef // for numeric names: generated text has little else, and this spares it the hashing
	limit    int         // of byValue's length, which keeps memory in proportion to the text
	named    map[string]symbolRef
}

func newSymbols(textBytes int, preserve bool) symbols {
	const bytesPerResult = 40 // in typical disassembly
	return symbols{
		preserve: preserve,
		bound:    1,
		list:     make([]symbol, 1, 1+textBytes/bytesPerResult),
		byValue:  make([]symbolRef, 0, textBytes/bytesPerResult),
		limit:    textBytes / 4,
		named:    map[string]symbolRef{},
	}
}

// find returns the symbol for a name, or zero if that is not a valid one.
func (s *symbols) find(name []byte) symbolRef {
	if value, ok := smallDecimal(name); ok && value != 0 && int(value) < s.limit {
		return s.findNumeric(value)
	}
	if ref, found := s.named[string(name)]; found {
		return ref
	}
	if len(name) == 0 || slices.ContainsFunc(name, func(c byte) bool { return !isNameByte(c) }) {
		return 0
	}
	value, err := parseInteger(name, word32)
	if s.preserve && err == nil && (value == 0 || value == math.MaxUint32) {
		return 0
	}
	ref := s.add(uint32(value))
	s.named[string(name)] = ref
	return ref
}

func (s *symbols) findNumeric(value uint32) symbolRef {
	if int(value) >= len(s.byValue) {
		s.byValue = slices.Grow(s.byValue, int(value)+1-len(s.byValue))
		s.byValue = s.byValue[:cap(s.byValue)]
	}
	if s.byValue[value] == 0 {
		s.byValue[value] = s.add(value)
	}
	return s.byValue[value]
}

func isNameByte(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || isDigit(c) || c == '_' }

func (s *symbols) add(numericName uint32) symbolRef {
	id := s.bound
	if s.preserve {
		id = numericName
	}
	s.bound = max(s.bound, id+1)
	s.list = append(s.list, symbol{id: id})
	return symbolRef(len(s.list) - 1)
}

// fillGaps gives the lowest free ids to the symbols that have none.
func (s *symbols) fillGaps() {
	taken := make([]bool, len(s.list)+1)
	for _, symbol := range s.list {
		if uint64(symbol.id) < uint64(len(taken)) {
			taken[symbol.id] = true
		}
	}
	var id uint32
	for i := 1; i < len(s.list); i++ {
		if s.list[i].id != 0 {
			continue
		}
		for taken[id] {
			id++
		}
		s.list[i].id, taken[id], s.bound = id, true, max(s.bound, id+1)
	}
}

// opcodeTable is an open-addressed index of the opcodes, by name without the "Op".
type opcodeTable [4096]opcodeEntry

// opcodeEntry holds an opcode plus one, and which of its names led here: zero, or an alias plus one.
type opcodeEntry struct{ op, alias uint16 }

func (t *opcodeTable) fill() {
	list := grammar.Instructions()
	for i := range list {
		*opcodeSlot(t, list[i].Name[2:]) = opcodeEntry{uint16(list[i].Op) + 1, 0}
		for n, alias := range list[i].Aliases {
			*opcodeSlot(t, alias[2:]) = opcodeEntry{uint16(list[i].Op) + 1, uint16(n) + 1}
		}
	}
}

func (t *opcodeTable) find(name []byte) *grammar.Instruction {
	if entry := opcodeSlot(t, name); entry.op != 0 {
		return grammar.Op(entry.op - 1).Info()
	}
	return nil
}

func opcodeSlot[T string | []byte](t *opcodeTable, name T) *opcodeEntry {
	var hash uint
	for i := range len(name) {
		hash = hash*33 + uint(name[i])
	}
	for ; ; hash++ {
		entry := &t[hash%uint(len(t))]
		if entry.op == 0 || entry.name()[2:] == string(name) {
			return entry
		}
	}
}

func (e opcodeEntry) name() string {
	info := grammar.Op(e.op - 1).Info()
	if e.alias != 0 {
		return info.Aliases[e.alias-1]
	}
	return info.Name
}
