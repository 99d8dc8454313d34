package golang

import (
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// table is a constant array that grows while the module is compiled. It holds the elements of
// several slices, which then differ only in their windows, so that a shader can choose between them.
type table struct {
	*compiler
	root     *root
	elem     *typ
	elements []ir.ID
}

func (c *compiler) newTable(name string, elem *typ, readOnly string) *table {
	array := c.types.derive(typ{kind: kindArray, elem: elem, length: ir.MaxOperands})
	r := c.newRoot(root{name: name, class: grammar.StorageClassPrivate, t: array, readOnly: readOnly, isCopy: true})
	t := &table{compiler: c, root: r, elem: elem}
	if elem.id != 0 {
		array.id, r.id, c.tables = c.m.Reserve(), c.m.Reserve(), append(c.tables, t)
	}
	return t
}

// add appends constants, and returns the index of the first.
func (t *table) add(count int, element func(i int) ir.ID, pos span) (offset int) {
	if offset = len(t.elements); offset+count > ir.MaxOperands {
		t.fail(pos, "the table for %s would have more than the %d elements that SPIR-V allows; use a buffer", t.root.name, ir.MaxOperands)
	}
	for i := range count {
		t.elements = append(t.elements, element(i))
	}
	return offset
}

// define adds the table's variable to the module.
func (t *table) define() {
	m, r := t.m, t.root
	if len(t.elements) == 0 { // which SPIR-V has no array for
		t.elements = []ir.ID{t.zero(t.elem).id}
	}
	array := m.Intern(grammar.OpTypeArray, 0, t.elem.id, m.ConstUint(uint32(len(t.elements))))
	m.Define(r.id, grammar.OpVariable, m.Pointer(r.class, array), ir.Word(r.class), m.Intern(grammar.OpConstantComposite, array, t.elements...))
	m.Sections[ir.Globals] = append(m.Sections[ir.Globals], r.id)
	m.Name(r.id, r.name)
	t.describeGlobal(r)
}
