package bindings

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/inspect/reflection"
	"github.com/goshade/goshade/internal/spv/layout"
)

// goType is a Go type that has the layout of a shader's.
type goType struct {
	text string
	layout.Extent
}

func arrayOf(length uint64, element goType) goType {
	return goType{"[" + strconv.FormatUint(length, 10) + "]" + element.text, layout.Extent{Size: length * element.Size, Align: element.Align}}
}

// field is a field of a generated struct.
type field struct {
	name    string
	offset  uint64
	typ     goType
	comment string
}

type structKey struct {
	t    *reflection.Type
	size uint64
}

// printable makes a name from a module safe to put in a comment.
func printable(name string) string { return strings.Trim(strconv.Quote(name), `"`) }

func (g *generator) typeOf(t *reflection.Type) goType {
	switch t.Kind {
	case reflection.Int, reflection.Uint, reflection.Float, reflection.Pointer:
		name := "uint"
		if t.Kind == reflection.Int {
			name = "int"
		} else if t.Kind == reflection.Float && t.Size >= 4 { // the narrower ones are given as their bits
			name = "float"
		}
		return goType{name + strconv.FormatUint(8*t.Size, 10), layout.Extent{Size: t.Size, Align: max(t.Size, 1)}}
	case reflection.Vector:
		return arrayOf(t.Len.Value, g.typeOf(t.Elem))
	case reflection.Matrix:
		return g.matrix(t)
	case reflection.Array:
		return arrayOf(t.Len.Value, g.element(t))
	case reflection.Struct:
		return g.structure(t, 0)
	}
	g.failf("a block holds the type %s, which has no layout", t.Name)
	return goType{"struct{}", layout.Extent{Align: 1}}
}

// element returns a type whose size is the array's stride.
func (g *generator) element(array *reflection.Type) goType {
	stride := uint64(array.Stride)
	if array.Elem.Kind == reflection.Struct && stride > 0 {
		return g.structure(array.Elem, stride)
	}
	plain := g.typeOf(array.Elem)
	if stride == 0 || plain.Size == stride { // vertex inputs have no stride
		return plain
	}
	doc := fmt.Sprintf("is a %s, padded to an array's stride of %d bytes", printable(array.Elem.Name), stride)
	return g.declareStruct("Padded"+exported(array.Elem.Name, "Value"), doc, []field{{name: "V", typ: plain}}, stride)
}

// matrix returns an array of columns if that has the matrix's layout, and otherwise a type that converts from one.
func (g *generator) matrix(t *reflection.Type) goType {
	number, columns, rows := g.typeOf(t.Elem.Elem), t.Len.Value, t.Elem.Len.Value
	plain := arrayOf(columns, arrayOf(rows, number))
	if t.Stride == 0 || !t.RowMajor && uint64(t.Stride) == rows*number.Size {
		return plain
	}
	wanted, vectors, what, cell := exported(t.Name, "Matrix"), columns, "columns", "m[column][row]"
	if t.RowMajor {
		wanted, vectors, what, cell = "RowMajor"+wanted, rows, "rows", "m[row][column]"
	}
	stored := arrayOf(vectors, arrayOf(uint64(t.Stride)/number.Size, number))
	name, isNew := g.declare(wanted, stored.text)
	if isNew {
		g.printf(`
// %[1]s is a %[2]s whose %[3]s are %[4]d bytes apart.
type %[1]s %[5]s

// Set stores a matrix that is given as its columns.
func (m *%[1]s) Set(columns %[6]s) {
	for column := range columns {
		for row, value := range columns[column] {
			%[7]s = value
		}
	}
}

// Columns returns the matrix as its columns.
func (m *%[1]s) Columns() (columns %[6]s) {
	for column := range columns {
		for row := range columns[column] {
			columns[column][row] = %[7]s
		}
	}
	return columns
}
`, name, t.Name, what, t.Stride, stored.text, plain.text, cell)
	}
	return goType{name, stored.Extent}
}

