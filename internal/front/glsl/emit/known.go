package emit

import (
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Along a stretch of code that has only one way in, the emitter knows what each local
// number last held, and does not load it again. Every later step has less to read.

// join notes that the open block can be reached in more than one way, or from further back.
func (e *Emitter) join() { e.stretch++ }

// endConstruct finishes the innermost selection, loop or switch.
func (e *Emitter) endConstruct() {
	e.flow.End()
	e.join()
}

// tracks reports whether nothing but its assignments can change a variable.
func (e *Emitter) tracks(v *program.Variable) bool {
	return (v.Storage == types.Temporary || v.Storage == types.ParamIn) && v.Type.IsNumeric() &&
		v.Uses&program.Addressed == 0 && v.Flags&^types.Const == 0 && !e.options.KeepVariables
}

// knownValue returns what a variable holds, or zero if it has to be loaded.
func (e *Emitter) knownValue(state *variable) ir.ID {
	if state.stretch != e.stretch {
		return 0
	}
	return state.known
}

func (e *Emitter) learn(state *variable, value ir.ID) { state.known, state.stretch = value, e.stretch }

// storeTracked writes to a tracked variable, and reports whether that is done.
func (e *Emitter) storeTracked(p *place, value ir.ID) bool {
	state, whole := p.tracked, p.base == p.tracked.id && p.depth == 0
	old := e.knownValue(state)
	if state.known = 0; !whole || p.swizzled != types.Invalid && old == 0 {
		return false
	}
	if p.swizzled != types.Invalid {
		words := [...]ir.Word{old, value, 0, 1, 2, 3}
		for i, component := range p.selected[:p.swizzled.Rows()] {
			words[2+component] = ir.Word(p.typ.Rows() + i)
		}
		value = e.Emit(grammar.OpVectorShuffle, e.typeOf(p.typ), words[:2+p.typ.Rows()]...)
	}
	e.Store(p.base, value)
	e.learn(state, value)
	return true
}

// loadTracked reads a tracked variable, or a component of one whose value is known. It returns zero for any other part.
func (e *Emitter) loadTracked(p *place) ir.ID {
	value := e.knownValue(p.tracked)
	switch {
	case p.base != p.tracked.id:
	case p.depth == 0:
		if value == 0 {
			value = e.Emit(grammar.OpLoad, e.typeOf(p.typ), p.base)
			e.learn(p.tracked, value)
		}
		return value
	case p.depth == 1 && value != 0:
		if n, isConstant := e.ConstBits(p.chain[0]); isConstant && n < uint64(e.Arg(e.Type(value), 1)) {
			return e.extract(value, int(n), p.typ)
		}
	}
	return 0
}
