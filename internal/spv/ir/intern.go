package ir

import (
	"math"
	"math/bits"
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
)

// internTable is an open-addressed set of instructions, compared by content.
type internTable struct {
	ids   []ID // of two that are alike, the first counts
	slots []ID // a power of two of them, at most half in use; or none, until Intern needs them
}

func (t internTable) emptied() internTable { return internTable{t.ids[:0], t.slots[:0]} }

// slot returns where an instruction with this content is, or belongs.
func (m *Module) slot(op grammar.Op, typ ID, args []Word) *ID {
	const golden = 0x9e3779b97f4a7c15
	hash := (uint64(op)<<32 | uint64(typ)) * golden
	for _, word := range args {
		hash = (hash ^ hash>>29 ^ uint64(word)) * golden
	}
	slots := m.interned.slots
	for i := int(hash >> 33); ; i++ {
		slot := &slots[i&(len(slots)-1)]
		if in := &m.insts[*slot]; *slot == 0 || in.op == op && in.typ == typ && slices.Equal(m.Args(*slot), args) {
			return slot
		}
	}
}

func (t *internTable) isFull() bool { return 2*len(t.ids) >= len(t.slots) }

func (m *Module) growInterned() {
	ids := m.interned.ids
	m.interned.slots = Zeroed(m.interned.slots, max(256, 4<<bits.Len(uint(len(ids)))))
	for _, id := range ids {
		if slot := m.slot(m.Op(id), m.Type(id), m.Args(id)); *slot == 0 {
			*slot = id
		}
	}
}

// Intern returns the one instruction with this content, adding it to its section if it is
// new. What will be decorated, and so must stay distinct, is made with Add instead.
func (m *Module) Intern(op grammar.Op, typ ID, args ...Word) ID {
	if m.interned.isFull() {
		m.growInterned()
	}
	slot := m.slot(op, typ, args)
	if *slot == 0 {
		*slot = m.addTo(SectionOf(op), op, typ, args)
		m.interned.ids = append(m.interned.ids, *slot)
	}
	return *slot
}

// Reintern makes Intern find exactly what the module holds now. Call it before building on
// a decoded module, and after removing or changing globals.
func (m *Module) Reintern() {
	m.interned = m.interned.emptied()
	m.imports = slices.DeleteFunc(m.imports, func(set importedSet) bool { return !slices.Contains(m.Sections[Imports], set.id) })
	decorated := make([]bool, 0, 1<<10) // for most modules, on the stack
	decorated = append(decorated, make([]bool, m.Len())...)
	for _, annotation := range m.Sections[Annotations] {
		decorated[m.Target(annotation)] = true
		if op := m.Op(annotation); op == grammar.OpGroupDecorate || op == grammar.OpGroupMemberDecorate {
			for _, target := range m.Refs(annotation) {
				decorated[target] = true
			}
		}
	}
	ids := m.interned.ids
	for _, section := range [...]Section{Capabilities, Extensions, Imports, Sources} {
		ids = append(ids, m.Sections[section]...)
	}
	for _, id := range m.Sections[Globals] {
		if op := m.Op(id); !decorated[id] && (IsConstant(op) || IsType(op) || op == grammar.OpUndef) {
			ids = append(ids, id)
		}
	}
	m.interned.ids = ids
}

// Void returns the void type.
func (m *Module) Void() ID { return m.Intern(grammar.OpTypeVoid, 0) }

// Bool returns the boolean type.
func (m *Module) Bool() ID { return m.Intern(grammar.OpTypeBool, 0) }

// Int returns an integer type.
func (m *Module) Int(width int, signed bool) ID {
	if signed {
		return m.Intern(grammar.OpTypeInt, 0, Word(width), 1)
	}
	return m.Intern(grammar.OpTypeInt, 0, Word(width), 0)
}

// Float returns an IEEE floating-point type.
func (m *Module) Float(width int) ID { return m.Intern(grammar.OpTypeFloat, 0, Word(width)) }

// Vector returns a vector type or, for one component, the component's own type.
func (m *Module) Vector(component ID, count int) ID {
	if count == 1 {
		return component
	}
	return m.Intern(grammar.OpTypeVector, 0, component, Word(count))
}

// Matrix returns a matrix type.
func (m *Module) Matrix(column ID, count int) ID {
	return m.Intern(grammar.OpTypeMatrix, 0, column, Word(count))
}

// Pointer returns a pointer type.
func (m *Module) Pointer(class grammar.StorageClass, pointee ID) ID {
	return m.Intern(grammar.OpTypePointer, 0, Word(class), pointee)
}