// declare returns the name of a type, which is new unless one has asked for that name with that definition.
func (g *generator) declare(wanted, definition string) (name string, isNew bool) {
	key := g.prefix + wanted + " " + definition
	if isNew = g.declared[key] == ""; isNew {
		g.declared[key] = g.names.claim(g.prefix + wanted)
	}
	return g.declared[key], isNew
}

// structure returns a struct, padded to size unless that is zero.
func (g *generator) structure(t *reflection.Type, size uint64) goType {
	key := structKey{t, size}
	if _, known := g.structs[key]; !known {
		fields := g.appendMembers(nil, "", t.Members, 0, cmp.Or(size, unbounded))
		g.structs[key] = g.declareStruct(exported(t.Name, "Struct"), "has the layout of the struct "+printable(t.Name), fields, size)
	}
	return g.structs[key]
}

const unbounded = 1 << 62

// appendMembers appends the fields for the members of a struct that lies from one offset up to another.
func (g *generator) appendMembers(fields []field, prefix string, members []reflection.Member, start, end uint64) []field {
	members = slices.Clone(members)
	for i := range members {
		members[i].Name = exported(members[i].Name, "Member"+strconv.Itoa(i))
	}
	slices.SortStableFunc(members, func(a, b reflection.Member) int { return cmp.Compare(a.Offset.Value, b.Offset.Value) })
	for i, member := range members {
		limit := end
		if i+1 < len(members) {
			limit = start + uint64(members[i+1].Offset.Value)
		}
		fields = g.appendField(fields, prefix+member.Name, member.Type, start+uint64(member.Offset.Value), limit)
	}
	return fields
}

// appendField appends a member. In the scalar layout, the next one may lie in padding that Go
// counts as part of a struct; that struct's members then become fields themselves.
func (g *generator) appendField(fields []field, name string, t *reflection.Type, offset, limit uint64) []field {
	typ, comment := g.typeOf(t), printable(t.Name)
	switch last := t.Len.Value - 1; {
	case offset+typ.Size <= limit:
	case t.Kind == reflection.Struct:
		return g.appendMembers(fields, name, t.Members, offset, limit)
	case t.Kind == reflection.Array:
		fields = append(fields, field{name, offset, arrayOf(last, g.element(t)), comment + " but for its last element, which follows"})
		return g.appendField(fields, name+"Last", t.Elem, offset+last*uint64(t.Stride), limit)
	}
	if t.Len.Specialized {
		comment += ", " + byDefault(t.Len)
	}
	return append(fields, field{name, offset, typ, comment})
}

// declareStruct declares a struct with the padding that puts each field at its offset, and the checks of that.
func (g *generator) declareStruct(wanted, doc string, fields []field, size uint64) goType {
	var body strings.Builder
	extent, names := layout.Extent{Align: 1}, scope{"Bytes": 1}
	padTo := func(offset, align uint64) {
		if offset < extent.Size || offset%align != 0 {
			g.failf("Go cannot lay out %s: the offset %d is misaligned, or inside what precedes it", wanted, offset)
		} else if offset > extent.Size {
			fmt.Fprintf(&body, "_ [%d]byte\n", offset-extent.Size)
		}
		extent = layout.Extent{Size: offset, Align: max(extent.Align, align)}
	}
	for i, f := range fields {
		padTo(f.offset, f.typ.Align)
		fields[i].name, extent.Size = names.claim(f.name), extent.Size+f.typ.Size
		fmt.Fprintf(&body, "%s %s%s\n", fields[i].name, f.typ.text, strings.TrimSuffix(" // "+f.comment, " // "))
	}
	padTo(cmp.Or(size, layout.RoundUp(extent.Size, extent.Align)), extent.Align)
	name, isNew := g.declare(wanted, doc+body.String())
	if isNew {
		g.printf("\n// %s %s.\ntype %[1]s struct {\n%[3]s}\n", name, doc, &body)
		fmt.Fprintf(&g.checks, "_ = equal[unsafe.Sizeof(%s{})-%d]\n", name, extent.Size)
		for _, f := range fields {
			fmt.Fprintf(&g.checks, "_ = equal[unsafe.Offsetof(%s{}.%s)-%d]\n", name, f.name, f.offset)
		}
	}
	return goType{name, extent}
}
