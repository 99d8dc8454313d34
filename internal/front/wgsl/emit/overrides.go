package emit

import (
	"github.com/goshade/goshade/internal/front/wgsl/program"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
	"github.com/goshade/goshade/internal/front/wgsl/types"
	"github.com/goshade/goshade/internal/spv/build"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// An override is a specialization constant. SPIR-V has none whose default depends on another, so
// such a derived override has a mark for its default, and is computed when it still has the mark.
// Expressions of overrides are ordinary code, except where SPIR-V needs a constant.

// unset holds the marks: for floats a NaN, which WebGPU cannot set. A bool is declared as a u32,
// which is what Vulkan passes for it.
var unset = [...]uint64{types.Bool: 2, types.I32: 0x8000_dead, types.U32: 0x8000_dead, types.F32: 0x7fc0_0000, types.F16: 0x7e00}

type overrides struct {
	specialized map[syntax.ID]ir.ID
	depth       int // how many specialized expressions are being made
	builder     ir.Builder
}

func (o *overrides) reset() {
	clear(o.specialized)
	o.depth = 0
}

// isDerived reports whether the initializer of an override or a module-scope variable has overrides in it.
func (e *Emitter) isDerived(decl syntax.ID) bool {
	return e.Info(e.Node(decl).B).Phase == program.Override
}

func (e *Emitter) declareOverrides() {
	for _, decl := range e.Decls {
		if e.Kind(decl) != syntax.Override {
			continue
		}
		t, bits := e.Info(decl).Type, uint64(0)
		if initializer := e.Node(decl).B; e.isDerived(decl) {
			if bits = unset[t]; t == types.Bool {
				t = types.U32
			}
		} else if initializer != 0 {
			bits = e.Constants.Components(e.Info(initializer).Operand())[0]
		}
		var id ir.ID
		if t == types.Bool {
			id = e.b.Add(grammar.OpSpecConstantFalse-grammar.Op(bits), e.typeOf(t))
		} else {
			id = e.b.Add(grammar.OpSpecConstant, e.typeOf(t), ir.Word(bits))
		}
		e.b.Decorate(id, grammar.DecorationSpecId, ir.Word(e.AttributesOf(decl).Numbers[program.ID]))
		e.bound[decl] = e.named(id, decl)
		e.debug.Global(e.described(id, decl))
	}
}

// override returns an override's value.
func (e *Emitter) override(decl syntax.ID) ir.ID {
	switch {
	case !e.isDerived(decl):
		return e.bound[decl]
	case e.overrides.depth > 0:
		return e.specialized(decl)
	}
	function := e.once(helperKey{kind: overrideFunction, id: e.bound[decl]}, func() ir.ID { return e.enqueue(decl, nil) })
	return e.b.Emit(grammar.OpFunctionCall, e.typeOf(e.Info(decl).Type), function)
}

func (e *Emitter) defineOverride(in instance) {
	e.at(in.decl)
	e.b.Begin(in.id, e.b.Intern(grammar.OpTypeFunction, 0, e.typeOf(e.Info(in.decl).Type)), 0)
	e.b.Name(in.id, e.NameOf(in.decl)+"_value")
	e.openBody(in)
	e.b.Emit(grammar.OpReturnValue, 0, e.derive(in.decl))
	e.b.End()
}

func (e *Emitter) derive(decl syntax.ID) ir.ID {
	t, given := e.Info(decl).Type, e.bound[decl]
	var isUnset ir.ID
	if t.IsFloat() {
		isUnset = e.b.Emit(grammar.OpIsNan, e.b.Bool(), given)
	} else {
		isUnset = build.Binary(e.b, build.Equal, given, e.b.Const(e.b.Type(given), unset[t]))
	}
	return build.Select(e.b, isUnset, e.value(e.Node(decl).B), build.Convert(e.b, given, e.typeOf(t)))
}

// specialized returns an override, or an expression of them, as a constant of the module. It makes
// the usual code outside any function, and then turns each instruction into a constant.
func (e *Emitter) specialized(id syntax.ID) ir.ID {
	const deepest = 64
	o, isDecl := &e.overrides, e.Kind(id) == syntax.Override
	switch {
	case e.Info(id).Phase == program.Const:
		return e.value(id)
	case isDecl && !e.isDerived(id):
		return e.bound[id]
	case o.specialized[id] != 0:
		return o.specialized[id]
	case o.depth == deepest:
		e.errorf(id, "a size can depend on a chain of at most %d overrides", deepest)
		return e.zero(e.Info(id).Type)
	case o.specialized == nil:
		o.specialized = map[syntax.ID]ir.ID{}
	}
	outer := e.b
	if o.depth++; o.depth == 1 {
		o.builder.Attach(e.module)
		e.b = &o.builder
	}
	var value ir.ID
	if isDecl {
		value = e.derive(id)
	} else {
		value = e.value(id)
	}
	for _, inst := range e.b.Take() {
		if !e.specialize(inst) && e.unit.Messages.Errors == 0 {
			e.unit.Messages.Errorf(e.b.Pos(inst), "SPIR-V can compute a size from overrides only with integer and bool operators, abs, min, max, clamp and select")
		}
	}
	o.depth--
	e.b, o.specialized[id] = outer, value
	return value
}

// specialize turns an instruction into a specialization constant, if SPIR-V has one for it.
func (e *Emitter) specialize(id ir.ID) bool {
	b, typ := e.b, e.b.Type(id)
	op, args := b.Op(id), append([]ir.Word(nil), b.Args(id)...)
	switch {
	case op == grammar.OpBitcast && b.IsInt(typ) && b.IsInt(b.Type(args[0])):
		op, args = grammar.OpIAdd, append(args, build.Filled(b, typ, 0))
	case op == grammar.OpExtInst:
		if op, args = grammar.OpSelect, e.asSelection(grammar.ExtOp(args[1]), typ, args[2:]); args == nil {
			return false
		}
	}
	switch {
	case op == grammar.OpCompositeConstruct && len(args) >= b.Components(typ):
		b.Define(id, grammar.OpSpecConstantComposite, typ, args...)
	case canSpecialize(op):
		b.Define(id, grammar.OpSpecConstantOp, typ, append([]ir.Word{ir.Word(op)}, args...)...)
	default:
		return false
	}
	b.Sections[ir.Globals] = append(b.Sections[ir.Globals], id)
	return true
}

func (e *Emitter) specOp(op grammar.Op, typ ir.ID, args ...ir.Word) ir.ID {
	return e.b.Add(grammar.OpSpecConstantOp, typ, append([]ir.Word{ir.Word(op)}, args...)...)
}

// asSelection returns the operands of an OpSelect that computes abs, min, max or clamp of integers, or nil.
func (e *Emitter) asSelection(op grammar.ExtOp, typ ir.ID, args []ir.Word) []ir.Word {
	less := grammar.OpULessThan
	if op == grammar.GLSLSAbs || op == grammar.GLSLSMin || op == grammar.GLSLSMax || op == grammar.GLSLSClamp {
		less = grammar.OpSLessThan
	}
	choose := func(x, y, ifLess, otherwise ir.ID) []ir.Word {
		return []ir.Word{e.specOp(less, build.WithComponent(e.module, typ, e.b.Bool()), x, y), ifLess, otherwise}
	}
	switch x := args[0]; op {
	case grammar.GLSLSAbs:
		return choose(x, build.Filled(e.b, typ, 0), e.specOp(grammar.OpSNegate, typ, x), x)
	case grammar.GLSLSMin, grammar.GLSLUMin:
		return choose(x, args[1], x, args[1])
	case grammar.GLSLSMax, grammar.GLSLUMax:
		return choose(x, args[1], args[1], x)
	case grammar.GLSLSClamp, grammar.GLSLUClamp:
		return choose(x, args[1], args[1], e.specOp(grammar.OpSelect, typ, choose(x, args[2], x, args[2])...))
	}
	return nil
}

// canSpecialize reports whether a shader may have the opcode in an OpSpecConstantOp.
func canSpecialize(op grammar.Op) bool {
	switch op {
	case grammar.OpSNegate, grammar.OpIAdd, grammar.OpISub, grammar.OpIMul, grammar.OpUDiv, grammar.OpSDiv, grammar.OpUMod,
		grammar.OpVectorShuffle, grammar.OpCompositeExtract:
		return true
	}
	return op >= grammar.OpLogicalEqual && op <= grammar.OpSLessThanEqual || op >= grammar.OpShiftRightLogical && op <= grammar.OpNot
}
