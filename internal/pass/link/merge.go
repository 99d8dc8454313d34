package link

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// mergeDuplicates replaces each declaration by the first that equals it.
func (l *linker) mergeDuplicates() {
	m := l.m
	first, forward := map[string][]ir.ID{}, make([]bool, m.Len())
	var key []byte
	for _, section := range [...]ir.Section{ir.Capabilities, ir.Extensions, ir.Imports, ir.MemoryModel, ir.Processes, ir.Globals} {
		m.Sections[section] = slices.DeleteFunc(m.Sections[section], func(id ir.ID) bool {
			if m.ResolveOperands(id); m.Op(id) == grammar.OpTypeForwardPointer {
				forward[m.Arg(id, 0)] = true
			}
			if forward[id] || section == ir.Globals && !l.canMerge(id) {
				return false
			}
			key = l.appendKey(key[:0], id)
			equals := first[string(key)]
			at := slices.IndexFunc(equals, func(original ir.ID) bool { return l.isOneThing(original, id) })
			if at < 0 {
				first[string(key)] = append(equals, id)
				return false
			}
			m.Replace(id, equals[at])
			return true
		})
	}
}

// isOneThing reports whether two equal declarations stand for the same thing. Two variables of one
// unit do not, nor do inputs, outputs or specialization constants with different names.
func (l *linker) isOneThing(a, b ir.ID) bool {
	switch isVariable := l.m.Op(a) == grammar.OpVariable; {
	case isVariable && l.inputs.of(a) == l.inputs.of(b):
		return false
	case isVariable && !l.isNamedPort(a), !isVariable && !l.index.Has(a, grammar.DecorationSpecId):
		return true
	}
	x, y := l.index.Name(a), l.index.Name(b)
	return x == "" || y == "" || strings.EqualFold(x, y) // Go and GLSL capitalize differently
}

// isNamedPort reports whether a variable is an input or an output that is known by its own name, unlike a block or a built-in.
func (l *linker) isNamedPort(id ir.ID) bool {
	m := l.m
	typ := m.Pointee(m.Type(id))
	for m.Op(typ) == grammar.OpTypeArray {
		typ = m.Arg(typ, 0)
	}
	return isPort(m.StorageClass(m.Type(id))) && !l.index.Has(id, grammar.DecorationBuiltIn) && !l.index.Has(typ, grammar.DecorationBlock)
}

// canMerge reports whether two globals with the same operands and decorations are one thing.
func (l *linker) canMerge(id ir.ID) bool {
	switch op := l.m.Op(id); op {
	case grammar.OpVariable: // those that stand for something outside the module
		switch grammar.StorageClass(l.m.Arg(id, 0)) {
		case grammar.StorageClassInput, grammar.StorageClassOutput, grammar.StorageClassPushConstant,
			grammar.StorageClassIncomingRayPayloadKHR, grammar.StorageClassIncomingCallableDataKHR, grammar.StorageClassHitAttributeKHR,
			grammar.StorageClassShaderRecordBufferKHR, grammar.StorageClassTaskPayloadWorkgroupEXT:
			return true
		}
		return l.index.Has(id, grammar.DecorationBinding)
	case grammar.OpSpecConstant, grammar.OpSpecConstantTrue, grammar.OpSpecConstantFalse:
		return l.index.Has(id, grammar.DecorationSpecId)
	default:
		return ir.IsType(op) || ir.IsConstant(op) || ir.IsSpecConstant(op) || op == grammar.OpUndef
	}
}

// appendKey appends all that makes an instruction what it is. Names count only where the host
// sees them through reflection: on the structs of buffers, and on descriptors.
func (l *linker) appendKey(key []byte, id ir.ID) []byte {
	m := l.m
	key = appendWords(key, ir.Word(m.Op(id)), m.Type(id), ir.Word(len(m.Args(id))))
	key = appendWords(key, m.Args(id)...)
	var decorations []string
	named := false
	for d := range l.index.Decorations(id) {
		m.ResolveOperands(d.Inst) // for operands that are constants; the target is not replaced yet
		decorations = append(decorations, string(appendWords(appendWords(nil, ir.Word(d.Kind), ir.Word(d.Member)), d.Params...)))
		named = named || d.Kind == grammar.DecorationOffset || d.Kind == grammar.DecorationBinding
	}
	slices.Sort(decorations)
	for _, decoration := range decorations {
		key = append(appendWords(key, ir.Word(len(decoration))), decoration...)
	}
	if named {
		key = append(key, l.index.Name(id)...)
		for member := range m.Args(id) {
			key = append(append(key, 0), l.index.MemberName(id, member)...)
		}
	}
	return key
}

func appendWords(key []byte, words ...ir.Word) []byte {
	for _, word := range words {
		key = binary.LittleEndian.AppendUint32(key, uint32(word))
	}
	return key
}

// simplifyCopies mends the logical copies between two types that have become one.
func (l *linker) simplifyCopies() {
	m := l.m
	for id := range m.All() {
		if m.Op(id) == grammar.OpCopyLogical && m.Type(id) == m.Type(m.Arg(id, 0)) {
			m.Define(id, grammar.OpCopyObject, m.Type(id), m.Arg(id, 0))
		}
	}
}
