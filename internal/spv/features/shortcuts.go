package features

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// shortcut says how little of an instruction needs a look, once its opcode has been noted and if
// the module has no narrow types.
type shortcut uint8

const (
	noShortcut shortcut = iota
	inert               // nothing
	reads               // the operand that it loads, or takes a part of
	writes              // the pointer and the value
	leads               // the base of the access chain
)

func shortcutOf(op grammar.Op) shortcut {
	switch {
	case int(op) < len(shortcuts) && shortcuts[op] != noShortcut:
		return shortcuts[op]
	case op >= grammar.OpSNegate && op <= grammar.OpBitCount && op != grammar.OpSelect: // OpDot's rule is about a narrow type
		return inert
	}
	return noShortcut
}

var shortcuts = [...]shortcut{
	grammar.OpBranch: inert, grammar.OpBranchConditional: inert, grammar.OpReturn: inert, grammar.OpVectorShuffle: inert,
	grammar.OpLoad: reads, grammar.OpCompositeExtract: reads, grammar.OpStore: writes, grammar.OpAccessChain: leads,
}

// block scans a block's instructions. Most need nothing, and at most name a global variable.
func (d *Deriver) block(list []ir.ID) {
	for _, id := range list {
		op := d.m.Op(id)
		way := shortcutOf(op)
		if way == noShortcut || d.narrow != 0 || !d.hasSeen(op) || way != inert && !d.scanAccess(id, way) {
			d.instruction(id)
		}
	}
}

// scanAccess reports whether an access is to ordinary data, and then notes it.
func (d *Deriver) scanAccess(id ir.ID, way shortcut) bool {
	m := d.m
	source, typ, count := m.Arg(id, 0), m.Type(id), len(m.Args(id))
	var plain bool
	switch way {
	case reads:
		plain = count == 1 && !isPointer(m.Op(typ)) || m.Op(id) == grammar.OpCompositeExtract
	case writes:
		plain = count == 2 && d.flags[m.Arg(id, 1)]&watched == 0
	case leads:
		base := m.Type(source)
		plain = d.properties[base].descriptor == noDescriptor || m.Op(m.Pointee(base)) == grammar.OpTypeStruct
	}
	flags := d.flags[source] & watched
	if !plain || flags&^global != 0 || d.properties[typ].gives != 0 {
		return false
	}
	if flags != 0 {
		d.calls.Use(source)
	}
	return true
}
