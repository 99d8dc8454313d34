package ir

import (
	"slices"

	"github.com/goshade/goshade/internal/base/arena"
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// Reserve returns an ID to refer to now and Define later.
func (m *Module) Reserve() ID {
	m.insts = append(m.insts, instruction{op: OpPending})
	return ID(len(m.insts) - 1)
}

// NewInst makes an instruction that stands nowhere yet; put its ID in a section or a block.
func (m *Module) NewInst(op grammar.Op, typ ID, args ...Word) ID {
	id := m.Reserve()
	m.Define(id, op, typ, args...)
	return id
}

// Add makes an instruction and appends it to the section that its opcode belongs in.
func (m *Module) Add(op grammar.Op, typ ID, args ...Word) ID {
	return m.addTo(SectionOf(op), op, typ, args)
}

func (m *Module) addTo(section Section, op grammar.Op, typ ID, args []Word) ID {
	id := m.Reserve()
	m.Sections[section] = append(m.Sections[section], id)
	m.Define(id, op, typ, args...)
	return id
}

// Define sets an instruction's opcode, type and operands. It keeps its place and position.
// Operands that do not fit the grammar are stored all the same; Malformed finds them.
func (m *Module) Define(id ID, op grammar.Op, typ ID, args ...Word) {
	form := &op.Info().Form
	if op == grammar.OpExtInst && len(args) > 1 {
		form = m.context(op, args).Set.Form(grammar.ExtOp(args[1]))
	}
	first := len(m.words)
	end := first + grammar.FormWords
	if !grammar.Fits(form, args) || end > cap(m.words) || end > cap(m.kinds) {
		m.defineUnusual(id, op, typ, args)
		return
	}
	in := &m.insts[id]
	in.op, in.typ, in.first, in.count = op, typ, uint32(first), uint16(len(args))
	*(*[grammar.FormWords]grammar.Kind)(m.kinds[first:end]) = form.Kinds
	words := (*[grammar.FormWords]Word)(m.words[first:end])
	for i, word := range args { //nolint:staticcheck // there are so few that a call to copy them would cost more
		words[i] = word
	}
	m.words = m.words[:first+len(args)]
	m.kinds = m.kinds[:first+len(args)]
}

func (m *Module) defineUnusual(id ID, op grammar.Op, typ ID, args []Word) {
	kinds := m.store(id, op, typ, args)
	if args = m.Args(id); grammar.Classify(kinds, op, args, m.context(op, args)) != nil {
		m.unchecked = true
	}
}

// DefineRaw is Define for callers that know each word's kind better than the grammar does.
func (m *Module) DefineRaw(id ID, op grammar.Op, typ ID, args []Word, kinds []grammar.Kind) {
	copy(m.store(id, op, typ, args), kinds)
	m.unchecked = true
}

// store sets all of an instruction but its kinds, which it returns.
func (m *Module) store(id ID, op grammar.Op, typ ID, args []Word) []grammar.Kind {
	if len(args) > MaxOperands {
		m.oversized, args = id, args[:MaxOperands]
	}
	first := len(m.words)
	in := &m.insts[id]
	in.op, in.typ, in.first, in.count = op, typ, uint32(first), uint16(len(args))
	m.words = append(arena.Reserve(m.words, len(args)+grammar.FormWords), args...)
	m.kinds = append(arena.Reserve(m.kinds, len(args)+grammar.FormWords), make([]grammar.Kind, len(args))...)
	return m.kinds[first:]
}

// Copy makes an instruction like id of the module from, which may be m. It stands nowhere
// yet, and its type and operands are still from's IDs.
func (m *Module) Copy(from *Module, id ID) ID {
	twin := m.Reserve()
	copy(m.store(twin, from.Op(id), from.Type(id), from.Args(id)), from.Kinds(id))
	m.unchecked = m.unchecked || from.unchecked
	m.insts[twin].pos = from.Pos(id)
	return twin
}

// SetType changes the instruction's result type.
func (m *Module) SetType(id, typ ID) { m.insts[id].typ = typ }

// SetPos records where the instruction came from.
func (m *Module) SetPos(id ID, pos diag.Pos) { m.insts[id].pos = pos }

// AllWellFormed reports whether every instruction fitted the grammar when it was defined,
// so that Malformed need not be asked.
func (m *Module) AllWellFormed() bool { return !m.unchecked }

// Malformed says why the instruction's operands do not fit the grammar, or returns nil.
// Decode refuses such instructions, so only built modules can have them.
func (m *Module) Malformed(id ID) error {
	op, args := m.Op(id), m.Args(id)
	if grammar.Fits(&op.Info().Form, args) {
		return nil
	}
	var room [16]grammar.Kind
	return grammar.Classify(slices.Grow(room[:0], len(args))[:len(args)], op, args, m.context(op, args))
}

func (m *Module) context(op grammar.Op, args []Word) (context grammar.Context) {
	if len(args) == 0 || int(args[0]) >= m.Len() {
		return context
	}
	switch op {
	case grammar.OpSwitch:
		context.CaseWords = (m.Width(m.Type(args[0])) + 31) / 32
	case grammar.OpExtInst, grammar.OpExtInstWithForwardRefsKHR:
		context.Set = m.ExtSet(args[0])
	}
	return context
}

// SectionOf returns the section for an opcode. Whatever has none of its own gets Globals.
func SectionOf(op grammar.Op) Section {
	switch op {
	case grammar.OpCapability, grammar.OpConditionalCapabilityINTEL:
		return Capabilities
	case grammar.OpExtension, grammar.OpConditionalExtensionINTEL:
		return Extensions
	case grammar.OpExtInstImport:
		return Imports
	case grammar.OpMemoryModel, grammar.OpSamplerImageAddressingModeNV:
		return MemoryModel
	case grammar.OpEntryPoint, grammar.OpConditionalEntryPointINTEL:
		return EntryPoints
	case grammar.OpExecutionMode, grammar.OpExecutionModeId:
		return ExecutionModes
	case grammar.OpString, grammar.OpSource, grammar.OpSourceContinued, grammar.OpSourceExtension:
		return Sources
	case grammar.OpName, grammar.OpMemberName:
		return Names
	case grammar.OpModuleProcessed:
		return Processes
	}
	if op.Info().Class == grammar.ClassAnnotation {
		return Annotations
	}
	return Globals
}

// Replace notes that uses of old are to use replacement. Resolve sees that at once, and
// operands change when ApplyReplacements runs. Names and decorations stay with old.
func (m *Module) Replace(old, replacement ID) {
	if int(old) >= len(m.forward) {
		m.forward = append(m.forward, make([]ID, m.Len()-len(m.forward))...)
	}
	if replacement = m.Resolve(replacement); replacement != old {
		m.forward[old] = replacement
	}
}

// Resolve returns what stands for id after all replacements.
func (m *Module) Resolve(id ID) ID {
	end := id
	for int(end) < len(m.forward) && m.forward[end] != 0 {
		end = m.forward[end]
	}
	for id != end {
		id, m.forward[id] = m.forward[id], end
	}
	return end
}

// ResolveOperands applies the replacements to one instruction's type and operands.
func (m *Module) ResolveOperands(id ID) {
	m.insts[id].typ = m.Resolve(m.insts[id].typ)
	args := m.Args(id)
	for i, kind := range m.Kinds(id) {
		if kind.IsID() {
			args[i] = m.Resolve(args[i])
		}
	}
}

// ApplyReplacements rewrites every operand, except the targets of names and decorations.
func (m *Module) ApplyReplacements() {
	if len(m.forward) == 0 {
		return
	}
	for id := range m.All() {
		target := m.Arg(id, 0)
		m.ResolveOperands(id)
		if section := SectionOf(m.Op(id)); target != 0 && (section == Names || section == Annotations) {
			m.Args(id)[0] = target
		}
	}
	m.forward = m.forward[:0]
}
