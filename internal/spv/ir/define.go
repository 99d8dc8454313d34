package ir

import (
	"slices"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// Reserve returns an ID to refer to now and Define later.
func (m *Module) Reserve() ID {
	m.insts = append(m.insts, blank(OpPending))
	return ID(len(m.insts) - 1)
}

// NewInst makes an instruction that stands nowhere yet; put its ID in a section or a block.
func (m *Module) NewInst(op grammar.Op, typ ID, args ...Word) ID {
	h, first := m.store(op, args)
	m.insts = append(m.insts, instruction{h, typ, first, 0})
	return ID(len(m.insts) - 1)
}

// NewInstAt is NewInst, with the source position of another instruction.
func (m *Module) NewInstAt(like ID, op grammar.Op, typ ID, args ...Word) ID {
	id := m.NewInst(op, typ, args...)
	m.SetPos(id, m.Pos(like))
	return id
}

// Add makes an instruction and appends it to the section that its opcode belongs in.
func (m *Module) Add(op grammar.Op, typ ID, args ...Word) ID {
	return m.addTo(SectionOf(op), op, typ, args)
}

func (m *Module) addTo(section Section, op grammar.Op, typ ID, args []Word) ID {
	h, first := m.store(op, args)
	id, list := ID(len(m.insts)), &m.Sections[section]
	m.insts = append(m.insts, instruction{h, typ, first, 0})
	*list = append(*list, id)
	return id
}

// Define sets an instruction's opcode, type and operands. It keeps its place and position.
// Operands that do not fit the grammar are stored all the same; Malformed finds them.
func (m *Module) Define(id ID, op grammar.Op, typ ID, args ...Word) {
	in := &m.insts[id]
	in.head, in.first = m.store(op, args)
	in.typ = typ
}

// store appends operands and their kinds, and returns where they start.
func (m *Module) store(op grammar.Op, args []Word) (head, uint32) {
	form := &op.Info().Form
	if !form.Takes(len(args)) && !grammar.Admits(form, args) {
		if op == grammar.OpExtInst && len(args) > 1 {
			form = m.context(op, args).Set.Form(grammar.ExtOp(args[1]))
		}
		if !grammar.Fits(form, args) {
			return m.storeUnusual(op, args)
		}
	}
	first := len(m.words)
	end := first + grammar.FormWords
	if end > cap(m.words) || end > len(m.kinds) {
		return m.storeUnusual(op, args)
	}
	*(*[grammar.FormWords]grammar.Kind)(m.kinds[first:end]) = form.Kinds
	words := m.words[first:end][:len(args)]
	for i, word := range args { //nolint:staticcheck // there are so few that a call to copy them would cost more
		words[i] = word
	}
	m.words = m.words[:first+len(args)]
	return head{op, uint16(len(args))}, uint32(first)
}

func (m *Module) storeUnusual(op grammar.Op, args []Word) (head, uint32) {
	h, first := m.storeRaw(op, args, nil)
	if args = m.words[first:]; grammar.Classify(m.kinds[first:len(m.words)], op, args, m.context(op, args)) != nil {
		m.unchecked = true
	}
	return h, first
}

// storeRaw is store for kinds that are known already.
func (m *Module) storeRaw(op grammar.Op, args []Word, kinds []grammar.Kind) (head, uint32) {
	if len(args) > MaxOperands {
		m.oversized, args = op, args[:MaxOperands]
	}
	m.growWords(len(args) + grammar.FormWords)
	first := len(m.words)
	m.words = append(m.words, args...)
	room := m.kinds[first:len(m.words)]
	clear(room[copy(room, kinds):])
	return head{op, uint16(len(args))}, uint32(first)
}

// DefineRaw is Define for callers that know each word's kind better than the grammar does.
func (m *Module) DefineRaw(id ID, op grammar.Op, typ ID, args []Word, kinds []grammar.Kind) {
	in := &m.insts[id]
	in.head, in.first = m.storeRaw(op, args, kinds)
	in.typ, m.unchecked = typ, true
}

// Copy makes an instruction like id of the module from, which may be m. It stands nowhere
// yet, and its type and operands are still from's IDs.
func (m *Module) Copy(from *Module, id ID) ID {
	h, first := m.storeRaw(from.Op(id), from.Args(id), from.Kinds(id))
	m.insts, m.unchecked = append(m.insts, instruction{h, from.Type(id), first, from.Pos(id)}), m.unchecked || from.unchecked
	return ID(len(m.insts) - 1)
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
	if op >= grammar.OpTypeVoid && op <= grammar.OpVariable { // by far the most that are asked about
		return Globals
	}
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
	in := &m.insts[id]
	if m.isReplaced(in.typ) {
		in.typ = m.Resolve(in.typ)
	}
	m.resolveWords(int(in.first), int(in.first)+int(in.count))
}

func (m *Module) isReplaced(id ID) bool { return int(id) < len(m.forward) && m.forward[id] != 0 }

func (m *Module) resolveWords(first, end int) {
	for i := first; i < end; i++ {
		if word := &m.words[i]; m.isReplaced(*word) && m.kinds[i].IsID() {
			*word = m.Resolve(*word)
		}
	}
}

// ApplyReplacements rewrites every operand, except the targets of names and decorations.
func (m *Module) ApplyReplacements() {
	if len(m.forward) == 0 {
		return
	}
	for run := range m.Runs() {
		for _, id := range run {
			in := &m.insts[id]
			first, end := int(in.first), int(in.first)+int(in.count)
			if in.typ == 0 && in.count > 0 && m.isReplaced(m.words[first]) && (SectionOf(in.op) == Names || SectionOf(in.op) == Annotations) {
				first++
			} else if m.isReplaced(in.typ) {
				in.typ = m.Resolve(in.typ)
			}
			m.resolveWords(first, end)
		}
	}
	m.forward = m.forward[:0]
}
