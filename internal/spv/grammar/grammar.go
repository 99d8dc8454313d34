// Package grammar describes every SPIR-V instruction, operand and enumerant.
//
// Its tables are generated from the JSON grammar that Khronos publishes, and are
// static data: importing the package costs nothing at start-up.
package grammar

import (
	"slices"
	"strconv"
)

//go:generate go run ./gen $PEERS/include/spirv/unified1

// Version is a SPIR-V version, as the header word of a module holds it.
type Version uint32

// The versions of SPIR-V.
const (
	V1_0 Version = 0x10000 + iota<<8
	V1_1
	V1_2
	V1_3
	V1_4
	V1_5
	V1_6

	Latest = V1_6
	// Never is later than every version. It marks what only an extension provides.
	Never Version = 0xffffffff
)

func (v Version) String() string {
	return strconv.Itoa(int(v>>16&0xff)) + "." + strconv.Itoa(int(v>>8&0xff))
}

// Needs says what a module must declare to use an instruction or an enumerant.
type Needs struct {
	Capabilities []Capability // any one will do; for a capability, those that it implies
	Extensions   []string     // any one will do, and none is needed from Since on
	Since, Until Version      // Until is zero unless a later version removed it
}

// Op is an opcode.
type Op uint16

// Quantifier says how often an operand may appear.
type Quantifier uint8

// The quantifiers.
const (
	One Quantifier = iota
	Optional
	Variadic
)

// Operand is one position of an instruction, or one parameter of an enumerant.
type Operand struct {
	Kind       Kind
	Quantifier Quantifier
	Name       string // often empty
}

// Instruction describes an opcode.
type Instruction struct {
	Op                 Op
	Class              Class
	HasType, HasResult bool
	Form               Form

	Name     string
	Operands []Operand // those after the result type and the result
	Aliases  []string
	Needs
}

// Info describes the opcode. For one that the grammar lacks, Name is empty.
func (op Op) Info() *Instruction {
	if int(op) >= len(instructionIndex) {
		return &instructions[0]
	}
	return &instructions[instructionIndex[op]]
}

// Known reports whether the grammar has the opcode.
func (op Op) Known() bool { return op.Info().Name != "" }

func (op Op) String() string {
	if op.Known() {
		return op.Info().Name
	}
	return "Op" + strconv.Itoa(int(op))
}

// Instructions lists every instruction, by opcode.
func Instructions() []Instruction { return instructions[1:] }

// Coordinates returns how many numbers place a sample in one layer of an image. A cube takes a direction.
func (d Dim) Coordinates() int {
	switch d {
	case Dim1D, DimBuffer:
		return 1
	case Dim3D, DimCube:
		return 3
	}
	return 2
}

// Kind is a kind of operand.
type Kind uint8

// Category groups the kinds of operand by how they are encoded.
type Category uint8

// The categories.
const (
	CategoryID Category = iota
	CategoryLiteral
	CategoryValueEnum
	CategoryBitEnum
	CategoryComposite
)

// KindInfo describes a kind of operand.
type KindInfo struct {
	Name       string
	Category   Category
	Enumerants []Enumerant // by value
	Bases      []Kind      // the parts of a composite
}

// Enumerant is one named value, or one bit, of a kind of operand.
type Enumerant struct {
	Name       string
	Value      uint32
	Parameters []Operand
	Aliases    []string
	Needs
}

// Info describes the kind.
func (k Kind) Info() *KindInfo { return &kinds[k] }

func (k Kind) String() string { return kinds[k].Name }

// Kinds lists every kind of operand; a Kind is an index into it.
func Kinds() []KindInfo { return kinds[:] }

// IsID reports whether an operand of this kind names another instruction.
func (k Kind) IsID() bool { return k <= KindIdMemorySemantics }

// Enumerant returns the enumerant with that value, or nil.
func (k Kind) Enumerant(value uint32) *Enumerant {
	list := kinds[k].Enumerants
	// Values ascend with few gaps, so a small one is at its own index or just before it.
	for i := min(int(value), len(list)-1); value < 64 && i >= 0 && list[i].Value >= value; i-- {
		if list[i].Value == value {
			return &list[i]
		}
	}
	low, high := 0, len(list)
	for low < high {
		if middle := (low + high) / 2; list[middle].Value < value {
			low = middle + 1
		} else {
			high = middle
		}
	}
	if low < len(list) && list[low].Value == value {
		return &list[low]
	}
	return nil
}

// Named returns the enumerant with that name or alias, or nil.
func (k Kind) Named(name string) *Enumerant {
	list := kinds[k].Enumerants
	for i := range list {
		if list[i].Name == name || slices.Contains(list[i].Aliases, name) {
			return &list[i]
		}
	}
	return nil
}

// Format spells a value of this kind: a name, names joined by "|", or a number.
func (k Kind) Format(value uint32) string {
	if e := k.Enumerant(value); e != nil {
		return e.Name
	}
	if lowest := value & -value; kinds[k].Category == CategoryBitEnum && lowest != value {
		return k.Format(lowest) + "|" + k.Format(value&^lowest)
	}
	return strconv.FormatUint(uint64(value), 10)
}
