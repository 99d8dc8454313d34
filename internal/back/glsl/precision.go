package glsl

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// widenOperands keeps full precision where the module asks for it. SPIR-V gives each operation its own
// precision, but GLSL gives it the highest of its operands'. So where those may all be less than highp,
// one is copied first. It returns the copies, which must each get a variable.
func widenOperands(m *ir.Module, index *ir.Index, d dialect) map[ir.ID]bool {
	w := widener{m: m, index: index, low: make([]bool, m.Len()), relaxed: make([]bool, m.Len()), es: d.es}
	found := d.es
	for _, id := range m.Sections[ir.Annotations] {
		if m.Op(id) == grammar.OpDecorate && grammar.Decoration(m.Arg(id, 1)) == grammar.DecorationRelaxedPrecision {
			w.relaxed[m.Arg(id, 0)], w.low[m.Arg(id, 0)], found = true, true, true
		}
	}
	if !found {
		return nil
	}
	for _, id := range m.Sections[ir.Globals] {
		switch builtIn, _ := index.Value(id, grammar.DecorationBuiltIn); grammar.BuiltIn(builtIn) {
		case grammar.BuiltInPointCoord, grammar.BuiltInSampleId, grammar.BuiltInSamplePosition:
			w.low[id] = w.low[id] || d.es
		case grammar.BuiltInFragCoord:
			w.low[id] = w.low[id] || d.es && d.legacy
		}
	}
	for _, f := range m.Functions {
		for b := range f.Blocks {
			w.block(&f.Blocks[b])
		}
	}
	return w.copies
}

type widener struct {
	m       *ir.Module
	index   *ir.Index
	es      bool
	relaxed []bool
	low     []bool // its text may be less than highp
	copies  map[ir.ID]bool
}

func (w *widener) block(block *ir.Block) {
	m := w.m
	var rebuilt []ir.ID
	for i, id := range block.Insts {
		if at := w.visit(id); at >= 0 {
			twin := m.NewInst(grammar.OpCopyObject, m.Type(m.Arg(id, at)), m.Arg(id, at))
			m.SetPos(twin, m.Pos(id))
			if m.Args(id)[at] = twin; rebuilt == nil {
				rebuilt = slices.Clone(block.Insts[:i])
			}
			if w.copies == nil {
				w.copies = map[ir.ID]bool{}
			}
			w.copies[twin], rebuilt = true, append(rebuilt, twin)
		}
		if rebuilt != nil {
			rebuilt = append(rebuilt, id)
		}
	}
	if rebuilt != nil {
		block.Insts = rebuilt
	}
}

// visit works out whether an instruction's text is low, and returns the operand to widen, or -1.
func (w *widener) visit(id ir.ID) (operand int) {
	m, op := w.m, w.m.Op(id)
	if w.relaxed[id] || op == grammar.OpVariable {
		return -1
	}
	switch class := op.Info().Class; {
	case op == grammar.OpStore: // the printer may do without a variable that has no name
		if place := m.Arg(id, 0); w.low[m.Arg(id, 1)] && m.StorageClass(m.Type(place)) == grammar.StorageClassFunction && w.index.Name(place) == "" {
			w.low[place] = true
		}
		return -1
	case op == grammar.OpFunctionCall, class == grammar.ClassMemory, class == grammar.ClassImage, op == grammar.OpCompositeExtract:
		w.low[id] = len(m.Args(id)) > 0 && m.Kinds(id)[0].IsID() && w.low[m.Arg(id, 0)]
		return -1
	case op == grammar.OpPhi: // it may become ?:
		w.low[id] = slices.ContainsFunc(m.Args(id), func(value ir.ID) bool { return w.low[value] })
		return -1
	case m.Width(m.Type(id)) != 32:
		return -1
	case w.es && op >= grammar.OpBitFieldInsert && op <= grammar.OpBitFieldUExtract && ir.IsConstant(m.Op(m.Arg(id, 0))):
		return 0 // a literal has no precision, and Mesa then keeps 16 of its bits
	}
	w.low[id] = w.es && returnsLow(m, id)
	operand = -1
	for i, value := range m.Refs(id) {
		switch {
		case m.Width(m.Type(value)) == 0 || ir.IsConstant(m.Op(value)):
		case w.low[value]:
			if operand < 0 {
				operand = i
			}
		case i == 0 || op.Info().Class != grammar.ClassBit || op >= grammar.OpBitwiseOr && op <= grammar.OpBitwiseAnd: // a count has no say
			return -1
		}
	}
	if op.Info().Class == grammar.ClassComposite || op == grammar.OpSelect || op.Info().Class == grammar.ClassConversion && op != grammar.OpBitcast {
		w.low[id] = operand >= 0
		return -1
	}
	return operand
}

// returnsLow reports whether ES declares a built-in function's result as lowp or mediump.
func returnsLow(m *ir.Module, id ir.ID) bool {
	if m.Op(id) != grammar.OpExtInst {
		return m.Op(id) == grammar.OpBitCount
	}
	switch grammar.ExtOp(m.Arg(id, 1)) {
	case grammar.GLSLFindILsb, grammar.GLSLFindSMsb, grammar.GLSLFindUMsb, grammar.GLSLUnpackHalf2x16,
		grammar.GLSLUnpackSnorm4x8, grammar.GLSLUnpackUnorm4x8:
		return true
	}
	return false
}
