package bindings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/inspect/reflection"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/layout"
)

// attribute is one location of a vertex.
type attribute struct {
	location, offset, count uint64
	number                  *analysis.Type
}

// vertexLayout declares a struct that holds a vertex shader's inputs in the order of their
// locations, and the attributes that describe it to Vulkan.
func (g *generator) vertexLayout(prefix string, inputs []reflection.Variable) {
	inputs = slices.DeleteFunc(slices.Clone(inputs), func(v reflection.Variable) bool { return !v.Location.Set })
	if len(inputs) == 0 {
		return
	}
	slices.SortStableFunc(inputs, func(a, b reflection.Variable) int {
		return cmp.Or(cmp.Compare(a.Location.Value, b.Location.Value), cmp.Compare(a.Component.Value, b.Component.Value))
	})
	var (
		fields     []field
		attributes []attribute
		end, next  uint64 // the first free byte and location
	)
	for _, v := range inputs {
		typ, location := g.typeOf(v.Type), uint64(v.Location.Value)
		vectors, each := splitLocations(v.Type)
		skipped := uint64(v.Component.Value) * 4 / max(each.number.Declared.Size, 4) // in numbers
		each.location, each.offset, each.count = location, layout.RoundUp(end, typ.Align), each.count+skipped
		if last := len(attributes) - 1; last >= 0 && attributes[last].location == location { // it shares the location
			each.offset, attributes, next = attributes[last].offset, attributes[:last], location
		}
		if location < next || vectors > maxAttributes || vectors > 1 && skipped > 0 || each.count > 4 || each.number.Kind == analysis.Struct {
			g.failf("the input %s cannot be described as vertex attributes", v.Name)
			return
		}
		fields = append(fields, field{nameOf(v), each.offset + skipped*each.number.Declared.Size, typ, g.typeName(v.Type)})
		for range vectors {
			attributes = append(attributes, each)
			size := each.count * each.number.Declared.Size
			each.location, each.offset = each.location+(size+15)/16, each.offset+size
		}
		end, next = each.offset, each.location
	}
	vertex := g.declareStruct(strings.TrimPrefix(prefix, g.prefix)+"Vertex", "holds one vertex, with its inputs interleaved", fields, 0)
	vertex.text = g.ownName(vertex.text)
	g.printf("\n// %[1]s is the size of a %[2]s in bytes.\nconst %[1]s = %[3]d\n", g.names.claim(vertex.text+"Stride"), vertex.text, vertex.Size)
	g.printf("\n// %[1]s describes a %[2]s. Format is a VkFormat.\nvar %[1]s = []struct{ Location, Format, Offset uint32 }{\n",
		g.names.claim(vertex.text+"Attributes"), vertex.text)
	for _, a := range attributes {
		number, name := a.format()
		g.printf("{Location: %d, Format: %d, Offset: %d}, // %s\n", a.location, number, a.offset, name)
	}
	g.printf("}\n")
}

// maxAttributes is far above what any device has.
const maxAttributes = 1 << 12

// splitLocations returns how many scalars or vectors a type has, and the form of each.
func splitLocations(t *analysis.Type) (vectors uint64, each attribute) {
	for vectors = 1; t.Kind == analysis.Array || t.Kind == analysis.Matrix; t = t.Elem {
		vectors = min(vectors*t.Declared.Length.Value, maxAttributes+1)
	}
	if t.Kind == analysis.Vector {
		return vectors, attribute{count: t.Declared.Length.Value, number: t.Elem}
	}
	return vectors, attribute{count: 1, number: t}
}

// unsignedFormats gives the VkFormat of one to four unsigned components, by their size in
// bytes. The signed format follows each, and then the floating-point one.
var unsignedFormats = [...][4]int{1: {13, 20, 27, 41}, 2: {74, 81, 88, 95}, 4: {98, 101, 104, 107}, 8: {110, 113, 116, 119}}

func (a attribute) format() (number int, name string) {
	number, suffix := unsignedFormats[a.number.Declared.Size][a.count-1], "_UINT"
	switch scalar := a.number.Scalar; {
	case scalar.IsSigned():
		number, suffix = number+1, "_SINT"
	case scalar.IsFloat():
		number, suffix = number+2, "_SFLOAT"
	}
	name = "VK_FORMAT_"
	for _, channel := range "RGBA"[:a.count] {
		name += fmt.Sprintf("%c%d", channel, 8*a.number.Declared.Size)
	}
	return number, name + suffix
}
