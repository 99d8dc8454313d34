package check

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/front/wgsl/builtin"
	"github.com/goshade/goshade/internal/front/wgsl/program"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
	"github.com/goshade/goshade/internal/front/wgsl/types"
)

// predeclared is what a name means where the source does not declare it.
type predeclared struct {
	typ   types.Type
	index uint32
	class program.Class
	known bool // it has been looked up
}

// The generators, as the Index of an Info. The Type of a vector or matrix generator is its
// shape, and that of a texture's has its family.
const (
	numericGenerator = iota
	arrayGenerator
	atomicGenerator
	pointerGenerator
	textureGenerator
)

// The families of enumerants, as the high part of the Index of an Info.
const (
	spaces = iota << 8
	accesses
	formats
)

var plainNames = [...]struct {
	name string
	predeclared
}{
	{"array", predeclared{class: program.Generator, index: arrayGenerator}},
	{"atomic", predeclared{class: program.Generator, index: atomicGenerator}},
	{"ptr", predeclared{class: program.Generator, index: pointerGenerator}},
	{"sampler", predeclared{class: program.TypeName, typ: types.Sampler}},
	{"sampler_comparison", predeclared{class: program.TypeName, typ: types.ComparisonSampler}},
	{"bitcast", predeclared{class: program.Bitcast}},
}

func (c *Checker) findPredeclared(name string) predeclared {
	if typ, found := types.FindNumeric(name); found && typ.Scalar() == types.Invalid {
		return predeclared{class: program.Generator, typ: typ}
	} else if found {
		return predeclared{class: program.TypeName, typ: typ}
	}
	for i := range plainNames {
		if plainNames[i].name == name {
			return plainNames[i].predeclared
		}
	}
	if rest, isTexture := strings.CutPrefix(name, "texture_"); isTexture {
		return findTexture(rest)
	}
	if i := slices.Index(types.SpaceNames[:], name); i >= 0 {
		return predeclared{class: program.Enumerant, index: spaces + uint32(types.Function) + uint32(i)}
	}
	if i := slices.Index(types.AccessNames[:], name); i >= 0 {
		return predeclared{class: program.Enumerant, index: accesses + uint32(types.Read) + uint32(i)}
	}
	if f := c.Library.Find(name); f != 0 {
		return predeclared{class: program.Builtin, index: uint32(f)}
	}
	if i := slices.IndexFunc(types.Formats[:], func(f types.TexelFormat) bool { return f.Name == name }); i >= 0 {
		return predeclared{class: program.Enumerant, index: formats + uint32(i)}
	}
	return predeclared{}
}

func findTexture(name string) predeclared {
	family, found := types.FindFamily(name)
	switch typ := (types.Texture{Family: family, Texel: types.F32}).Type(); {
	case !found:
		return predeclared{}
	case family.Is(types.Depth | types.External):
		return predeclared{class: program.TypeName, typ: typ}
	default:
		return predeclared{class: program.Generator, index: textureGenerator, typ: typ}
	}
}

// PredeclaredNames returns the names of the types, enumerants and functions that WGSL provides.
// One may be listed more than once.
func PredeclaredNames() []string {
	names := slices.Concat([]string{"bool", "i32", "u32", "f32", "f16"}, types.SpaceNames[:], types.AccessNames[:])
	for n := 2; n <= 4; n++ {
		for _, suffix := range []string{"", "f", "h", "i", "u"} {
			names = append(names, fmt.Sprintf("vec%d%s", n, suffix))
			for rows := 2; rows <= 4 && suffix != "i" && suffix != "u"; rows++ {
				names = append(names, fmt.Sprintf("mat%dx%d%s", n, rows, suffix))
			}
		}
	}
	for _, plain := range plainNames {
		names = append(names, plain.name)
	}
	for _, family := range types.Families {
		names = append(names, "texture_"+family.Name)
	}
	for _, format := range types.Formats {
		names = append(names, format.Name)
	}
	for row := range builtin.Rows() {
		names = append(names, row.Name)
	}
	return names
}

func (c *Checker) identifier(id syntax.ID, n *syntax.Node, info *program.Info) {
	if n.B != 0 {
		c.declared(id, n.B, info)
	} else {
		meaning := &c.predeclared[n.Name]
		if !meaning.known {
			*meaning = c.findPredeclared(c.NameOf(id))
			meaning.known = true
		}
		info.Class, info.Type, info.Index = meaning.class, meaning.typ, meaning.index
		if info.Class == program.Invalid {
			c.undeclared(id)
		} else if info.Type.Scalar() == types.F16 {
			c.needs(id, c.NameOf(id), builtin.F16)
		}
	}
	switch {
	case n.A == 0 || info.Class == program.Invalid || info.Class == program.Bitcast:
	case info.Class == program.Generator:
		generator := *info
		*info = program.Info{}
		c.setType(id, c.generate(id, generator))
	default:
		c.fail(id, "'%s' takes no template arguments", id)
		c.noteDeclaration(id)
	}
}

