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
	if last := len(members) - 1; last >= 0 && members[last].Kind == analysis.Array && members[last].Declared.Length.Value == 0 {
		members, tail = members[:last], &members[last]
		element = g.element(tail.Type)
		doc += fmt.Sprintf(" up to byte %d,\n// where its runtime array of %s starts", tail.DeclaredOffset.Value, element.text)
	}
	name := g.declareStruct(wanted, doc, g.appendMembers(nil, "", members, 0, unbounded), 0).text
	own := g.ownName(name)
	if tail == nil {
		if g.isFirst(name + ".Bytes") {
			g.printf(fixedBlock, name)
		}
		return
	}
	if !g.isFirst(own + ".Size") { // several variables have this block
		return
	}
	array := own + exported(tail.Name, "Array")
	offset, size := g.names.claim(array+"Offset"), g.names.claim(own+"Size")
	g.printf(growingBlock, own, offset, tail.DeclaredOffset.Value, g.names.claim(array+"Stride"), element.Size, size)
	if g.isFirst(name + ".Bytes") {
		g.printf(growingBlockBytes, name, element.text, offset, size)
	}
}

// isFirst reports whether a method or a function has yet to be declared.
func (g *generator) isFirst(name string) bool { return g.names.claim(name) == name }

const fixedBlock = `
// Bytes returns the block's own memory, to upload from or to read back into.
func (b *%s) Bytes() []byte { return unsafe.Slice((*byte)(unsafe.Pointer(b)), unsafe.Sizeof(*b)) }
`

const growingBlock = `
// Where the runtime array of %[1]s starts, and how far apart its elements are, in bytes.
const (
	%[2]s = %[3]d
	%[4]s = %[5]d
)

// %[6]s returns the size in bytes of a buffer whose runtime array has n elements.
func %[6]s(n int) int { return %[2]s + n*%[4]s }
`

const growingBlockBytes = `
// Bytes returns the contents of a buffer that holds b and those elements.
func (b *%[1]s) Bytes(elements []%[2]s) []byte {
	data := make([]byte, %[4]s(len(elements)))
	copy(data, unsafe.Slice((*byte)(unsafe.Pointer(b)), unsafe.Sizeof(*b)))
	if array := data[%[3]s:]; len(array) > 0 {
		copy(array, unsafe.Slice((*byte)(unsafe.Pointer(&elements[0])), len(array)))
	}
	return data
}
`