// Const returns the scalar constant whose value is the low bits of bits.
func (m *Module) Const(typ ID, bits uint64) ID {
	if m.isNumber(typ) && m.Arg(typ, 0) == 32 {
		return m.Intern(grammar.OpConstant, typ, Word(bits))
	}
	if m.Op(typ) != grammar.OpTypeBool {
		var room [2]Word
		return m.Intern(grammar.OpConstant, typ, m.AppendLiteral(room[:0], typ, bits)...)
	}
	if bits != 0 {
		return m.Intern(grammar.OpConstantTrue, typ)
	}
	return m.Intern(grammar.OpConstantFalse, typ)
}

// AppendLiteral appends the words that encode a number of the given scalar type.
func (m *Module) AppendLiteral(words []Word, typ ID, bits uint64) []Word {
	width := m.Width(typ)
	if width > 32 {
		return append(words, Word(bits), Word(bits>>32))
	}
	if unused := 64 - width; m.IsSigned(typ) {
		return append(words, Word(int64(bits<<unused)>>unused))
	}
	return append(words, Word(bits&(1<<width-1)))
}

// Splat returns the scalar or vector constant with bits in every component.
func (m *Module) Splat(typ ID, bits uint64) ID {
	if m.Op(typ) != grammar.OpTypeVector {
		return m.Const(typ, bits)
	}
	component := m.Const(m.Arg(typ, 0), bits)
	parts := make([]Word, 0, 4)
	for range m.Arg(typ, 1) {
		parts = append(parts, component)
	}
	return m.Intern(grammar.OpConstantComposite, typ, parts...)
}

// AsIndex returns an integer in the form that an access chain takes. A negative constant there is
// invalid even in code that never runs; the unsigned one with its bits is valid, and means the same.
func (m *Module) AsIndex(id ID) ID {
	if m.Op(id) != grammar.OpConstant || m.Arg(id, len(m.Args(id))-1)>>31 == 0 || !m.IsSigned(m.Type(id)) {
		return id
	}
	bits, _ := m.ConstBits(id)
	return m.Const(m.Int(m.Width(m.Type(id)), false), bits)
}

// ConstUint returns a 32-bit unsigned constant.
func (m *Module) ConstUint(v uint32) ID {
	return m.Intern(grammar.OpConstant, m.Int(32, false), Word(v))
}

// ConstInt returns a 32-bit signed constant.
func (m *Module) ConstInt(v int32) ID { return m.Intern(grammar.OpConstant, m.Int(32, true), Word(v)) }

// ConstFloat returns a 32-bit floating-point constant.
func (m *Module) ConstFloat(v float32) ID {
	return m.Intern(grammar.OpConstant, m.Float(32), Word(math.Float32bits(v)))
}

// Null returns the zero value of a type.
func (m *Module) Null(typ ID) ID { return m.Intern(grammar.OpConstantNull, typ) }

// Undef returns an undefined value of a type.
func (m *Module) Undef(typ ID) ID { return m.Intern(grammar.OpUndef, typ) }

// Capability declares a capability, once.
func (m *Module) Capability(c grammar.Capability) { m.Intern(grammar.OpCapability, 0, Word(c)) }

// Declares reports whether the module lists a capability, and not only one that implies it.
func (m *Module) Declares(c grammar.Capability) bool {
	return slices.ContainsFunc(m.Sections[Capabilities], func(id ID) bool { return m.Arg(id, 0) == Word(c) })
}

// Extension declares an extension, once.
func (m *Module) Extension(name string) { m.internText(grammar.OpExtension, name) }

// String returns the OpString with that text.
func (m *Module) String(text string) ID { return m.internText(grammar.OpString, text) }

func (m *Module) internText(op grammar.Op, text string) ID {
	var room [16]Word
	return m.Intern(op, 0, AppendText(room[:0], text)...)
}

// importedSet caches an import, which every extended instruction looks up.
type importedSet struct {
	id   ID
	name string
	set  *grammar.ExtSet
}

// Import returns the import of the named extended set.
func (m *Module) Import(name string) ID {
	for _, imported := range m.imports {
		if imported.name == name {
			return imported.id
		}
	}
	id := m.internText(grammar.OpExtInstImport, name)
	m.imports = append(m.imports, importedSet{id, name, grammar.FindExtSet(name)})
	return id
}

// ExtSet returns the set that id imports, or nil if it is no import of a known set.
func (m *Module) ExtSet(id ID) *grammar.ExtSet {
	for i := range m.imports {
		if m.imports[i].id == id {
			return m.imports[i].set
		}
	}
	if m.Op(id) != grammar.OpExtInstImport {
		return nil
	}
	return grammar.FindExtSet(m.Text(id, 0))
}
