package builtin

import (
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/eval"
)

// function is a row of the library.
//
// Its signatures are separated by semicolons, and each reads "T(T, out ivecN)": a type is
// a numeric type of GLSL, one of the placeholders or otherTypes, or a vector name that ends
// in N, which has as many components as T or V. The words before it are modifiers.
type function struct {
	names      string // separated by spaces
	signatures string
	over       family
	need       *need
	body       body
}

// modifiers are the words that say how an argument is passed.
var modifiers = [...]struct {
	word string
	Param
}{
	{"splat", Param{splat: true}},
	{"out", Param{Mode: Out}},
	{"inout", Param{Mode: InOut}},
	{"atomic", Param{Mode: Atomic}},
	{"interpolant", Param{Mode: Interpolant}},
	{"buffer", Param{Mode: Buffer}},
	{"object", Param{Mode: Object}},
	{"const", Param{Constness: Constant}},
	{"spec", Param{Constness: SpecConstant}},
	{"literal", Param{Mode: Literal, Constness: Constant}},
	{"reads", Param{Forbids: types.WriteOnly}},
	{"writes", Param{Forbids: types.ReadOnly}},
	{"payload", Param{Mode: Payload, Constness: Constant, Storage: types.RayPayload}},
	{"callable", Param{Mode: Payload, Constness: Constant, Storage: types.CallableData}},
	{"attribute", Param{Mode: Payload, Constness: Constant, Storage: types.HitObjectAttribute}},
	{"attributeNV", Param{Mode: Payload, Constness: Constant, Storage: types.HitObjectAttributeNV}},
}

// otherTypes are the types and patterns of signatures that are not numbers or images.
var otherTypes = [...]struct {
	word string
	typ  types.Type
}{
	{"void", types.Void},
	{"any", types.Type(types.KindInvalid)},
	{"array", types.Type(types.KindArray)},
	{"struct", types.Type(types.KindStruct)},
	{"string", types.String},
	{"function", types.Function},
	{"atomic_uint", types.AtomicCounter},
	{"accelerationStructure", types.AccelerationStructure},
	{"rayQuery", types.RayQuery},
	{"hitObject", types.HitObject},
	{"hitObjectNV", types.HitObjectNV},
	{"coopmat", types.Type(types.KindCoopMatrix)},
	{"coopmatNV", types.Type(types.KindCoopMatrixNV)},
	{"coopvec", types.Type(types.KindCoopVector)},
	{"tensor", types.Type(types.KindTensor)},
	{"tensorLayout", types.Type(types.KindTensorLayout)},
	{"tensorView", types.Type(types.KindTensorView)},
}

// term is the result or a parameter of a signature.
type term struct {
	Param
	placeholder *placeholder
	sized       bool // its name ends in N
}

func (t *term) resolve(in *instance) types.Type {
	switch {
	case t.placeholder != nil:
		return t.placeholder.resolve(in)
	case t.sized:
		return types.Vector(t.Type.Scalar(), in.rows)
	case t.Type.IsImage():
		return t.Type.WithScalar(in.scalar)
	}
	return t.Type
}

type signature struct {
	result    term
	params    []term
	ranges    ranges
	precision PrecisionRule
	variadic  bool
}

// parseSignature appends the parameters to room. It panics on a faulty row, which a test would meet.
func parseSignature(text string, room []term) signature {
	result, params, _ := strings.Cut(strings.TrimSuffix(text, ")"), "(")
	sig := signature{params: room}
	result, high := strings.CutPrefix(result, "highp ")
	sig.result = sig.parseTerm(result)
	for param := range strings.SplitSeq(params, ", ") {
		if param == "..." {
			sig.variadic = true
		} else if param != "" {
			sig.params = append(sig.params, sig.parseTerm(param))
		}
	}
	if high {
		sig.precision = AlwaysHigh
	} else if len(sig.params) > 0 && (sig.ranges&overImageShapes != 0 || sig.params[0].Type.IsImage() || sig.params[0].Mode == Interpolant) {
		sig.precision = FromFirst
	}
	return sig
}

