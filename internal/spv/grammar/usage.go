package grammar

// Usage remembers the opcodes and enumerants whose Needs have been dealt with.
type Usage struct {
	Opcodes    OpcodeSet
	Enumerants EnumerantSet
}

// Basic returns what any version allows to a module that has the capability Shader. Starting from
// it, most modules have little left to look up. The caller must not change it.
func Basic() *Usage { return &basic }

// OpcodeSet remembers core opcodes. It forgets those of extensions, and so stays small.
type OpcodeSet [7]uint64

// Add adds an opcode.
func (s *OpcodeSet) Add(op Op) {
	if int(op/64) < len(s) {
		s[op/64] |= 1 << (op % 64)
	}
}

// Has reports whether the opcode has been added, and is remembered.
func (s *OpcodeSet) Has(op Op) bool { return int(op/64) < len(s) && s[op/64]&(1<<(op%64)) != 0 }

// EnumerantSet remembers values of operands that have been dealt with. It forgets
// large values and rare kinds, and so stays small.
type EnumerantSet [KindCapability + 1]uint64

// Add adds a value, or a whole mask.
func (s *EnumerantSet) Add(k Kind, value uint32) {
	if int(k) < len(s) {
		s[k] |= 1 << value
	}
}

// Forget removes the values of a kind, given as a bit for each.
func (s *EnumerantSet) Forget(k Kind, values uint64) { s[k] &^= values }

// Has reports whether the value has been added, and is remembered.
func (s *EnumerantSet) Has(k Kind, value uint32) bool { return int(k) < len(s) && s[k]>>value&1 != 0 }
