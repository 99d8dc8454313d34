package features

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// property is what the scan has found out about an ID, besides its flags. Few but types and globals have any.
type property struct {
	gives      flags      // of a type: the flags of its values
	holds      flags      // of a type: the narrow types within it
	descriptor descriptor // of a type, or of a value that was picked from an array of them
	stages     stages     // those whose entry points have the variable, or one of this block type
	members    uint16     // of a block of built-ins: a bit for each one that is used
}

type flags uint16

const (
	// These say what narrow types a value holds.
	int8Bits flags = 1 << iota
	int16Bits
	halfBits
	float8Bits
	bfloatBits

	global     // a variable outside functions
	function   // one that the module has
	toBuiltIns // a pointer to a block of built-ins, or to an array of them
	picked     // from an array of descriptors, by a dynamic index

	used
	nonUniform
	block
	bufferBlock
	forwardDeclared
	debugSet // an import of source-level debug information

	bits8   = int8Bits // an 8-bit float needs only its own capability, wherever it is stored
	bits16  = int16Bits | halfBits | bfloatBits
	narrow  = bits8 | float8Bits | bits16
	watched = narrow | global | function | toBuiltIns | picked // what makes an operand worth a look
)

// grammarNeeds applies what the grammar states for an opcode and its operands.
func (d *Deriver) grammarNeeds(id ir.ID) {
	d.at = id
	if op := d.m.Op(id); !d.hasSeen(op) {
		d.opcodeNeeds(op)
	}
	args, kinds := d.m.Operands(id)
	for i, kind := range kinds {
		if kind != grammar.KindIdRef && d.mayAddNeeds(kind, args[i]) {
			d.operandNeeds(id, kind, args[i])
		}
	}
}

func (d *Deriver) hasSeen(op grammar.Op) bool { return d.noted.Opcodes.Has(op) }

// mayAddNeeds reports whether an operand that is no plain id may need something.
func (d *Deriver) mayAddNeeds(kind grammar.Kind, word ir.Word) bool {
	return kind != grammar.KindLiteralInteger && !d.noted.Enumerants.Has(kind, uint32(word))
}

// isInertDecoration reports whether a decoration is a common one that tells nothing new.
func (d *Deriver) isInertDecoration(id ir.ID) bool {
	const inert uint64 = 1<<grammar.DecorationLocation | 1<<grammar.DecorationBinding | 1<<grammar.DecorationDescriptorSet |
		1<<grammar.DecorationOffset | 1<<grammar.DecorationArrayStride | 1<<grammar.DecorationMatrixStride | 1<<grammar.DecorationColMajor |
		1<<grammar.DecorationRelaxedPrecision
	op := d.m.Op(id)
	return (op == grammar.OpDecorate || op == grammar.OpMemberDecorate) &&
		(inert&d.noted.Enumerants[grammar.KindDecoration])>>d.m.Arg(id, 1+int(op-grammar.OpDecorate))&1 != 0
}

func (d *Deriver) opcodeNeeds(op grammar.Op) {
	d.noted.Opcodes.Add(op)
	if info := op.Info(); len(info.Capabilities)+len(info.Extensions) > 0 {
		d.require(&info.Needs)
	} else if info.Name == "" {
		d.unknown = true
	}
}

func (d *Deriver) operandNeeds(id ir.ID, kind grammar.Kind, word ir.Word) {
	switch kind {
	case grammar.KindLiteralInteger, grammar.KindLiteralString, grammar.KindLiteralContextDependentNumber:
	case grammar.KindLiteralExtInstInteger:
		d.extended(id, grammar.ExtOp(word))
	case grammar.KindLiteralSpecConstantOpInteger:
		d.opcodeNeeds(grammar.Op(word))
	case grammar.KindBuiltIn:
		d.builtIns = append(d.builtIns, id)
	case grammar.KindIdScope:
		scope, known := d.constant(word)
		isDevice := !known || grammar.Scope(scope) == grammar.ScopeDevice
		d.deviceScope = d.deviceScope || isDevice && d.m.Op(id) != grammar.OpReadClockKHR
		d.enumerantNeeds(grammar.KindScope, scope)
	case grammar.KindIdMemorySemantics:
		// A barrier for all memory names atomic counters even where there can be none.
		semantics, _ := d.constant(word)
		d.enumerantNeeds(grammar.KindMemorySemantics, semantics&^uint32(grammar.MemorySemanticsAtomicCounterMemory))
	case grammar.KindGroupOperation:
		d.groupOperation(id, grammar.GroupOperation(word))
	default:
		d.noted.Enumerants.Add(kind, uint32(word))
		d.enumerantNeeds(kind, uint32(word))
	}
}

func (d *Deriver) enumerantNeeds(kind grammar.Kind, value uint32) {
	if kind.Info().Category != grammar.CategoryBitEnum {
		if e := kind.Enumerant(value); e != nil {
			d.require(&e.Needs)
		}
		return
	}
	for ; value != 0; value &= value - 1 {
		if e := kind.Enumerant(value & -value); e != nil {
			d.require(&e.Needs)
		}
	}
}

// constant returns the value of an integer constant, or zero.
func (d *Deriver) constant(id ir.ID) (value uint32, known bool) {
	bits, known := d.m.ConstBits(id)
	return uint32(bits), known
}

func (d *Deriver) annotation(id ir.ID) {
	m := d.m
	d.grammarNeeds(id)
	target := m.Target(id)
	switch m.Op(id) {
	case grammar.OpDecorate:
		switch grammar.Decoration(m.Arg(id, 1)) {
		case grammar.DecorationNonUniform:
			d.flags[target] |= nonUniform
		case grammar.DecorationBlockMatchTextureQCOM:
			d.need(grammar.CapabilityTextureBlockMatchQCOM)
		case grammar.DecorationBlock:
			d.flags[target] |= block
		case grammar.DecorationBufferBlock:
			d.flags[target] |= bufferBlock
		}
	case grammar.OpMemberDecorate:
		if grammar.Decoration(m.Arg(id, 2)) == grammar.DecorationBuiltIn && m.Op(m.Arg(id, 0)) == grammar.OpTypeStruct {
			d.properties[target].gives |= toBuiltIns
		}
	case grammar.OpGroupDecorate, grammar.OpGroupMemberDecorate:
		d.flags[target] |= used // so a built-in that the group names counts
		for _, member := range m.Refs(id) {
			d.flags[member] |= d.flags[target]
		}
	}
}