// declared gives an identifier the meaning of its declaration.
func (c *Checker) declared(id, decl syntax.ID, info *program.Info) {
	source := c.Info(decl)
	*info = *source // before the change of one byte, which would make this copy wait
	info.Flags, source.Flags = source.Flags&program.Partial, source.Flags|program.Used
	if c.body.function == nil {
		return
	}
	if n := c.Node(decl); n.Flags&syntax.Global == 0 {
		c.checkBypass(id, decl)
	} else if info.Class == program.Reference || info.Class == program.Declared {
		c.use(id, decl)
	}
}

func (c *Checker) noteDeclaration(id syntax.ID) {
	if n := c.Node(id); n.Kind == syntax.Ident && n.B != 0 {
		c.notef(n.B, "'%s' is declared here", id)
	}
}

// foreignNames holds what WGSL calls things that people know from other shader languages.
var foreignNames = [...][2]string{
	{"float", "f32"}, {"int", "i32"}, {"uint", "u32"}, {"half", "f16"}, {"float2", "vec2f"}, {"float3", "vec3f"},
	{"float4", "vec4f"}, {"ivec2", "vec2i"}, {"ivec3", "vec3i"}, {"ivec4", "vec4i"}, {"uvec2", "vec2u"}, {"uvec3", "vec3u"},
	{"uvec4", "vec4u"}, {"mat2", "mat2x2f"}, {"mat3", "mat3x3f"}, {"mat4", "mat4x4f"}, {"float4x4", "mat4x4f"},
	{"lerp", "mix"}, {"frac", "fract"}, {"dFdx", "dpdx"}, {"dFdy", "dpdy"}, {"ddx", "dpdx"}, {"ddy", "dpdy"},
	{"rsqrt", "inverseSqrt"}, {"texture", "textureSample"}, {"texelFetch", "textureLoad"}, {"barrier", "workgroupBarrier"},
}

func (c *Checker) undeclared(id syntax.ID) {
	name := c.NameOf(id)
	if c.muted || c.IsUnread(c.Node(id).Name) || c.messages.Full() || c.reportedBefore(id) {
		return
	}
	for _, pair := range foreignNames {
		if pair[0] == name {
			c.messages.ErrorAt(c.NameRange(id), "'%s' is not declared; WGSL calls it '%s'", name, pair[1])
			return
		}
	}
	c.messages.ErrorAt(c.NameRange(id), "'%s' is not declared", name)
	c.messages.DidYouMean(c.NameRange(id), name, c.namesAt(id))
}

// reportedBefore reports whether an undeclared name has been met in this function already.
func (c *Checker) reportedBefore(id syntax.ID) bool {
	meaning := &c.predeclared[c.Node(id).Name]
	if c.body.function == nil {
		return false
	}
	before := meaning.index == uint32(c.body.function.Decl)
	meaning.index = uint32(c.body.function.Decl)
	return before
}

func (c *Checker) namesAt(id syntax.ID) iter.Seq[string] {
	names := PredeclaredNames()
	for decl := range c.Visible(c.Node(id).Start) {
		names = append(names, c.NameOf(decl))
	}
	return slices.Values(names)
}

// describe says what sort of thing an expression is, for a message.
func (c *Checker) describe(id syntax.ID) string {
	switch info := c.Info(id); info.Class {
	case program.TypeName, program.Generator:
		return "the type '" + c.Text(id) + "'"
	case program.Enumerant:
		return "the " + enumerantTitles[info.Index>>8] + " '" + c.Text(id) + "'"
	case program.Declared, program.Builtin, program.Bitcast:
		return "the function '" + c.Text(id) + "'"
	default:
		return "a value of type '" + c.Types.String(info.Type) + "'"
	}
}

var enumerantTitles = [...]string{"address space", "access mode", "texel format"}

// enumerant checks an expression that must be an enumerant of a family.
func (c *Checker) enumerant(id syntax.ID, family uint32) (value uint8, ok bool) {
	info := c.expression(id)
	if info.Class == program.Enumerant && info.Index>>8 == family>>8 {
		return uint8(info.Index), true
	}
	if info.Class != program.Invalid {
		c.errorf(id, "expected the name of the %s, found %s", enumerantTitles[family>>8], c.describe(id))
		c.noteDeclaration(id)
	}
	return 0, false
}
