package emit

import (
	"slices"

	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// rawOperands are operands that a shader has spelled out, so that their kinds come from
// the source and not from the grammar, which they may not fit.
type rawOperands struct {
	words []ir.Word
	kinds []grammar.Kind
}

func (r *rawOperands) add(kind grammar.Kind, words ...ir.Word) {
	for _, word := range words {
		r.words, r.kinds = append(r.words, word), append(r.kinds, kind)
	}
}

func (e *Emitter) addLiteral(r *rawOperands, o types.Operand) {
	switch {
	case o.Type == types.String:
		r.add(grammar.KindLiteralString, ir.AppendText(nil, o.Text)...)
	case o.Type.Scalar().Bits() == 64:
		r.add(grammar.KindLiteralInteger, ir.Word(o.Bits), ir.Word(o.Bits>>32))
	default:
		r.add(grammar.KindLiteralInteger, ir.Word(o.Bits))
	}
}

func (e *Emitter) addOperands(r *rawOperands, operands []types.Operand) {
	for _, o := range operands {
		switch x := &e.p.Specs[o.Constant]; {
		case o.IsType:
			r.add(grammar.KindIdRef, e.typeOf(o.Type))
		case o.Constant == 0:
			e.addLiteral(r, o)
		case x.Kind == program.Var && !x.IsSpec():
			r.add(grammar.KindIdRef, e.variable(e.p.Variables[x.Ref]).id)
		default:
			r.add(grammar.KindIdRef, e.constantOf(x))
		}
	}
}

// raw makes an instruction that stands nowhere yet. If the grammar has its opcode, the two must agree on what is an id.
func (e *Emitter) raw(op grammar.Op, typ ir.ID, r rawOperands) ir.ID {
	id := e.NewInst(op, typ, r.words...)
	sameUse := func(a, b grammar.Kind) bool { return a.IsID() == b.IsID() }
	switch err := e.Malformed(id); {
	case !op.Known() || err != nil:
		e.DefineRaw(id, op, typ, r.words, r.kinds)
	case !slices.EqualFunc(e.Kinds(id), r.kinds, sameUse) || op.Info().HasType != (typ != 0):
		e.errorf("the operands given for %v are not the ids and literals that it takes", op)
		e.DefineRaw(id, op, typ, r.words, r.kinds)
	}
	return id
}

func (e *Emitter) addRaw(op grammar.Op, r rawOperands) {
	id, section := e.raw(op, 0, r), &e.Sections[ir.SectionOf(op)]
	*section = append(*section, id)
}

func (e *Emitter) intrinsicType(in *types.Intrinsic) ir.ID {
	var r rawOperands
	if e.addOperands(&r, in.Operands); !ir.IsType(in.Op) {
		e.errorf("%v does not declare a type", in.Op)
		return e.Void()
	}
	if trial := e.raw(in.Op, 0, r); e.Malformed(trial) != nil || e.list.Errors > 0 {
		e.errorf("this spirv_type is malformed: %v", e.Malformed(trial))
		return e.Void()
	}
	return e.Intern(in.Op, 0, r.words...)
}

// declareDecorationOperands comes before the target is declared, as OpDecorateId's operands must.
func (e *Emitter) declareDecorationOperands(q *types.IntrinsicQualifiers) {
	if q == nil {
		return
	}
	for _, decoration := range q.Decorations {
		e.addOperands(new(rawOperands), decoration.Operands)
	}
}

func (e *Emitter) intrinsicDecorations(d decorated, q *types.IntrinsicQualifiers) {
	for _, decoration := range q.Decorations {
		var r rawOperands
		op := decoration.Op
		if r.add(grammar.KindIdRef, d.id); d.member != ir.NoMember {
			r.add(grammar.KindLiteralInteger, ir.Word(d.member))
			op = memberForm(op)
		}
		r.add(grammar.KindDecoration, ir.Word(decoration.Value))
		e.addOperands(&r, decoration.Operands)
		e.addRaw(op, r)
	}
}

func memberForm(op grammar.Op) grammar.Op {
	switch op {
	case grammar.OpDecorateString:
		return grammar.OpMemberDecorateString
	case grammar.OpDecorateId:
		return grammar.OpMemberDecorateIdEXT
	}
	return grammar.OpMemberDecorate
}

func (e *Emitter) intrinsicMode(main ir.ID, mode *types.IntrinsicDecoration) {
	var r rawOperands
	r.add(grammar.KindIdRef, main)
	r.add(grammar.KindExecutionMode, ir.Word(mode.Value))
	e.addOperands(&r, mode.Operands)
	e.addRaw(mode.Op, r)
}
