package emit

import (
	"github.com/goshade/goshade/internal/front/wgsl/constant"
	"github.com/goshade/goshade/internal/front/wgsl/program"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
	"github.com/goshade/goshade/internal/front/wgsl/types"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// value evaluates an expression, and loads it if it is a reference.
func (e *Emitter) value(id syntax.ID) ir.ID {
	n, info := e.Node(id), e.Info(id)
	if info.Phase == program.Const {
		return e.constant(info.Operand())
	}
	if info.Class == program.Reference || info.Type.IsHandle() || (n.Kind == syntax.Ident || n.Kind == syntax.Index) && e.isSpilled(n) {
		p := e.place(id)
		e.at(id)
		return e.load(p)
	}
	switch n.Kind {
	case syntax.Ident:
		if e.Kind(n.B) == syntax.Override {
			return e.override(n.B)
		}
		return e.bound[n.B]
	case syntax.Unary:
		x := e.value(n.A)
		e.at(id)
		return build.Unary(e.b, program.UnaryOperator(n.Op), x)
	case syntax.Binary:
		return e.operation(id, info.Type, e.value(n.A))
	case syntax.Index:
		base, s := e.value(n.A), e.step(id)
		e.at(id)
		return e.extract(base, e.Info(n.A).Type, s)
	case syntax.Select:
		return e.selection(id)
	case syntax.Call:
		return e.call(id)
	default:
		return e.value(n.A)
	}
}

// isSpilled reports whether an expression is a let or a parameter that bindValue has put in
// memory, or an element of one.
func (e *Emitter) isSpilled(n *syntax.Node) bool {
	if n.Kind == syntax.Index {
		n = e.Node(e.Unparen(n.A))
	}
	return n.Kind == syntax.Ident && e.Info(n.B).Flags&program.Indexed != 0 && e.Kind(n.B) != syntax.Const
}

func (e *Emitter) selection(id syntax.ID) ir.ID {
	var whole ir.ID
	base, info := e.Node(id).A, e.Info(id)
	if e.Info(base).Type.Kind() == types.Pointer {
		whole = e.load(e.place(base))
	} else {
		whole = e.value(base)
	}
	if e.at(id); e.Info(base).Type.Kind() == types.Struct || info.Type.IsScalar() {
		return build.Part(e.b, whole, int(info.Index))
	}
	operands := append(make([]ir.Word, 0, 6), whole, whole)
	for i := range info.Type.Rows() {
		operands = append(operands, ir.Word(program.Swizzle(info.Index).At(i)))
	}
	return e.b.Emit(grammar.OpVectorShuffle, e.typeOf(info.Type), operands...)
}

func (e *Emitter) call(id syntax.ID) ir.ID {
	n, t := e.Node(id), e.Info(id).Type
	switch callee := e.Info(n.A); callee.Class {
	case program.Declared:
		return e.callDeclared(id, &e.Functions[callee.Index])
	case program.Builtin:
		return e.callBuiltin(id)
	case program.Bitcast:
		x := e.value(n.B)
		if e.at(id); e.Info(n.B).Type == t {
			return x
		}
		return e.b.Emit(grammar.OpBitcast, e.typeOf(t), x)
	}
	mark := len(e.words)
	for arg := range e.List(n.B) {
		e.push(e.value(arg))
	}
	e.at(id)
	return e.construct(t, e.Info(n.B).Type, mark)
}

// construct makes a value from the arguments that were pushed since a mark, given the first one's type.
func (e *Emitter) construct(t, first types.Type, mark int) ir.ID {
	switch count := len(e.words) - mark; {
	case !t.IsNumeric() || count > 1 && count == e.Types.NumParts(t):
		return e.composite(t, mark)
	case count == 1 && first.Len() == t.Len():
		return e.convert(e.pop(mark)[0], first, t)
	case count == 1:
		return build.Splat(e.b, e.typeOf(t), e.pop(mark)[0])
	case t.IsVector():
		return e.b.Emit(grammar.OpCompositeConstruct, e.typeOf(t), e.pop(mark)...)
	}
	matrix := e.assemble(t, func(i int) ir.ID {
		return build.Composite(e.b, e.typeOf(t.Column()), e.words[mark+i*t.Rows():][:t.Rows()]...)
	})
	e.pop(mark)
	return matrix
}

func (e *Emitter) convert(x ir.ID, from, to types.Type) ir.ID {
	switch {
	case from == to:
		return x
	case from.IsMatrix():
		return e.assemble(to, func(i int) ir.ID { return e.convert(build.Part(e.b, x, i), from.Column(), to.Column()) })
	case from.IsFloat() && to.IsInt():
		low, high := constant.IntRange(from.Scalar(), to.Scalar())
		x = e.b.GLSL(grammar.GLSLNClamp, e.typeOf(from), x, e.filled(from, low), e.filled(from, high))
	}
	return build.Convert(e.b, x, e.typeOf(to))
}
