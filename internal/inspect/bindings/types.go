package bindings

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/inspect/reflection"
	"github.com/goshade/goshade/internal/spv/analysis"
	"github.com/goshade/goshade/internal/spv/eval"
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
	t    *analysis.Type
	size uint64
}

// printable makes a name from a module safe to put in a comment.
func printable(name string) string { return strings.Trim(strconv.Quote(name), `"`) }

func (g *generator) typeName(t *analysis.Type) string {
	return printable(reflection.TypeName(g.module, t))
}

func (g *generator) typeOf(t *analysis.Type) goType {
	switch t.Kind {
	case analysis.Number, analysis.Pointer:
		if t.Scalar == eval.Bool {
			break
		}
		name := "uint"
		if t.Scalar.IsSigned() {
			name = "int"
		} else if t.Scalar.IsFloat() && t.Declared.Size >= 4 { // the narrower ones are given as their bits
			name = "float"
		}
		return goType{name + strconv.FormatUint(8*t.Declared.Size, 10), layout.Extent{Size: t.Declared.Size, Align: max(t.Declared.Size, 1)}}
	case analysis.Vector:
		return arrayOf(t.Declared.Length.Value, g.typeOf(t.Elem))
	case analysis.Matrix:
		return g.matrix(t)
	case analysis.Array:
		return arrayOf(t.Declared.Length.Value, g.element(t))
	case analysis.Struct:
		return g.structure(t, 0)
	}
	g.failf("a block holds the type %s, which has no layout", g.typeName(t))
	return goType{"struct{}", layout.Extent{Align: 1}}
}

// element returns a type whose size is the array's stride.
func (g *generator) element(array *analysis.Type) goType {
	stride := uint64(array.Declared.Stride)
	if array.Elem.Kind == analysis.Struct && stride > 0 {
		return g.structure(array.Elem, stride)
	}
	plain := g.typeOf(array.Elem)
	if stride == 0 || plain.Size == stride { // vertex inputs have no stride
		return plain
	}
	doc := fmt.Sprintf("is a %s, padded to an array's stride of %d bytes", g.typeName(array.Elem), stride)
	return g.declareStruct("Padded"+exported(reflection.TypeName(g.module, array.Elem), "Value"), doc, []field{{name: "V", typ: plain}}, stride)
}

// matrix returns an array of columns if that has the matrix's layout, and otherwise a type that converts from one.
func (g *generator) matrix(t *analysis.Type) goType {
	number, columns, rows := g.typeOf(t.Elem.Elem), t.Declared.Length.Value, t.Elem.Declared.Length.Value
	plain := arrayOf(columns, arrayOf(rows, number))
	if t.Declared.Stride == 0 || !t.Declared.RowMajor && uint64(t.Declared.Stride) == rows*number.Size {
		return plain
	}
	wanted, vectors, what, cell := exported(g.typeName(t), "Matrix"), columns, "columns", "m[column][row]"
	if t.Declared.RowMajor {
		wanted, vectors, what, cell = "RowMajor"+wanted, rows, "rows", "m[row][column]"
	}
	stored := arrayOf(vectors, arrayOf(uint64(t.Declared.Stride)/number.Size, number))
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
`, name, g.typeName(t), what, t.Declared.Stride, stored.text, plain.text, cell)
		g.markLayout(name)
	}
	return goType{name, stored.Extent}
}

func (g *generator) markLayout(name string) {
	g.printf("\n// ShaderLayout tells goshade's package run to copy the type as it is.\nfunc (%s) ShaderLayout() {}\n", name)
}

// declare returns the name of a type, which is new unless one has asked for that name with that definition.
// A type that an earlier shader declared gets an alias, so that each has all its names.
func (g *generator) declare(wanted, definition string) (name string, isNew bool) {
	key := wanted + " " + definition
	if isNew = g.declared[key] == ""; isNew {
		g.declared[key] = g.names.claim(g.prefix + wanted)
		g.aliases[[2]string{g.prefix, g.declared[key]}] = g.declared[key]
	}
	if name = g.declared[key]; g.ownName(name) == "" {
		alias := g.names.claim(g.prefix + wanted)
		g.aliases[[2]string{g.prefix, name}] = alias
		g.printf("\n// %s is the same type in another shader.\ntype %[1]s = %[2]s\n", alias, name)
	}
	return name, isNew
}

// ownName returns what the shader in hand calls a declared type.
func (g *generator) ownName(name string) string { return g.aliases[[2]string{g.prefix, name}] }

// structure returns a struct, padded to size unless that is zero.
func (g *generator) structure(t *analysis.Type, size uint64) goType {
	key := structKey{t, size}
	if _, known := g.structs[key]; !known {
		fields := g.appendMembers(nil, "", t.Members, 0, cmp.Or(size, unbounded))
		g.structs[key] = g.declareStruct(exported(t.StructName, "Struct"), "has the layout of the struct "+printable(t.StructName), fields, size)
	}
	return g.structs[key]
}

const unbounded = 1 << 62

// appendMembers appends the fields for the members of a struct that lies from one offset up to another.
func (g *generator) appendMembers(fields []field, prefix string, members []analysis.Member, start, end uint64) []field {
	members = slices.Clone(members)
	for i := range members {
		members[i].Name = exported(members[i].Name, "Member"+strconv.Itoa(i))
	}
	slices.SortStableFunc(members, func(a, b analysis.Member) int { return cmp.Compare(a.DeclaredOffset.Value, b.DeclaredOffset.Value) })
	for i, member := range members {
		limit := end
		if i+1 < len(members) {
			limit = start + uint64(members[i+1].DeclaredOffset.Value)
		}
		fields = g.appendField(fields, prefix+member.Name, member.Type, start+uint64(member.DeclaredOffset.Value), limit)
	}
	return fields
}

// appendField appends a member. In the scalar layout, the next one may lie in padding that Go
// counts as part of a struct; that struct's members then become fields themselves.
func (g *generator) appendField(fields []field, name string, t *analysis.Type, offset, limit uint64) []field {
	typ, comment := g.typeOf(t), g.typeName(t)
	switch last := t.Declared.Length.Value - 1; {
	case offset+typ.Size <= limit:
	case t.Kind == analysis.Struct:
		return g.appendMembers(fields, name, t.Members, offset, limit)
	case t.Kind == analysis.Array:
		fields = append(fields, field{name, offset, arrayOf(last, g.element(t)), comment + " but for its last element, which follows"})
		return g.appendField(fields, name+"Last", t.Elem, offset+last*uint64(t.Declared.Stride), limit)
	}
	if t.Declared.Length.Specialized {
		comment += ", " + byDefault(t.Declared.Length)
	}
	return append(fields, field{name, offset, typ, comment})
}

// declareStruct declares a struct with the padding that puts each field at its offset, and the checks of that.
func (g *generator) declareStruct(wanted, doc string, fields []field, size uint64) goType {
	var body strings.Builder
	extent, names := layout.Extent{Align: 1}, scope{"Bytes": 1, "ShaderLayout": 1}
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
		g.markLayout(name)
		fmt.Fprintf(&g.checks, "_ = equal[unsafe.Sizeof(%s{})-%d]\n", name, extent.Size)
		for _, f := range fields {
			fmt.Fprintf(&g.checks, "_ = equal[unsafe.Offsetof(%s{}.%s)-%d]\n", name, f.name, f.offset)
		}
	}
	return goType{name, extent}
}
