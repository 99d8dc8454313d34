package relax

import (
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/builtin"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/token"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/grammar"
)

// fixedVaryings are those of the compatibility profile, in the order in which they get locations.
var fixedVaryings = [...]struct {
	name       string
	inFragment string // the name that a fragment shader reads it by, if that is another
	isColor    bool
}{
	{"gl_FrontColor", "gl_Color", true}, {"gl_FrontSecondaryColor", "gl_SecondaryColor", true},
	{name: "gl_FogFragCoord"}, {name: "gl_TexCoord"},
	{name: "gl_BackColor", isColor: true}, {name: "gl_BackSecondaryColor", isColor: true}, {name: "gl_ClipVertex"},
}

// fixedAttributes are those of the compatibility profile, in the order in which they get locations.
var fixedAttributes = [...]string{
	"gl_Vertex", "gl_Normal", "gl_Color", "gl_SecondaryColor", "gl_FogCoord", "gl_MultiTexCoord0", "gl_MultiTexCoord1",
	"gl_MultiTexCoord2", "gl_MultiTexCoord3", "gl_MultiTexCoord4", "gl_MultiTexCoord5", "gl_MultiTexCoord6", "gl_MultiTexCoord7",
}

func isUndecorated(b *types.Builtin) bool { return b != nil && b.Decoration == types.NoBuiltIn }

// splitBuiltinBlocks makes a variable of each member of gl_PerVertex or gl_PerFragment that SPIR-V has no built-in for.
func (s *shader) splitBuiltinBlocks() {
	for _, v := range slices.Clone(s.Globals) {
		if block := s.Block(v); v.Builtin != nil && block != nil &&
			slices.ContainsFunc(block.Members, func(m types.Member) bool { return isUndecorated(m.Builtin) }) {
			s.splitBuiltinBlock(v, block)
		}
	}
}

func (s *shader) splitBuiltinBlock(v *variable, block *types.Struct) {
	oldType, kept := s.Types.Base(v.Type), &types.Struct{Name: block.Name, Pos: block.Pos, Block: block.Block}
	moved, renumbered := make([]*variable, len(block.Members)), make([]int, len(block.Members))
	likeBlock := func(typ types.Type) types.Type {
		if v.Type.IsArray() {
			return s.Types.ArrayOf(typ, s.Types.Length(v.Type))
		}
		return typ
	}
	for i, m := range block.Members {
		if renumbered[i] = len(kept.Members); !isUndecorated(m.Builtin) {
			kept.Members = append(kept.Members, m)
		}
	}
	if v.Type = likeBlock(s.Types.NewStruct(kept)); kept.Members == nil {
		s.Globals = slices.DeleteFunc(s.Globals, func(other *variable) bool { return other == v })
	}
	s.rewrite(func(x expr) expr {
		if x.Kind != program.Member || s.Operand(&x, 0).Type != oldType {
			return x
		}
		object, m := *s.Operand(&x, 0), &block.Members[x.Ref]
		atVertex := func(array *variable) expr {
			if object.Kind == program.Index {
				return s.element(named(array, x.Pos), *s.Operand(&object, 1))
			}
			return named(array, x.Pos)
		}
		if !isUndecorated(m.Builtin) {
			return s.member(atVertex(v), renumbered[x.Ref])
		}
		if moved[x.Ref] == nil {
			moved[x.Ref] = s.add(variable{Name: m.Name, Pos: x.Pos, Type: likeBlock(m.Type), Qualifiers: m.Qualifiers, Builtin: m.Builtin, Uses: program.Named})
			s.Globals = append(s.Globals, moved[x.Ref])
		}
		return atVertex(moved[x.Ref])
	})
}

// portBuiltins gives each built-in that Vulkan lacks, or defines otherwise, an ordinary form.
// The uniforms among them are left for gatherUniforms.
func (s *shader) portBuiltins() {
	s.expandFtransform()
	for _, v := range s.Globals {
		switch {
		case v.Builtin == nil || v.Storage == types.Uniform || s.Block(v) != nil:
		case s.Stage == front.Vertex && (v.Name == "gl_InstanceID" || v.Name == "gl_InstanceIDARB"):
			base := s.builtinVariable("gl_BaseInstance")
			s.substitute(v, s.binary(token.Sub, types.Int, named(s.add(*v), 0), named(base, 0)))
		case v.Builtin.Decoration == grammar.BuiltInFragCoord && s.Layout.Has(types.PixelCenter):
			s.substitute(v, s.binary(token.Sub, vec4, named(s.add(*v), 0), s.vector(0.5, 0.5, 0, 0)))
		case strings.HasPrefix(v.Name, "gl_BoundingBox"): // only a hint
			makePrivate(v)
		default:
			s.portVarying(v)
		}
	}
	s.Layout = without(s.Layout, types.PixelCenter)
	if s.Stage == front.Fragment {
		s.portColorOutputs()
	}
}

func without(layout types.Layout, ids ...types.LayoutID) types.Layout {
	return slices.DeleteFunc(slices.Clone(layout), func(item types.LayoutItem) bool { return slices.Contains(ids, item.ID) })
}

// builtinVariable returns the shader's variable of that name, and declares it if it has none.
func (s *shader) builtinVariable(name string) *variable {
	if i := slices.IndexFunc(s.Globals, func(v *variable) bool { return v.Name == name }); i >= 0 {
		return s.Globals[i]
	}
	row := builtin.Lookup(name).Variables[0]
	v := s.add(variable{
		Name: name, Type: row.Type, Builtin: &row.Builtin, Uses: program.Named,
		Qualifiers: types.Qualifiers{Storage: row.Storage, Precision: types.High},
	})
	s.Globals = append(s.Globals, v)
	return v
}

