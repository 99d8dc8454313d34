package bindings

import (
	"fmt"

	"github.com/goshade/goshade/internal/spv/analysis"
)

// block declares the struct for a buffer, and the method that gives its bytes.
func (g *generator) block(wanted string, t *analysis.Type) {
	members, doc := t.Members, "has the layout of the block "+printable(t.StructName)
	var tail *analysis.Member
	var element goType
	if last := len(members) - 1; last >= 0 && members[last].Type.Kind == analysis.Array && members[last].Type.Declared.Length.Value == 0 {
		members, tail = members[:last], &members[last]
		element = g.element(tail.Type)
		doc += fmt.Sprintf(" up to byte %d,\n// where its runtime array of %s starts", tail.DeclaredOffset.Value, element.text)
	}
	name := g.declareStruct(wanted, doc, g.appendMembers(nil, "", members, 0, unbounded), 0).text
	if method := name + ".Bytes"; g.names.claim(method) != method {
		return // several variables have this block
	}
	if tail == nil {
		g.printf(fixedBlock, name)
		return
	}
	array := name + exported(tail.Name, "Array")
	g.printf(growingBlock, name, element.text, g.names.claim(array+"Offset"), tail.DeclaredOffset.Value,
		g.names.claim(array+"Stride"), element.Size, g.names.claim(name+"Size"))
}

const fixedBlock = `
// Bytes returns the block's own memory, to upload from or to read back into.
func (b *%s) Bytes() []byte { return unsafe.Slice((*byte)(unsafe.Pointer(b)), unsafe.Sizeof(*b)) }
`

const growingBlock = `
// Where the runtime array of %[1]s starts, and how far apart its elements are, in bytes.
const (
	%[3]s = %[4]d
	%[5]s = %[6]d
)

// %[7]s returns the size in bytes of a buffer whose runtime array has n elements.
func %[7]s(n int) int { return %[3]s + n*%[5]s }

// Bytes returns the contents of a buffer that holds b and those elements.
func (b *%[1]s) Bytes(elements []%[2]s) []byte {
	data := make([]byte, %[7]s(len(elements)))
	copy(data, unsafe.Slice((*byte)(unsafe.Pointer(b)), unsafe.Sizeof(*b)))
	if array := data[%[3]s:]; len(array) > 0 {
		copy(array, unsafe.Slice((*byte)(unsafe.Pointer(&elements[0])), len(array)))
	}
	return data
}
`
