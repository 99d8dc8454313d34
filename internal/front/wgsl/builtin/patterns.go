package builtin

import (
	"fmt"
	"strings"

	"github.com/goshade/goshade/internal/front/wgsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// MaxParams is the most parameters that a built-in function has.
const MaxParams = 7

// Overload is one signature of a function.
type Overload struct {
	*Row
	Family types.Family // of a texture function
	Params []Pattern
	result Pattern
}

// Pattern is the type of a parameter or a result, in terms of a scalar S and a shape that all
// the patterns of an overload share.
type Pattern struct {
	shape shape
	Role  Role
	typ   types.Type
}

type shape uint8

const (
	exact      shape = iota // typ itself
	sized                   // the shape of typ, made of S
	integer                 // the shape of typ, made of i32 or u32, whatever S is
	anyLength               // a scalar or a vector of S
	vector                  // a vector of S
	matrix                  // a matrix of S
	square                  // with as many rows as columns
	transposed              // with rows and columns exchanged
	bools                   // the shared shape, made of bool
	exponents               // the shared shape, made of signed integers
	texture                 // of the overload's family, with texels of S
	toAtomic                // a pointer to atomic<S>
	toArray                 // a pointer to a runtime-sized array
	toShared                // a pointer to workgroup memory
	loaded                  // what that holds
	frexpResult
	modfResult
	exchangeResult
)

// Role says what an argument is for, where that matters to checking or emission.
type Role uint8

// The roles.
const (
	NoRole Role = iota
	Texture
	Sampler
	Coordinates
	Layer
	Level
	Bias
	GradientX
	GradientY
	DepthReference
	SampleIndex
	Offset    // a constant from -8 to 7
	Component // a constant from 0 to 3
	QuadLane  // likewise
	FixedLane // a constant from 0 to 127
	Lane      // in that range if it is a constant
	Delta     // likewise, and uniform
	NumRoles
)

// vocabulary holds the words of signatures, other than the names of concrete types. In the type
// of one that is per dimension, the vector's length comes from the texture.
var vocabulary = [...]struct {
	word, spelling string
	Pattern
	perDimension bool
}{
	{"T", "T", Pattern{shape: anyLength}, false},
	{"S", "S", Pattern{shape: sized}, false},
	{"V", "vecN<S>", Pattern{shape: vector}, false},
	{"V3", "vec3<S>", Pattern{shape: sized}, false},
	{"V4", "vec4<S>", Pattern{shape: sized}, false},
	{"B", "vecN<bool>", Pattern{shape: bools}, false},
	{"I", "i32 or vecN<i32>", Pattern{shape: exponents}, false},
	{"M", "matCxR<S>", Pattern{shape: matrix}, false},
	{"square", "matCxC<S>", Pattern{shape: square}, false},
	{"transposed", "matRxC<S>", Pattern{shape: transposed}, false},
	{"void", "", Pattern{typ: types.Void}, false},
	{"frexp", "{fract, exp}", Pattern{shape: frexpResult}, false},
	{"modf", "{fract, whole}", Pattern{shape: modfResult}, false},
	{"exchanged", "{old_value, exchanged}", Pattern{shape: exchangeResult}, false},
	{"*atomic", "ptr<storage or workgroup, atomic<S>, read_write>", Pattern{shape: toAtomic}, false},
	{"*array", "ptr<storage, array<E>>", Pattern{shape: toArray}, false},
	{"*workgroup", "ptr<workgroup, E>", Pattern{shape: toShared}, false},
	{"loaded", "E", Pattern{shape: loaded}, false},

	{"texture", "", Pattern{texture, Texture, 0}, false},
	{"sampler", "", Pattern{exact, Sampler, types.Sampler}, false},
	{"comparer", "", Pattern{exact, Sampler, types.ComparisonSampler}, false},
	{"coords", "", Pattern{exact, Coordinates, types.F32}, true},
	{"texel", "", Pattern{integer, Coordinates, 0}, true},
	{"ddx", "", Pattern{exact, GradientX, types.F32}, true},
	{"ddy", "", Pattern{exact, GradientY, types.F32}, true},
	{"offset", "", Pattern{exact, Offset, types.I32}, true},
	{"layer", "", Pattern{integer, Layer, 0}, false},
	{"level", "", Pattern{integer, Level, 0}, false},
	{"lod", "", Pattern{exact, Level, types.F32}, false},
	{"bias", "", Pattern{exact, Bias, types.F32}, false},
	{"depth", "", Pattern{exact, DepthReference, types.F32}, false},
	{"sample", "", Pattern{integer, SampleIndex, 0}, false},
	{"component", "", Pattern{integer, Component, 0}, false},
	{"quadLane", "", Pattern{integer, QuadLane, 0}, false},
	{"fixedLane", "", Pattern{integer, FixedLane, 0}, false},
	{"lane", "", Pattern{integer, Lane, 0}, false},
	{"delta", "", Pattern{exact, Delta, types.U32}, false},
}

var roleNames = [NumRoles]string{
	Coordinates: "coords", "array_index", "level", "bias", "ddx", "ddy", "depth_ref", "sample_index", "offset", "component",
	"id", "id", "id", "delta",
}

func (r Role) String() string { return roleNames[r] }

func readPattern(word string, family types.Family) Pattern {
	if word == "size" {
		return Pattern{typ: types.Vector(types.U32, family.Extents())}
	}
	for i := range vocabulary {
		entry := &vocabulary[i]
		if entry.word != word {
			continue
		}
		p := entry.Pattern
		if entry.perDimension {
			p.typ = types.Vector(p.typ, family.Coordinates())
		} else if p.shape == sized && word != "S" {
			p.typ = types.Vector(types.Invalid, int(word[1]-'0'))
		}
		return p
	}
	typ, _ := types.FindNumeric(word)
	return Pattern{typ: typ}
}

// expand appends the row's overloads.
func (r *Row) expand(overloads []Overload) []Overload {
	families, signature, isTexture := strings.Cut(r.Signature, ": ")
	if !isTexture {
		return append(overloads, r.overload(r.Signature, 0))
	}
	for name := range strings.SplitSeq(families, " ") {
		family, _ := types.FindFamily(name)
		o := r.overload(signature, family)
		if last := len(o.Params) - 1; o.Params[last].Role == Offset {
			if overloads = append(overloads, Overload{r, family, o.Params[:last], o.result}); !hasOffset(family) {
				continue
			}
		}
		overloads = append(overloads, o)
	}
	return overloads
}

func hasOffset(f types.Family) bool { return f.Dim() == grammar.Dim2D || f.Dim() == grammar.Dim3D }

func (r *Row) overload(signature string, family types.Family) Overload {
	result, params, _ := strings.Cut(strings.TrimSuffix(signature, ")"), "(")
	o := Overload{r, family, make([]Pattern, 0, strings.Count(params, " ")+1), readPattern(result, family)}
	for word := range strings.FieldsSeq(params) {
		if word != "layer" || family.Is(types.Arrayed) {
			o.Params = append(o.Params, readPattern(word, family))
		}
	}
	return o
}

// String spells the overload for people.
func (o *Overload) String() string {
	var params []string
	for _, p := range o.Params {
		if text := o.spell(p); p.Role.String() != "" {
			params = append(params, p.Role.String()+": "+text)
		} else {
			params = append(params, text)
		}
	}
	text := fmt.Sprintf("%s(%s)", o.Name, strings.Join(params, ", "))
	if o.result.typ != types.Void {
		text += " -> " + o.spell(o.result)
	}
	var scalars []string
	for s := types.Bool; s <= types.F16; s++ {
		if (o.Scalars &^ types.Abstract).Has(s) {
			scalars = append(scalars, s.String())
		}
	}
	switch tail := text[len(o.Name):]; {
	case strings.Contains(tail, "T"):
		return text + ", where T is a scalar or vector of S: " + strings.Join(scalars, ", ")
	case len(scalars) == 1:
		return o.Name + strings.ReplaceAll(tail, "S", scalars[0])
	case strings.Contains(tail, "S"):
		return text + ", where S is one of: " + strings.Join(scalars, ", ")
	}
	return text
}

func (o *Overload) spell(p Pattern) string {
	switch p.shape {
	case exact:
		return p.typ.String()
	case integer:
		return p.typ.With(types.I32).String() + " or " + p.typ.With(types.U32).String()
	case sized:
		return strings.Replace(p.typ.With(types.F32).String(), "f32", "S", 1)
	case texture:
		return o.spellTexture()
	}
	for _, entry := range vocabulary {
		if entry.shape == p.shape {
			return entry.spelling
		}
	}
	return ""
}

func (o *Overload) spellTexture() string {
	switch name := "texture_" + types.Families[o.Family].Name; {
	case o.Family.Is(types.Depth | types.External):
		return name
	case !o.Family.Is(types.Stored):
		return name + "<S>"
	case o.Flags&Reads != 0:
		return name + "<format, read or read_write>"
	case o.Flags&Writes != 0:
		return name + "<format, write or read_write>"
	default:
		return name + "<format, access>"
	}
}