func (s *shader) calls(name string) bool {
	return slices.ContainsFunc(s.Overloads, func(o *builtin.Overload) bool { return o.Name == name })
}

func (s *shader) isCallOf(x *expr, name string) bool {
	return x.Kind == program.BuiltinCall && s.Overloads[x.Ref].Name == name
}

func (s *shader) expandFtransform() {
	if !s.calls("ftransform") {
		return
	}
	matrix, vertex := s.builtinVariable("gl_ModelViewProjectionMatrix"), s.builtinVariable("gl_Vertex")
	s.rewrite(func(x expr) expr {
		if !s.isCallOf(&x, "ftransform") {
			return x
		}
		return s.binary(token.Mul, vec4, named(matrix, x.Pos), named(vertex, x.Pos))
	})
}

// portVarying makes an ordinary input or output of one from the compatibility profile.
func (s *shader) portVarying(v *variable) {
	if s.Stage == front.Vertex && v.Storage == types.Input {
		if slices.Contains(fixedAttributes[:], v.Name) {
			v.Builtin = nil
		}
		return
	}
	name := strings.TrimSuffix(v.Name, "In") // as GL_ARB_geometry_shader4 has them
	for i, row := range &fixedVaryings {
		if name == row.name || name == row.inFragment {
			v.Builtin, s.varyings[v.Storage-types.Input][i] = nil, v
		}
	}
}

// portInterpolation rewrites the calls that interpolate what is no longer an input. One that nothing feeds is zero everywhere.
func (s *shader) portInterpolation() {
	interpolates := func(o *builtin.Overload) bool { return len(o.Params) > 0 && o.Params[0].Mode == builtin.Interpolant }
	if !slices.ContainsFunc(s.Overloads, interpolates) {
		return
	}
	s.rewrite(func(x expr) expr {
		if x.Kind != program.BuiltinCall || !interpolates(s.Overloads[x.Ref]) {
			return x
		}
		switch v := s.root(*s.Operand(&x, 0)); {
		case s.hasSubstitute(v.Index):
			s.List.Errorf(x.Pos, "Vulkan lacks integer pixel centers, so '%s' cannot be interpolated with that layout", v.Name)
		case v.Storage != types.Input:
			result := zero(x.Type, x.Pos)
			for _, arg := range slices.Backward(s.Operands(&x)) {
				result = s.sequence(arg, result)
			}
			return result
		}
		return x
	})
}

// portColorOutputs gives gl_FragColor and its kin their locations. A shader writes either these
// or outputs of its own, and what it does not write must not take the same locations.
func (s *shader) portColorOutputs() {
	own, writesLegacy := s.Ports(types.Output), false
	for _, v := range s.Globals {
		switch legacy := v.Storage == types.Output && isUndecorated(v.Builtin); {
		case legacy && v.Uses&program.Written == 0:
			makePrivate(v)
		case legacy:
			v.Builtin, v.Layout, writesLegacy = nil, v.Layout.With(types.Location, 0), true
			if strings.HasPrefix(v.Name, "gl_Secondary") {
				v.Layout = v.Layout.With(types.Index, 1)
			}
			if v.Type.IsArray() {
				length, _ := s.reach(v)
				v.Type = s.withLength(v.Type, length)
			}
		}
	}
	if writesLegacy {
		for _, v := range own {
			makePrivate(v)
		}
	}
}

// clampColors holds the colours that leave the last stage before the rasterizer to [0, 1], as OpenGL does by default.
func (s *shader) clampColors() {
	var clamps []expr
	for i, v := range s.varyings[1] {
		if v != nil && fixedVaryings[i].isColor && v.Type == vec4 && s.Main != nil {
			color := named(v, s.Main.Pos)
			clamps = append(clamps, s.assign(color, s.call("clamp", color, s.vector(0, 0, 0, 0), s.vector(1, 1, 1, 1))))
		}
	}
	if clamps == nil {
		return
	}
	all := clamps[0]
	for _, clamp := range clamps[1:] {
		all = s.sequence(all, clamp)
	}
	if s.Stage != front.Geometry {
		s.afterMain(all)
		return
	}
	clampFirst := func(x *expr) {
		if s.isCallOf(x, "EmitVertex") || s.isCallOf(x, "EmitStreamVertex") {
			*x = s.sequence(all, *x)
		}
	}
	for i := range len(s.Exprs) {
		x := s.Exprs[i]
		clampFirst(&x)
		s.Exprs[i] = x
	}
	s.eachRoot(clampFirst)
}

// call calls the built-in function whose parameters have exactly the types of the arguments.
func (s *shader) call(name string, args ...expr) expr {
	overloads := builtin.Lookup(name).Overloads()
	chosen := overloads[slices.IndexFunc(overloads, func(o *builtin.Overload) bool {
		return slices.EqualFunc(o.Params, args, func(p builtin.Param, arg expr) bool { return p.Type == arg.Type })
	})]
	s.Overloads = append(s.Overloads, chosen)
	return s.Node(program.NewExpr(program.BuiltinCall, chosen.Result, args[0].Pos).WithRef(uint32(len(s.Overloads)-1)), args...)
}

// afterMain makes a new main, which calls the shader's own and then evaluates x.
func (s *shader) afterMain(x expr) {
	own := s.Main
	call := program.NewExpr(program.Call, types.Void, own.Pos).WithRef(own.Index).WithTraits(program.Effects)
	s.Main = &program.Function{
		Name: own.Name, Pos: own.Pos, Index: uint32(len(s.Functions)), Result: types.Void, Defined: true,
		Body: s.block(own.Pos, evaluate(call), evaluate(x)), Calls: []program.CallSite{{Callee: own, Pos: own.Pos}},
	}
	own.Name, s.Functions = "gl_main", append(s.Functions, s.Main)
}
