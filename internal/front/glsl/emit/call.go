package emit

import (
	"slices"

	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/builtin"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// output is an argument that a call writes, through a temporary.
type output struct {
	target    place
	temporary ir.ID
	typ       types.Type // of the parameter
}

// passCopy returns a pointer to a temporary, which copyBack later writes to the argument.
func (e *Emitter) passCopy(arg *expr, typ types.Type, copyIn bool) ir.ID {
	out := output{temporary: e.temporary(typ, 0), typ: typ}
	if e.locate(arg, &out.target); copyIn {
		e.Store(out.temporary, e.load(&out.target))
	}
	e.outputs = append(e.outputs, out)
	return out.temporary
}

func (e *Emitter) copyBack(mark int) {
	for i := mark; i < len(e.outputs); i++ {
		out := &e.outputs[i]
		e.store(&out.target, e.convert(e.Load(out.temporary), out.typ, out.target.result()))
	}
	e.outputs = e.outputs[:mark]
}

func (e *Emitter) call(x *expr) ir.ID {
	f, args := e.p.Functions[x.Ref], e.p.Operands(x)
	if f.Instruction != nil {
		return e.callIntrinsic(x, f)
	}
	var room [4]handle
	handles, outputs, mark := room[:0], len(e.outputs), e.gather()
	e.push(0)
	for i, param := range f.Params {
		switch {
		case e.isDropped(param.Type):
			e.evaluate(&args[i])
		case e.isHandle(param):
			var p place
			if e.locate(&args[i], &p); p.isValue {
				e.errorf("a function of the shader's own can be given only a %s that is a variable or an element of one", e.p.Types.Name(param.Type))
				p = e.inTemporary(e.temporary(param.Type, 0), param.Type)
			}
			if (p.depth > 0 || e.Op(p.base) == grammar.OpAccessChain) && p.class != grammar.StorageClassUniformConstant {
				e.errorf("a function of the shader's own can be given only a %s that is a whole variable", e.p.Types.Name(param.Type))
			}
			e.push(e.pointer(&p))
			handles = append(handles, handle{e.Type(p.base), p.form})
		case isCopied(param):
			e.push(e.passCopy(&args[i], param.Type, param.Storage != types.ParamOut))
		default:
			e.push(e.value(&args[i]))
		}
	}
	e.words[mark], e.At = e.instanceOf(f, handles), x.Pos
	result := e.Emit(grammar.OpFunctionCall, e.typeOf(x.Type), e.take(mark)...)
	e.copyBack(outputs)
	return result
}

func (e *Emitter) callBuiltin(x *expr) ir.ID {
	o, args := e.p.Overloads[x.Ref], e.p.Operands(x)
	outputs, mark, block := len(e.outputs), e.gather(), e.Current()
	var (
		access      builtin.Access
		interpolant place
	)
	for i := range args {
		param := &builtin.Param{}
		if i < len(o.Params) {
			param = &o.Params[i]
		}
		switch {
		case param.Mode == builtin.In && param.Constness == builtin.NotConstant && args[i].Type.IsNumeric():
			e.push(e.value(&args[i]))
		case param.Mode == builtin.Interpolant:
			e.push(e.interpolant(&args[i], &interpolant))
		default:
			e.push(e.builtinArgument(param, &args[i], &access))
		}
	}
	for i := range args {
		if e.Current() != block && args[i].Type.Kind() == types.KindSampledImage {
			e.words[mark+i] = e.combineAgain(e.words[mark+i])
		}
	}
	typ := x.Type
	if interpolant.base != 0 {
		typ = interpolant.typ
	}
	e.At = x.Pos
	e.invocation = builtin.Invocation{
		Builder: &e.Builder, Dialect: &e.p.Dialect, Result: e.typeOf(typ), Args: e.words[mark:], Access: access,
		Derivatives: e.p.Stage == front.Fragment || e.p.Layout.Has(types.DerivativeGroup), MemoryModel: e.memoryModel,
	}
	result, err := o.Emit(&e.invocation)
	if e.take(mark); err != nil {
		e.errorf("%v", err)
		result = e.Undef(e.typeOf(typ))
	}
	if e.Current() == 0 {
		e.Start(e.NewLabel()) // the call has ended its block, and nothing reaches this one
	}
	if e.copyBack(outputs); interpolant.swizzled != types.Invalid {
		return e.load(&place{base: result, isValue: true, typ: typ, swizzled: interpolant.swizzled, selected: interpolant.selected})
	}
	return result
}

// combineAgain repeats the making of a sampled image, which can be used only in the block that
// makes it, after a later argument has branched.
func (e *Emitter) combineAgain(sampled ir.ID) ir.ID {
	if e.Op(sampled) != grammar.OpSampledImage {
		return sampled
	}
	again := e.Emit(grammar.OpSampledImage, e.Type(sampled), e.Arg(sampled, 0), e.Arg(sampled, 1))
	if slices.Contains(e.nonUniform, sampled) {
		return e.markNonUniform(again)
	}
	return again
}

// interpolant returns the pointer to an input. Its swizzle, if any, is left in p for the result.
func (e *Emitter) interpolant(arg *expr, p *place) ir.ID {
	e.locate(arg, p)
	return e.pointer(p)
}

func (e *Emitter) builtinArgument(param *builtin.Param, arg *expr, access *builtin.Access) ir.Word {
	var p place
	switch param.Mode {
	case builtin.In:
		if param.Constness != builtin.NotConstant {
			return e.constantOf(arg)
		} else if !arg.Type.IsStorageImage() && arg.Type.Kind() != types.KindTensor {
			if e.memoryModel && arg.Type.IsImage() {
				access.Flags |= e.memoryQualifiers(arg) & types.NonPrivate
			}
			return e.value(arg)
		}
		e.locate(arg, &p)
		*access = e.access(&p)
		return e.load(&p)
	case builtin.Literal:
		return ir.Word(e.p.Values[arg.Ref])
	case builtin.Out, builtin.InOut:
		typ := arg.Type
		if typ.HasArithmetic() && param.Type.IsNumeric() {
			typ = e.p.Types.WithScalar(typ, param.Type.Scalar())
		}
		return e.passCopy(arg, typ, param.Mode == builtin.InOut)
	}
	if e.locate(arg, &p); p.isValue {
		e.spill(&p)
	}
	if param.Mode != builtin.Payload && p.class != grammar.StorageClassFunction && p.class != grammar.StorageClassPrivate {
		*access = e.access(&p)
	}
	return e.pointer(&p)
}

// callIntrinsic emits the instruction that a function is bound to.
func (e *Emitter) callIntrinsic(x *expr, f *program.Function) ir.ID {
	in, args := f.Instruction, e.p.Operands(x)
	op, outputs, operands := grammar.Op(in.Op), len(e.outputs), rawOperands{}
	if in.Set != "" {
		op = grammar.OpExtInst
		operands.add(grammar.KindIdRef, e.Import(in.Set))
		operands.add(grammar.KindLiteralExtInstInteger, ir.Word(in.Op))
	}
	for i := range args {
		param := &program.Variable{Qualifiers: types.Qualifiers{Storage: types.ParamIn}}
		if i < len(f.Params) {
			param = f.Params[i]
		}
		switch arg := &args[i]; {
		case param.Flags.Has(types.Literal):
			e.addLiteral(&operands, types.Operand{Type: arg.Type, Bits: e.p.Values[arg.Ref]})
		case param.Flags.Has(types.ByReference):
			operands.add(grammar.KindIdRef, e.builtinArgument(&builtin.Param{Mode: builtin.Object}, arg, &builtin.Access{}))
		case param.Storage != types.ParamIn:
			operands.add(grammar.KindIdRef, e.passCopy(arg, param.Type, param.Storage == types.ParamInOut))
		default:
			operands.add(grammar.KindIdRef, e.value(arg))
		}
	}
	var typ ir.ID
	if x.Type != types.Void || op.Info().HasType {
		typ = e.typeOf(x.Type)
	}
	id := e.raw(op, typ, operands)
	e.SetPos(id, x.Pos)
	if e.Place(id); e.Current() == 0 {
		e.Start(e.NewLabel())
	}
	e.copyBack(outputs)
	return id
}
