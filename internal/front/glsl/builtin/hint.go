package builtin

import (
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

var (
	expectations   = need{Extensions: extensions{dialect.EXT_expect_assume}}
	clocks         = need{Extensions: extensions{dialect.ARB_shader_clock}}
	clocksEXT      = need{Extensions: extensions{dialect.EXT_shader_clock}}
	realtimeClocks = need{Extensions: extensions{dialect.EXT_shader_realtime_clock}}
)

// hintArea has what serves debugging, timing and optimization.
var hintArea = area{functions: []function{
	{"debugPrintfEXT", "void(string, ...)", once, &need{Extensions: extensions{dialect.EXT_debug_printf}},
		checked{extended{grammar.SetDebugPrintf, 1}, checkPrinted}},
	{"abortEXT", "void(); void(string, ...)", once, &need{Extensions: extensions{dialect.EXT_abort}}, terminating{checked{steps(abort), checkPrinted}}},
	{"assumeEXT", "void(bool)", once, &expectations, op(grammar.OpAssumeTrueKHR)},
	{"expectEXT", "T(T, T)", integers | bools, &expectations, op(grammar.OpExpectKHR)},

	{"clock2x32ARB", "highp uvec2()", once, &clocks, clock(grammar.ScopeSubgroup)},
	{"clockARB", "S()", u64, &clocks, clock(grammar.ScopeSubgroup)},
	{"clock2x32EXT", "highp uvec2()", once, &clocksEXT, clock(grammar.ScopeSubgroup)},
	{"clockEXT", "S()", u64, &clocksEXT, clock(grammar.ScopeSubgroup)},
	{"clockRealtime2x32EXT", "highp uvec2()", once, &realtimeClocks, clock(grammar.ScopeDevice)},
	{"clockRealtimeEXT", "S()", u64, &realtimeClocks, clock(grammar.ScopeDevice)},
}}

type clock grammar.Scope

func (b clock) emit(c *Invocation) ir.ID {
	return c.do(grammar.OpReadClockKHR, c.scope(grammar.Scope(b)))
}

func checkPrinted(in *inspection) {
	for i := 1; i < len(in.Args); i++ {
		typ := in.Args[i].Type
		in.require(!typ.IsOpaque() && !typ.IsArray() && !typ.IsStruct(), i, "%s cannot print an array, a struct or an opaque value", in.Name)
		in.require(typ != types.Void, i, "this argument of %s has no value", in.Name)
	}
}

// abort ends the shader with a message: a struct of the format's bytes and then the values.
func abort(c *Invocation) ir.ID {
	var format string
	if len(c.Args) > 0 {
		format = c.Text(c.Args[0], 0)
	}
	text := ir.AppendText(nil, format)
	length := c.ConstUint(uint32(4 * len(text)))
	bytes, laidOutBytes := c.utf8(length), c.utf8(length)
	c.Decorate(laidOutBytes, grammar.DecorationArrayStride, 1)
	values, members := []ir.Word{c.Add(grammar.OpConstantDataKHR, bytes, text...)}, []ir.Word{laidOutBytes}
	for i := 1; i < len(c.Args); i++ {
		value := c.Args[i]
		if typ := c.Type(value); c.IsBool(typ) {
			word := c.reshape(typ, c.Int(32, false))
			value = c.Emit(grammar.OpSelect, word, value, c.filled(word, 1), c.filled(word, 0))
		} else if c.Width(typ) == 0 || c.Op(typ) == grammar.OpTypeMatrix {
			return c.fail("can report only scalars and vectors")
		}
		values, members = append(values, value), append(members, c.Type(value))
	}
	layout := c.packedStruct(members, 4*len(text))
	members[0] = bytes
	message := c.Emit(grammar.OpCompositeConstruct, c.Add(grammar.OpTypeStruct, 0, members...), values...)
	return c.do(grammar.OpAbortKHR, layout, message)
}

func (c *Invocation) utf8(length ir.ID) ir.ID {
	typ := c.Add(grammar.OpTypeArray, 0, c.Int(8, true), length)
	c.Decorate(typ, grammar.DecorationUTFEncodedKHR)
	return typ
}

// packedStruct returns a struct in the scalar layout, given the size of its first member.
func (c *Invocation) packedStruct(members []ir.Word, offset int) ir.ID {
	typ := c.Add(grammar.OpTypeStruct, 0, members...)
	c.DecorateMember(typ, 0, grammar.DecorationOffset, 0)
	for i, member := range members[1:] {
		size := c.Width(member) / 8
		offset = (offset + size - 1) / size * size
		c.DecorateMember(typ, i+1, grammar.DecorationOffset, ir.Word(offset))
		offset += size * c.Components(member)
	}
	return typ
}
