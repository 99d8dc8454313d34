package golang

import (
	"go/token"
	"go/types"

	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// A string is data: the offset and the length of its bytes in one table, which holds every string
// constant of the module. So a shader can choose between strings freely, but cannot make a new one.

func (c *compiler) stringTable() *table {
	if c.text == nil {
		c.text = c.newTable("strings", c.basic(types.Uint8), "is a string's text")
	}
	return c.text
}

func (c *compiler) stringConstant(text string, pos span) ir.ID {
	if c.strings[text] == 0 {
		offset := len(c.stringTable().elements)
		c.text.add(len(text), func(i int) ir.ID { return c.m.Const(c.text.elem.id, uint64(text[i])) }, pos)
		c.strings[text] = c.m.Intern(grammar.OpConstantComposite, c.basic(types.String).id, c.m.ConstInt(int32(offset)), c.m.ConstInt(int32(len(text))))
	}
	return c.strings[text]
}

// elementsOf returns what indexing v reaches: the bytes of a string as a slice, or the array that a pointer points to.
func (f *function) elementsOf(v value, pos span) value {
	if v.t.kind != kindString {
		return f.dereference(v, pos)
	}
	id := f.load(v)
	length := build.Part(f.b, id, 1)
	return value{
		t:     f.lookUp(types.NewSlice(types.Typ[types.Uint8])),
		place: f.stringTable().root.whole(), window: &window{build.Part(f.b, id, 0), length, length},
	}
}

// callSupport calls a function of std/support.txt.
func (f *function) callSupport(name string, pos span, args ...value) []value {
	target := f.calleeOf(f.support().Scope().Lookup(name).(*types.Func), nil, pos)
	return f.apply(target, f.arguments(target, args, false, pos), pos)
}

func (f *function) compareStrings(op token.Token, x, y value, pos span) ir.ID {
	return f.operate(op, f.callSupport("compare", pos, x, y)[0].id, f.m.ConstInt(0))
}

// bytesOfString is the conversion []byte(s).
func (f *function) bytesOfString(s value, t *typ, pos span) value {
	text := f.elementsOf(s, pos)
	length, known := f.m.ConstBits(f.length(text))
	if !known || t.elem != text.t.elem {
		f.fail(pos, "converting this string to %s needs allocation; index it, range over it, or copy it to a slice of an array", f.spell(t.source))
	}
	array := f.arrayFromSlice(text, f.arrayOf(t.elem, int64(length), pos), pos)
	return value{t: t, place: f.allocate(array, "a string's bytes", pos).place}
}
