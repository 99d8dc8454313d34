package graph

import (
	"fmt"
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/spirv"
)

// operator is a node that can be added. It works on floats: a number or a vector, as the chosen node has.
type operator struct {
	name string
	// signature has a letter for the result and for each input: T for that type, V for a vector of it,
	// 1 to 4 for so many floats, and b for a Boolean.
	signature string
	op        grammar.Op
	ext       grammar.ExtOp
	build     func(b *spirv.Builder, result spirv.Value, in []spirv.Value) spirv.Value
}

func unary(name string, op grammar.Op, build func(b *spirv.Builder, result, x spirv.Value) spirv.Value) operator {
	return operator{name, "TT", op, 0, func(b *spirv.Builder, result spirv.Value, in []spirv.Value) spirv.Value {
		return build(b, result, in[0])
	}}
}

func binary(name, signature string, op grammar.Op, build func(b *spirv.Builder, result, x, y spirv.Value) spirv.Value) operator {
	return operator{name, signature, op, 0, func(b *spirv.Builder, result spirv.Value, in []spirv.Value) spirv.Value {
		return build(b, result, in[0], in[1])
	}}
}

func builtIn(name, signature string, ext grammar.ExtOp) operator {
	return operator{name, signature, grammar.OpExtInst, ext, func(b *spirv.Builder, result spirv.Value, in []spirv.Value) spirv.Value {
		return b.ExtInst(result, b.ExtInstImport(grammar.SetGLSL), uint32(ext), in...)
	}}
}

func component(name, signature string, index uint32) operator {
	return operator{name: name, signature: signature, build: func(_ *spirv.Builder, _ spirv.Value, in []spirv.Value) spirv.Value {
		return in[0].Extract(index)
	}}
}

func vector(name, signature string) operator {
	return operator{name: name, signature: signature, build: func(b *spirv.Builder, result spirv.Value, in []spirv.Value) spirv.Value {
		return b.CompositeConstruct(result, in...)
	}}
}

var operators = []operator{
	binary("add", "TTT", grammar.OpFAdd, (*spirv.Builder).FAdd),
	binary("subtract", "TTT", grammar.OpFSub, (*spirv.Builder).FSub),
	binary("multiply", "TTT", grammar.OpFMul, (*spirv.Builder).FMul),
	binary("divide", "TTT", grammar.OpFDiv, (*spirv.Builder).FDiv),
	binary("mod", "TTT", grammar.OpFMod, (*spirv.Builder).FMod),
	binary("scale", "VV1", grammar.OpVectorTimesScalar, (*spirv.Builder).VectorTimesScalar),
	binary("dot", "1VV", grammar.OpDot, (*spirv.Builder).Dot),
	binary("less than", "b11", grammar.OpFOrdLessThan, (*spirv.Builder).FOrdLessThan),
	binary("greater than", "b11", grammar.OpFOrdGreaterThan, (*spirv.Builder).FOrdGreaterThan),
	unary("negate", grammar.OpFNegate, (*spirv.Builder).FNegate),
	unary("fwidth", grammar.OpFwidth, (*spirv.Builder).Fwidth),
	{"select", "1b11", grammar.OpSelect, 0, func(b *spirv.Builder, result spirv.Value, in []spirv.Value) spirv.Value {
		return b.Select(result, in[0], in[1], in[2])
	}},

	vector("vec2", "211"), vector("vec3", "3111"), vector("vec4", "41111"), vector("vec4 from vec3", "431"),
	component(".x", "1V", 0), component(".y", "1V", 1), component(".z", "1V", 2), component(".w", "14", 3),

	builtIn("abs", "TT", grammar.GLSLFAbs), builtIn("sign", "TT", grammar.GLSLFSign), builtIn("floor", "TT", grammar.GLSLFloor),
	builtIn("ceil", "TT", grammar.GLSLCeil), builtIn("fract", "TT", grammar.GLSLFract), builtIn("round", "TT", grammar.GLSLRound),
	builtIn("sin", "TT", grammar.GLSLSin), builtIn("cos", "TT", grammar.GLSLCos), builtIn("tan", "TT", grammar.GLSLTan),
	builtIn("asin", "TT", grammar.GLSLAsin), builtIn("acos", "TT", grammar.GLSLAcos), builtIn("atan2", "TTT", grammar.GLSLAtan2),
	builtIn("pow", "TTT", grammar.GLSLPow), builtIn("exp", "TT", grammar.GLSLExp), builtIn("log", "TT", grammar.GLSLLog),
	builtIn("sqrt", "TT", grammar.GLSLSqrt), builtIn("min", "TTT", grammar.GLSLFMin), builtIn("max", "TTT", grammar.GLSLFMax),
	builtIn("clamp", "TTTT", grammar.GLSLFClamp), builtIn("mix", "TTTT", grammar.GLSLFMix), builtIn("step", "TTT", grammar.GLSLStep),
	builtIn("smoothstep", "TTTT", grammar.GLSLSmoothStep), builtIn("length", "1T", grammar.GLSLLength),
	builtIn("distance", "1TT", grammar.GLSLDistance), builtIn("normalize", "TT", grammar.GLSLNormalize),
	builtIn("cross", "333", grammar.GLSLCross), builtIn("reflect", "TTT", grammar.GLSLReflect),
}

func (e *Editor) add(edit Edit) error {
	at := slices.IndexFunc(operators, func(o operator) bool { return o.name == edit.Operator })
	if at < 0 {
		return fmt.Errorf("unknown operator %q", edit.Operator)
	}
	m, o, chosen, length := e.m, operators[at], e.Value(edit.Node), 1
	if typ := m.Type(edit.Node); m.Op(edit.Node) == grammar.OpFunction {
		chosen = spirv.Value{}
	} else if m.IsFloat(typ) {
		length = m.Components(typ)
	}
	e.MoveAfter(edit.Node)
	inputs := make([]spirv.Value, len(o.signature)-1)
	for i := range inputs {
		if inputs[i] = e.one(o.signature[i+1], length, o.name == ".z"); inputs[i].Type() == chosen.Type() {
			inputs[i], chosen = chosen, spirv.Value{}
		}
	}
	o.build(e.Builder, e.one(o.signature[0], length, false).Type(), inputs)
	return nil
}

// one returns a constant of the type that a letter of a signature stands for.
func (e *Editor) one(letter byte, length int, needsThree bool) spirv.Value {
	switch {
	case letter == 'b':
		return e.Bool(true)
	case letter == 'V' && (length == 1 || needsThree && length < 3):
		length = 3
	case letter <= '4':
		length = int(letter - '0')
	}
	if length == 1 {
		return e.Float(1)
	}
	return e.ConstantComposite(e.TypeVector(e.TypeFloat(32), uint32(length)), slices.Repeat([]spirv.Value{e.Float(1)}, length)...)
}
