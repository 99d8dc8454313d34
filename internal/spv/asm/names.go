package asm

import (
	"encoding/binary"
	"math/bits"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// maxName keeps the text in proportion to the module: the name of a type holds those of its parts.
const maxName = 256

// names spells each ID, with its "%".
type names struct {
	m       *ir.Module
	numbers []uint32
	spans   []span // by ID; empty where the number serves
	arena   []byte
	suffix  map[string]int // for each name in use, the next suffix to try
}

type span struct{ start, end uint32 }

func (n *names) appendRef(out []byte, id ir.ID) []byte { return n.appendName(append(out, '%'), id) }

func (n *names) appendName(out []byte, id ir.ID) []byte {
	if int(id) < len(n.spans) && n.spans[id].end != 0 {
		return append(out, n.arena[n.spans[id].start:n.spans[id].end]...)
	}
	if int(id) < len(n.numbers) && (n.numbers[id] != 0 || n.isZero(id)) {
		return appendDecimal(out, n.numbers[id])
	}
	return appendDecimal(append(out, "undefined_"...), uint32(id))
}

// isZero reports whether an ID that has no number stands for the id 0, which a damaged binary can use.
func (n *names) isZero(id ir.ID) bool {
	_, decoded := n.m.DecodedBound()
	return id == 0 || decoded && n.m.Op(id) == ir.OpPending
}

// appendDecimal works out eight digits side by side, in the bytes of one word. Most of a
// disassembly is ids, and strconv took a third of its time.
func appendDecimal(out []byte, value uint32) []byte {
	if value >= 1e8 {
		return strconv.AppendUint(out, uint64(value), 10)
	}
	fours := uint64(value/1e4) | uint64(value%1e4)<<32
	high := fours * 10486 >> 20 & 0x7f0000007f // divides each by 100
	pairs := high | (fours-100*high)<<16
	high = pairs * 103 >> 10 & 0x000f000f000f000f // divides each by 10
	digits := high | (pairs-10*high)<<8
	zeros := min(bits.TrailingZeros64(digits)/8, 7)
	return binary.LittleEndian.AppendUint64(out, (digits+eachByte*'0')>>(8*zeros))[:len(out)+8-zeros]
}

// befriend names what has a debug name, built-ins, types and constants, as spirv-dis does.
func (n *names) befriend() {
	m := n.m
	n.spans, n.suffix = make([]span, m.Len()), make(map[string]int, len(m.Sections[ir.Names]))
	var name []byte
	for _, id := range m.Sections[ir.Names] {
		if m.Op(id) == grammar.OpName {
			name = appendText(name[:0], m.Args(id)[min(1, len(m.Args(id))):])
			n.assign(m.Arg(id, 0), name[:min(len(name), maxName)])
		}
	}
	for _, id := range m.Sections[ir.Annotations] {
		if m.Op(id) == grammar.OpDecorate && grammar.Decoration(m.Arg(id, 1)) == grammar.DecorationBuiltIn {
			if builtIn := builtInName(grammar.BuiltIn(m.Arg(id, 2))); builtIn != "" {
				n.assign(m.Arg(id, 0), append(name[:0], builtIn...))
			}
		}
	}
	for _, id := range m.Sections[ir.Globals] {
		if name = n.describe(name[:0], id); len(name) > 0 && len(name) <= maxName {
			n.assign(id, name)
		}
	}
}

// assign gives the ID a valid and unique name like the wanted one, unless it has one.
func (n *names) assign(id ir.ID, name []byte) {
	if int(id) >= len(n.spans) || n.spans[id].end != 0 {
		return
	}
	for i, c := range name {
		if !isNameByte(c) {
			name[i] = '_'
		}
	}
	if _, err := parseInteger(name, word32); err == nil || len(name) == 0 {
		name = append(name, '_') // or it could be taken for another's number
	}
	if next, used := n.suffix[string(name)]; used {
		base := string(name)
		for used {
			name = strconv.AppendInt(append(name[:len(base)], '_'), int64(next), 10)
			next++
			_, used = n.suffix[string(name)]
		}
		n.suffix[base] = next
	}
	n.suffix[string(name)] = 0
	start := len(n.arena)
	n.arena = append(n.arena, name...)
	n.spans[id] = span{uint32(start), uint32(len(n.arena))}
}

// namePatterns name types and constants. A digit stands for that operand, and "#" for the id.
var namePatterns = [...]struct {
	op      grammar.Op
	pattern string
}{
	{grammar.OpTypePointer, "_ptr_0_1"},
	{grammar.OpTypeVector, "v10"},
	{grammar.OpTypeMatrix, "mat10"},
	{grammar.OpTypeArray, "_arr_0_1"},
	{grammar.OpTypeRuntimeArray, "_runtimearr_0"},
	{grammar.OpTypeNodePayloadArrayAMDX, "_payloadarr_0"},
	{grammar.OpTypeStruct, "_struct_#"},
	{grammar.OpTypeUntypedPointerKHR, "_ptr_0"},
	{grammar.OpTypeVoid, "void"},
	{grammar.OpTypeBool, "bool"},
	{grammar.OpTypeOpaque, "Opaque_0"},
	{grammar.OpTypePipe, "Pipe0"},
	{grammar.OpTypeEvent, "Event"},
	{grammar.OpTypeDeviceEvent, "DeviceEvent"},
	{grammar.OpTypeReserveId, "ReserveId"},
	{grammar.OpTypeQueue, "Queue"},
	{grammar.OpTypePipeStorage, "PipeStorage"},
	{grammar.OpTypeNamedBarrier, "NamedBarrier"},
	{grammar.OpConstantTrue, "true"},
	{grammar.OpConstantFalse, "false"},
}

// describe appends a name that says what a type or a constant is, if there is one.
func (n *names) describe(out []byte, id ir.ID) []byte {
	m := n.m
	switch op := m.Op(id); op {
	case grammar.OpTypeInt:
		return appendIntName(out, uint32(m.Arg(id, 0)), m.Arg(id, 1) != 0)
	case grammar.OpTypeFloat:
		_, name := declaredNumber(op, m.Args(id))
		return append(out, name...)
	case grammar.OpConstant:
		out = append(n.appendName(out, m.Type(id)), '_')
		out = appendLiteral(out, n.numberOf(m.Type(id)), m.Args(id))
		for i, c := range out {
			if c == '-' {
				out[i] = 'n'
			}
		}
		return out
	}
	for _, row := range namePatterns {
		if row.op == m.Op(id) {
			return n.expand(out, row.pattern, id)
		}
	}
	return out
}

func (n *names) expand(out []byte, pattern string, id ir.ID) []byte {
	args, kinds := n.m.Args(id), n.m.Kinds(id)
	for _, c := range []byte(pattern) {
		switch at := int(c - '0'); {
		case c == '#':
			out = n.appendName(out, id)
		case !isDigit(c) || at >= len(args):
			out = append(out, c)
		case kinds[at].IsID():
			out = n.appendName(out, args[at])
		case kinds[at] == grammar.KindLiteralString:
			out = appendText(out, args[at:])
		default:
			out = append(out, kinds[at].Format(uint32(args[at]))...)
		}
	}
	return out
}

func (n *names) numberOf(typ ir.ID) numberType {
	if int(typ) >= n.m.Len() {
		return numberType{}
	}
	number, _ := declaredNumber(n.m.Op(typ), n.m.Args(typ))
	return number
}

func appendIntName(out []byte, width uint32, signed bool) []byte {
	if !signed {
		out = append(out, 'u')
	}
	for i, name := range [...]string{"char", "short", "int", "long"} {
		if width == 8<<i {
			return append(out, name...)
		}
	}
	if signed {
		out = append(out, 'i')
	}
	return appendDecimal(out, width)
}

// builtInName returns GLSL's or OpenCL's name for the built-ins of SPIR-V 1.0, and "" for most later ones.
func builtInName(b grammar.BuiltIn) string {
	switch name := b.String(); {
	case b >= grammar.BuiltInWorkDim && b <= grammar.BuiltInSubgroupLocalInvocationId:
		return name
	case b <= grammar.BuiltInInstanceIndex || b == grammar.BuiltInBaseInstance:
		return "gl_" + strings.Replace(strings.Replace(name, "Id", "ID", 1), "group", "Group", 1)
	case b >= grammar.BuiltInSubgroupEqMask && b <= grammar.BuiltInSubgroupLtMask:
		return name + "KHR"
	}
	return ""
}

// appendText appends the bytes of the literal string at the start of words.
func appendText(out []byte, words []ir.Word) []byte {
	for _, word := range words {
		for range 4 {
			if byte(word) == 0 {
				return out
			}
			out = append(out, byte(word))
			word >>= 8
		}
	}
	return out
}