func (sig *signature) parseTerm(text string) (t term) {
	for {
		word, rest, more := strings.Cut(text, " ")
		if !more {
			break
		}
		t.modify(word)
		text = rest
	}
	if element, length, isArray := strings.Cut(text, "["); isArray {
		text, t.Length = element, length[0]-'0'
	}
	for i := range placeholders {
		if placeholders[i].word == text {
			t.placeholder = &placeholders[i]
			sig.ranges |= t.placeholder.ranges
			return t
		}
	}
	if stem, sized := strings.CutSuffix(text, "vecN"); sized {
		t.sized, text = true, stem+"vec4"
	}
	t.Type = typeNamed(text)
	return t
}

func (p *Param) modify(word string) {
	for i := range modifiers {
		if m := &modifiers[i]; m.word == word {
			p.Mode, p.Constness, p.Storage = max(p.Mode, m.Mode), max(p.Constness, m.Constness), max(p.Storage, m.Storage)
			p.Forbids, p.splat = p.Forbids|m.Forbids, p.splat || m.splat
			return
		}
	}
	panic("builtin: unknown modifier " + word)
}

// typeNamed returns the type that a word of a row names. An image's texels are the row's scalar type.
func typeNamed(word string) types.Type {
	for i := range numberNames {
		if typ := numberNames[i].parse(word); typ != types.Invalid {
			return typ
		}
	}
	for _, other := range &otherTypes {
		if other.word == word {
			return other.typ
		}
	}
	for i := range imageShapes {
		if suffix, found := strings.CutPrefix(word, "sampler"); found && suffix == imageShapes[i].suffix {
			return imageShapes[i].of(types.KindSampledImage, eval.Float32)
		}
	}
	for i := range attachmentNames {
		if a := &attachmentNames[i]; a.name == word {
			return types.Image(types.KindImage, eval.Float32, a.dim, a.traits)
		}
	}
	panic("builtin: unknown type " + word)
}

// function adds a row's overloads.
func (c *collector) function(row *function) {
	if over := row.over & scalars; over != 0 && over&^c.unwanted == 0 {
		return
	}
	var termRoom [16]term
	var instanceRoom [48]instance
	for text := range strings.SplitSeq(row.signatures, "; ") {
		sig := parseSignature(text, termRoom[:0])
		instances := instanceRoom[:0]
		for _, s := range &scalarOrder {
			if row.over.has(s) && !c.unwanted.has(s) {
				instances = sig.ranges.appendInstances(instances, s, row.over)
			}
		}
		if row.over&scalars == 0 {
			instances = append(instances, instance{})
		}
		c.instantiate(row, &sig, instances)
	}
}

func (c *collector) instantiate(row *function, sig *signature, instances []instance) {
	overloads := make([]Overload, len(instances))
	params := make([]Param, 0, len(instances)*len(sig.params))
	c.Overloads = slices.Grow(c.Overloads, len(instances))
	var common Overload // to the overloads of one scalar type
	in := new(instance)
	for i := range instances {
		if *in = instances[i]; i == 0 || in.scalar != instances[i-1].scalar {
			common = c.overloadOf(row, sig, in.scalar)
		}
		first := len(params)
		for j := range sig.params {
			param := sig.params[j].Param
			if param.Type = sig.params[j].resolve(in); param.Type != types.Void {
				params = append(params, param)
			}
		}
		o := &overloads[i]
		*o = common
		o.Result, o.Params = sig.result.resolve(in), slices.Clip(params[first:])
		o.Lanewise = in.rows == 4 && !o.Params[0].Type.IsMatrix() && sig.ranges&overColumns == 0 && row.over&shortOnly == 0
		c.Overloads = append(c.Overloads, o)
	}
}

// overloadOf returns all of an overload but its types.
func (c *collector) overloadOf(row *function, sig *signature, s eval.Scalar) Overload {
	o := Overload{Name: c.name, Variadic: sig.variadic, Precision: sig.precision, Need: row.need}
	if sig.ranges&overImageShapes == 0 {
		o.Need = both(o.Need, arithmeticNeeds[s])
	}
	if row.over&acrossSubgroups != 0 {
		o.rule = checkSubgroupOperands
	}
	o.Foldable = c.pure
	for i := range sig.params {
		o.Foldable = o.Foldable && sig.params[i].Mode == In
	}
	o.setBody(row.body, s)
	return o
}
